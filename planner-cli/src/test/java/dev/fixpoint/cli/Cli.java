package dev.fixpoint.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.List;

/** One finished call of the command line, made within this JVM. */
public record Cli(int status, String out, String err) {
  /** The root of the checkout. Tests run in their module's folder. */
  public static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

  public static Cli run(String... args) {
    return withInput("", args);
  }

  public static Cli withInput(String input, String... args) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status = Main.run(args, new ByteArrayInputStream(input.getBytes(UTF_8)), out, err);
    return new Cli(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  public static String example(String name) {
    return ROOT.resolve("examples").resolve(name).toString();
  }

  /** The lines of {@code --format json}. */
  public List<JsonValue> answers() {
    return out.lines().map(JsonValue::parse).toList();
  }

  public JsonValue lastAnswer() {
    List<JsonValue> answers = answers();
    return answers.get(answers.size() - 1);
  }
}
