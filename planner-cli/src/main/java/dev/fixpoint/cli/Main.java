package dev.fixpoint.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fixpoint.cli.io.Streams;
import dev.fixpoint.cli.io.UsageException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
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
    abbreviateSynopsis = true,
    subcommands = {
      ExplainCommand.class,
      RunCommand.class,
      CheckCommand.class,
      ShellCommand.class,
      RulesCommand.class
    })
public final class Main {
  private final Streams streams;

  private Main(Streams streams) {
    this.streams = streams;
  }

  public static void main(String[] args) {
    // System.out would swallow the error that tells of a closed pipe.
    System.exit(run(args, System.in, new FileOutputStream(FileDescriptor.out), System.err));
  }

  /** Returns the exit status. */
  static int run(String[] args, InputStream in, OutputStream out, OutputStream err) {
    Main main = new Main(new Streams(in, out, err));
    return new CommandLine(main)
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setColorScheme(CommandLine.Help.defaultColorScheme(CommandLine.Help.Ansi.OFF))
        .setOut(new PrintWriter(out, true, UTF_8))
        .setErr(new PrintWriter(err, true, UTF_8))
        .setParameterExceptionHandler(Main::reportWrongCall)
        .setExecutionExceptionHandler(Main::reportFailure)
        .execute(args);
  }

  Streams streams() {
    return streams;
  }

  private static int reportWrongCall(ParameterException mistake, String[] args) {
    CommandLine command = mistake.getCommandLine();
    PrintWriter err = command.getErr();
    err.println("fixpoint: " + mistake.getMessage());
    UnmatchedArgumentException.printSuggestions(mistake, err);
    err.println("Try '" + command.getCommandSpec().qualifiedName() + " --help'.");
    return ExitCode.USAGE;
  }

  private static int reportFailure(Exception failure, CommandLine command, ParseResult call)
      throws Exception {
    if (failure instanceof UsageException) {
      command.getErr().println("fixpoint: " + failure.getMessage());
      return ExitCode.USAGE;
    }
    if (failure instanceof UncheckedIOException output) {
      String reason = String.valueOf(output.getMessage());
      if (reason.contains("pipe")) {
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
