package dev.fixpoint.cli;

import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.cli.database.Connections;
import dev.fixpoint.cli.io.ScriptFile;
import dev.fixpoint.cli.io.ScriptFiles;
import dev.fixpoint.cli.io.Streams;
import dev.fixpoint.cli.io.UsageException;
import dev.fixpoint.cli.script.ScriptRunner;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.display.Style;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.limit.Limits;
import dev.fixpoint.optimizer.Phase;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.sql.Session;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** The options of every command that opens a session: its scripts and its planner's settings. */
@SuppressWarnings("NullAway.Init") // picocli fills in the fields.
abstract class SessionCommand implements Callable<Integer> {
  enum Colour {
    AUTO,
    ALWAYS,
    NEVER
  }

  @ParentCommand private Main main;

  @Parameters(
      paramLabel = "FILE",
      description =
          "Scripts or folders of them, read in order as one session; - is standard input.")
  private List<String> files = new ArrayList<>();

  @Option(names = "-e", paramLabel = "SQL", description = "Statements that follow the files.")
  private List<String> inline = new ArrayList<>();

  @Option(
      names = {"-d", "--define"},
      paramLabel = "NAME=VALUE",
      description = "Give a value for $${NAME} in the scripts.")
  private Map<String, String> variables = new LinkedHashMap<>();

  @Option(
      names = "--conf",
      paramLabel = "KEY=VALUE",
      description = "Set a key, as SET does, before the first file.")
  private Map<String, String> settings = new LinkedHashMap<>();

  @Option(
      names = "--function",
      paramLabel = "NAME",
      split = ",",
      description = "Take this for a function that the cluster has, with a result of unknown type.")
  private List<String> functions = new ArrayList<>();

  @Option(
      names = "--assume-tables",
      description =
          "For check, lineage and explain: take an unknown table to have the columns that are used.")
  private boolean assumesTables;

  @Option(
      names = "--disable-rule",
      paramLabel = "RULE",
      split = ",",
      description = "Switch an optimizer rule off; 'fixpoint rules' lists them.")
  private List<String> disabledRules = new ArrayList<>();

  @Option(names = "--strict", description = "Forbid rewrites that could add a run-time error.")
  private boolean strict;

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "Cancel a statement that takes longer.")
  private @Nullable Double timeout;

  @Option(
      names = "--jdbc",
      paramLabel = "[NAME=]URL",
      description = "Look tables up in this database; its password is FIXPOINT_JDBC_PASSWORD.")
  private List<String> jdbcUrls = new ArrayList<>();

  @Option(names = "--jdbc-driver", paramLabel = "JAR", description = "Add a driver for --jdbc.")
  private List<Path> driverJars = new ArrayList<>();

  @Option(
      names = "--statistics",
      paramLabel = "FILE",
      description = "Plan by cost, with a file that 'fixpoint statistics' wrote.")
  private @Nullable Path statistics;

  @Option(
      names = "--max-length",
      paramLabel = "N",
      description = "The most characters in a statement (default: ${DEFAULT-VALUE}).")
  private int maxLength = Limits.DEFAULT.statementLength();

  @Option(
      names = "--max-nesting",
      paramLabel = "N",
      description = "The most levels of nesting (default: ${DEFAULT-VALUE}).")
  private int maxNesting = Limits.DEFAULT.nesting();

  @Option(
      names = "--max-columns",
      paramLabel = "N",
      description = "The most columns in a row (default: ${DEFAULT-VALUE}).")
  private int maxColumns = Limits.DEFAULT.columns();

  @Option(names = "--color", paramLabel = "WHEN", description = "auto (default), always or never.")
  private Colour colour = Colour.AUTO;

  private final Connections databases = new Connections();

  /** Returns the exit status. */
  abstract int execute() throws IOException;

  /** Whether the tables need their rows. If not, a write is checked but not run. */
  boolean runsQueries() {
    return false;
  }

  /** Whether its output is of use even where the types of some values are unknown. */
  boolean toleratesUnknownTypes() {
    return false;
  }

  /** Whether the databases get their parts of each plan. */
  boolean federates() {
    return runsQueries();
  }

  boolean optimizesWrites() {
    return true;
  }

  @Override
  public final Integer call() throws IOException {
    try {
      return execute();
    } finally {
      databases.close();
    }
  }

  final boolean isStrict() {
    return strict;
  }

  final Streams streams() {
    return main.streams();
  }

  /** Reads every script before any is run, so that a wrong name is found at once. */
  final List<ScriptFile> readScripts() {
    List<ScriptFile> scripts = new ArrayList<>();
    files.forEach(file -> scripts.addAll(ScriptFiles.read(file, streams().in())));
    inline.forEach(sql -> scripts.add(ScriptFile.inline(sql)));
    return scripts;
  }

  final ScriptRunner openSession(boolean traces) {
    if (timeout != null && (timeout.isNaN() || timeout <= 0)) {
      throw new UsageException("--timeout needs a positive number of seconds");
    }
    Session session = runsQueries() ? planner().newSession() : planner().newSessionWithoutRows();
    session.optimizeWrites(optimizesWrites());
    if (!toleratesUnknownTypes()) {
      if (assumesTables) {
        throw new UsageException("--assume-tables serves only check, lineage and explain");
      }
      session.refuseExternalFunctions();
    } else if (assumesTables) {
      session.assumeTables();
    }
    try {
      settings.forEach(session::set);
      variables.forEach(session::set);
      functions.forEach(session::declareFunction);
    } catch (SqlException refusal) {
      throw new UsageException(refusal.diagnostic().message());
    }
    return new ScriptRunner(session, this::newContext, traces);
  }

  final Style style() {
    boolean isColoured = colour == Colour.AUTO ? terminalWantsColour() : colour == Colour.ALWAYS;
    return isColoured ? Style.COLOURED : Style.PLAIN;
  }

  /** The launcher sets the property, because Java cannot tell where standard error goes. */
  private static boolean terminalWantsColour() {
    return Boolean.getBoolean("fixpoint.terminal")
        && System.getenv().getOrDefault("NO_COLOR", "").isEmpty()
        && !"dumb".equals(System.getenv("TERM"));
  }

  private Planner planner() {
    if (maxLength <= 0 || maxNesting <= 0 || maxColumns <= 0) {
      throw new UsageException(
          "--max-length, --max-nesting and --max-columns need positive numbers");
    }
    Limits limits =
        Limits.DEFAULT
            .withStatementLength(maxLength)
            .withNesting(maxNesting)
            .withColumns(maxColumns);
    Planner.Builder builder = Planner.builder().strict(strict).limits(limits);
    for (String rule : disabledRules) {
      RulesCommand.requireRule(rule);
      builder = builder.withoutRule(rule);
    }
    if (statistics != null) {
      builder = builder.statistics(StatisticsCommand.read(statistics));
    }
    if (!jdbcUrls.isEmpty()) {
      databases.connect(jdbcUrls, driverJars);
      databases.catalogs().forEach(builder::catalog);
      if (federates()) {
        builder = builder.batch(Phase.OPERATORS, databases.federation());
      }
    } else if (!driverJars.isEmpty()) {
      throw new UsageException("--jdbc-driver needs --jdbc");
    }
    return builder.build();
  }

  private QueryContext newContext() {
    return timeout == null
        ? QueryContext.DEFAULT
        : QueryContext.DEFAULT.withDeadline(
            Deadline.after(Duration.ofNanos((long) (timeout * 1e9))));
  }
}
