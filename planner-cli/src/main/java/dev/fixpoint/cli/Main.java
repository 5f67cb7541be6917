package dev.fixpoint.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fixpoint.cli.database.Secrets;
import dev.fixpoint.cli.io.Streams;
import dev.fixpoint.cli.io.UsageException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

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
    // Looking up converters for types that no option has would slow the start.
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
    return program
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setColorScheme(CommandLine.Help.defaultColorScheme(CommandLine.Help.Ansi.OFF))
        .setOut(new PrintWriter(out, true, UTF_8))
        .setErr(new PrintWriter(err, true, UTF_8))
        .setParameterExceptionHandler(Main::reportWrongCall)
        .setExecutionExceptionHandler(Main::reportFailure)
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

  private static int reportWrongCall(ParameterException mistake, String[] args) {
    CommandLine command = mistake.getCommandLine();
    PrintWriter err = command.getErr();
    if (args.length == 0) {
      command.usage(err);
      return ExitCode.USAGE;
    }
    err.println(
        "fixpoint: " + Secrets.in(List.of(args)).hideIn(String.valueOf(mistake.getMessage())));
    UnmatchedArgumentException.printSuggestions(mistake, err);
    err.println("Try '" + command.getCommandSpec().qualifiedName() + " --help'.");
    return ExitCode.USAGE;
  }

  private static int reportFailure(Exception failure, CommandLine command, ParseResult call)
      throws Exception {
    if (failure instanceof UsageException) {
      String message = String.valueOf(failure.getMessage());
      command.getErr().println("fixpoint: " + Secrets.in(call.originalArgs()).hideIn(message));
      return ExitCode.USAGE;
    }
    if (failure instanceof UncheckedIOException
        && failure.getCause() instanceof IOException cause) {
      String reason = String.valueOf(cause.getMessage());
      if (Streams.isClosedPipe(reason)) {
        return ExitCode.OK;
      }
      command.getErr().println("fixpoint: cannot write the output: " + reason);
      return ExitCode.USAGE;
    }
    throw failure;
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = Main.class.getPackage().getImplementationVersion();
      return new String[] {"fixpoint " + Objects.toString(version, "(not packaged)")};
    }
  }
}
