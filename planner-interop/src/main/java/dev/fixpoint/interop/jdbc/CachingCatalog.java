package dev.fixpoint.interop.jdbc;

import dev.fixpoint.catalog.Catalog;
import dev.fixpoint.catalog.CatalogEntry;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongSupplier;

/**
 * Remembers the tables and views that another catalog has found. A name that was not found, or
 * whose lookup failed, is asked for again, so a new table resolves at once; a changed or dropped
 * one is seen when its entry expires, or after {@link #invalidate}. It is safe to share between
 * threads.
 */
public final class CachingCatalog implements Catalog {
  private record Question(String schema, String name, boolean caseSensitive) {}

  private record Answer(CatalogEntry entry, long askedAt) {}

  private final Catalog catalog;
  private final Duration lifetime;
  private final LongSupplier nanoClock;
  private volatile Map<Question, Answer> answers = new ConcurrentHashMap<>();

  CachingCatalog(Catalog catalog, Duration lifetime, LongSupplier nanoClock) {
    if (lifetime.isNegative()) {
      throw new IllegalArgumentException("the lifetime " + lifetime + " is negative");
    }
    this.catalog = catalog;
    this.lifetime = lifetime;
    this.nanoClock = nanoClock;
  }

  /** Keeps each entry for so long after it was read. */
  public static CachingCatalog of(Catalog catalog, Duration lifetime) {
    return new CachingCatalog(catalog, lifetime, System::nanoTime);
  }

  /** Forgets all entries, those that are being read just now included. */
  public void invalidate() {
    answers = new ConcurrentHashMap<>();
  }

  @Override
  public String name() {
    return catalog.name();
  }

  @Override
  public Option<String> alias() {
    return catalog.alias();
  }

  @Override
  public Option<CatalogEntry> lookup(String schema, String name, boolean caseSensitive) {
    Map<Question, Answer> known = answers;
    Question question = new Question(schema, name, caseSensitive);
    long now = nanoClock.getAsLong();
    Answer answer = known.get(question);
    if (answer != null && Duration.ofNanos(now - answer.askedAt()).compareTo(lifetime) < 0) {
      return Option.some(answer.entry());
    }
    known.remove(question);
    return catalog
        .lookup(schema, name, caseSensitive)
        .peek(entry -> known.put(question, new Answer(entry, now)));
  }

  @Override
  public boolean distinguishesCase() {
    return catalog.distinguishesCase();
  }

  @Override
  public Array<String> entryNames(String schema) {
    return catalog.entryNames(schema);
  }

  @Override
  public Array<String> schemaNames() {
    return catalog.schemaNames();
  }
}
