package dev.fixpoint.cli;

import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;

/** A program that has run to its end, with its standard output and error as one text. */
public record Subprocess(int status, String output) {
  private static final int PATIENCE_SECONDS = 120;

  public static Subprocess run(ProcessBuilder program) throws IOException, InterruptedException {
    Path log = Files.createTempFile("fixpoint", ".log");
    Process process = program.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    try {
      process.getOutputStream().close();
      if (!process.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
        throw new AssertionError(program.command() + " hangs after:\n" + Files.readString(log));
      }
      return new Subprocess(process.exitValue(), Files.readString(log));
    } finally {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
      Files.delete(log);
    }
  }

  public static Subprocess bash(Path folder, String script)
      throws IOException, InterruptedException {
    ProcessBuilder bash = new ProcessBuilder(require("bash"), "-o", "pipefail", "-c", script);
    return run(bash.directory(folder.toFile()));
  }

  /** The path of a program on the PATH. Without it, the test is skipped. */
  public static String require(String name) {
    return Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
        .map(folder -> Path.of(folder, name))
        .filter(Files::isExecutable)
        .findFirst()
        .orElseGet(() -> abort("there is no " + name + " on the PATH"))
        .toString();
  }

  /** Writes a {@code bin/fixpoint} that runs the classes under test. */
  public static void installLauncher(Path folder) throws IOException {
    Path launcher = Files.createDirectories(folder.resolve("bin")).resolve("fixpoint");
    Files.writeString(
        launcher,
        "#!/bin/sh\nexec '%s/bin/java' -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -cp '%s' %s \"$@\"\n"
            .formatted(
                System.getProperty("java.home"),
                System.getProperty("java.class.path"),
                Main.class.getName()));
    launcher.toFile().setExecutable(true);
  }
}
