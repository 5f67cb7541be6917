package dev.fixpoint.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fixpoint.cli.io.ScriptFile;
import dev.fixpoint.cli.io.Streams;
import dev.fixpoint.cli.report.PlanPhase;
import dev.fixpoint.cli.report.RowsReport;
import dev.fixpoint.cli.script.ScriptRunner;
import dev.fixpoint.cli.script.TextPrinter;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.display.Style;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;

/** Reads statements at a prompt, and prints their rows. */
public final class Shell {
  private static final String PROMPT = "fixpoint> ";
  private static final String GREETING = "End a statement with ; and type help for more.\n";
  private static final String HELP =
      """
      SELECT ...;                    run a query; it may take several lines
      EXPLAIN [EXTENDED] SELECT ...; show its optimized plan, or all three
      CREATE, INSERT, DROP, USE      change the session, which is kept in memory only
      tables                         list the tables and views, with their columns
      exit, quit or Ctrl-D           leave

      Tab completes keywords, functions, tables and columns. Up and Ctrl-R recall statements.
      Ctrl-C cancels the statement that is being typed or run.
      """;

  private final ScriptRunner runner;
  private final Streams streams;
  private final Style style;
  private final SessionNames names;

  public Shell(ScriptRunner runner, Streams streams, Style style) {
    this.runner = runner;
    this.streams = streams;
    this.style = style;
    this.names = new SessionNames(runner.session());
  }

  /** Runs the scripts, then talks to the process's terminal until its user leaves. */
  public void run(List<ScriptFile> scripts, Path history) throws IOException {
    try (Terminal terminal = TerminalBuilder.builder().encoding(UTF_8).dumb(true).build()) {
      run(scripts, terminal, history);
    }
  }

  private void run(List<ScriptFile> scripts, Terminal terminal, Path history) {
    Thread worker = Thread.currentThread();
    terminal.handle(Terminal.Signal.INT, signal -> worker.interrupt());
    execute(scripts);
    streams.print(GREETING);
    LineReader reader = newReader(terminal, history);
    boolean goesOn = true;
    while (goesOn) {
      try {
        goesOn = respond(reader.readLine(PROMPT));
      } catch (UserInterruptException discardedStatement) {
        clearInterrupt();
      } catch (EndOfFileException end) {
        // Input from a pipe may lack its last semicolon.
        respond(Objects.toString(end.getPartialLine(), ""));
        goesOn = false;
      }
    }
  }

  private LineReader newReader(Terminal terminal, Path history) {
    return LineReaderBuilder.builder()
        .terminal(terminal)
        .parser(new StatementParser())
        .completer(new NameCompleter(names, runner.session().planner()))
        .variable(LineReader.HISTORY_FILE, history)
        .variable(LineReader.SECONDARY_PROMPT_PATTERN, "%P > ")
        .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
        .option(LineReader.Option.CASE_INSENSITIVE, true)
        .option(LineReader.Option.INSERT_TAB, true)
        .build();
  }

  /** Returns whether the shell goes on. */
  private boolean respond(String input) {
    Optional<ShellWord> directive = ShellWord.parse(input);
    if (directive.isEmpty()) {
      execute(List.of(ScriptFile.typed(input)));
      return true;
    }
    switch (directive.get()) {
      case HELP -> streams.print(HELP);
      case TABLES -> listTables();
      case EXIT, QUIT -> {
        return false;
      }
    }
    return true;
  }

  private void listTables() {
    try {
      streams.print(names.table().render(style));
    } catch (SqlException catalogFailure) {
      newPrinter().print(catalogFailure.diagnostics());
    }
  }

  private TextPrinter newPrinter() {
    return new TextPrinter(new RowsReport(PlanPhase.OPTIMIZED), streams, style);
  }

  private void execute(List<ScriptFile> scripts) {
    runner.run(scripts, newPrinter(), false);
    clearInterrupt();
  }

  private static void clearInterrupt() {
    boolean unused = Thread.interrupted();
  }
}
