package dev.fixpoint.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fixpoint.cli.io.Streams;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ScopeType;

/** The {@code fixpoint} program. */
@Command(
    name = "fixpoint",
    description = "Turns Spark SQL into an optimized logical plan.",
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    scope = ScopeType.INHERIT,
    sortOptions = false,
    abbreviateSynopsis = true)
public final class Main {
  private static final List<Class<?>> COMMANDS =
      List.of(
          ExplainCommand.class,
          RunCommand.class,
          CheckCommand.class,
          CompareCommand.class,
          LineageCommand.class,
          SqlCommand.class,
          SubstraitCommand.class,
          StatisticsCommand.class,
          ShellCommand.class,
          RulesCommand.class);

  private final Streams streams;

  private Main(Streams streams) {
    this.streams = streams;
  }

  public static void main(String[] args) {
    // Looking for Groovy, and for converters of types that no option has, would slow the start.
    System.setProperty("picocli.disable.closures", "true");
    System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
    // System.out would swallow the error that tells of a closed pipe.
    System.exit(run(args, System.in, new FileOutputStream(FileDescriptor.out), System.err));
  }

  /** Returns the exit status. */
  static int run(String[] args, InputStream in, OutputStream out, OutputStream err) {
    CommandLine program = new CommandLine(new Main(new Streams(in, out, err)));
    for (Class<?> command : commandsFor(args)) {
      program.addSubcommand(command);
    }
    FailureReporter failures = new FailureReporter();
    return program
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setColorScheme(CommandLine.Help.defaultColorScheme(CommandLine.Help.Ansi.OFF))
        .setOut(new PrintWriter(out, true, UTF_8))
        .setErr(new PrintWriter(err, true, UTF_8))
        .setParameterExceptionHandler(failures)
        .setExecutionExceptionHandler(failures)
        .execute(args);
  }

  /** Only the command that the call names, if it does: reading each one's options takes time. */
  private static List<Class<?>> commandsFor(String[] args) {
    for (Class<?> command : COMMANDS) {
      if (args.length > 0 && command.getAnnotation(Command.class).name().equals(args[0])) {
        return List.of(command);
      }
    }
    return COMMANDS;
  }

  Streams streams() {
    return streams;
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = Main.class.getPackage().getImplementationVersion();
      return new String[] {"fixpoint " + Objects.toString(version, "(not packaged)")};
    }
  }
}
