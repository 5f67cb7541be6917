package dev.fixpoint.cli;

import dev.fixpoint.cli.database.Secrets;
import dev.fixpoint.cli.io.Streams;
import dev.fixpoint.cli.io.UsageException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/**
 * Turns a wrong call, or output that cannot be written, into a message and an exit status. It is a
 * class because the JVM cannot archive lambdas of picocli's interfaces, and making one slows the
 * start.
 */
final class FailureReporter
    implements CommandLine.IParameterExceptionHandler, CommandLine.IExecutionExceptionHandler {
  @Override
  public int handleParseException(ParameterException mistake, String[] args) {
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

  @Override
  public int handleExecutionException(Exception failure, CommandLine command, ParseResult call)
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
}
