package dev.fixpoint.interop.substrait;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fixpoint.sql.Planner;
import dev.fixpoint.sql.Session;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** The tables and queries that these tests share. */
final class Samples {
  static final String TABLES = read("tables.sql");

  private Samples() {}

  static String read(String resource) {
    try (InputStream text = Samples.class.getResourceAsStream(resource)) {
      return new String(text.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Session session() {
    Session session = Planner.builder().build().newSession();
    session.execute(TABLES);
    return session;
  }
}
