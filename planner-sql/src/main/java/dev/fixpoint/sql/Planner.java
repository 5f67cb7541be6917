package dev.fixpoint.sql;

import dev.fixpoint.analysis.Analysis;
import dev.fixpoint.analysis.AnalyzedExpression;
import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.analysis.ResolutionRule;
import dev.fixpoint.analyzer.Analyzer;
import dev.fixpoint.analyzer.RefusedAnalysis;
import dev.fixpoint.analyzer.context.AnalyzerHooks;
import dev.fixpoint.analyzer.context.AnalyzerSettings;
import dev.fixpoint.analyzer.context.SqlReader;
import dev.fixpoint.builtin.Builtins;
import dev.fixpoint.cast.Coercion;
import dev.fixpoint.catalog.AccessControl;
import dev.fixpoint.catalog.Catalog;
import dev.fixpoint.catalog.CatalogEntry;
import dev.fixpoint.catalog.StatisticsSource;
import dev.fixpoint.catalog.TableRequest;
import dev.fixpoint.cost.CostModel;
import dev.fixpoint.cost.Estimates;
import dev.fixpoint.cost.RowEstimator;
import dev.fixpoint.diagnostic.Source;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.function.FunctionTable;
import dev.fixpoint.function.SqlFunction;
import dev.fixpoint.interpreter.Interpreter;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.limit.Limits;
import dev.fixpoint.optimizer.Optimizer;
import dev.fixpoint.optimizer.Phase;
import dev.fixpoint.optimizer.PreparedPlan;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.rule.Batch;
import dev.fixpoint.rule.Rule;
import dev.fixpoint.rule.RuleListener;
import dev.fixpoint.settings.Settings;
import dev.fixpoint.sql.command.syntax.StatementForms;
import dev.fixpoint.sql.parser.Keywords;
import dev.fixpoint.sql.parser.ParserSettings;
import dev.fixpoint.sql.parser.SqlParser;
import dev.fixpoint.sql.session.Commands;
import dev.fixpoint.sql.session.SessionCatalog;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.StructType;
import dev.fixpoint.type.UserType;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Turns SQL into plans. It is immutable, and safe to share between threads.
 *
 * <pre>
 * Planner planner = Planner.builder().catalog(Catalogs.fromDdl(ddl)).build();
 * Analysis analysis = planner.analyze(sql);
 * System.out.println(planner.optimize(analysis.plan()).explain());
 * </pre>
 *
 * <p>Bad SQL fails with a {@link SqlException}, except where the result is an {@link Analysis},
 * which holds the faults instead.
 */
public final class Planner {
  private static final String SOURCE_NAME = "query";

  private final SqlParser parser;
  private final AnalyzerSettings settings;
  private final Analyzer analyzer;
  private final Optimizer optimizer;
  private final RuleListener listener;

  private Planner(
      SqlParser parser, AnalyzerSettings settings, Optimizer optimizer, RuleListener listener) {
    this.parser = parser;
    this.settings = settings;
    this.analyzer = new Analyzer(settings);
    this.optimizer = optimizer;
    this.listener = listener;
  }

  public static Builder builder() {
    return new Builder();
  }

  /** The words that mean something in SQL, in capitals. None of them is reserved. */
  public static Array<String> keywords() {
    return Keywords.all();
  }

  /** The unresolved plan of a query or a write. */
  public LogicalPlan parse(String sql) {
    return parse(new Source(SOURCE_NAME, sql));
  }

  /** Parses a query whose spans shall name its source. */
  public LogicalPlan parse(Source source) {
    return parser.plan(source, Deadline.NONE);
  }

  /** A type as SQL spells it, such as {@code ARRAY<DECIMAL(12, 2)>}. */
  public DataType parseType(String sql) {
    return parser.type(new Source("type", sql));
  }

  /** A type, or a list of columns such as {@code a INT, b DATE} as a struct. */
  public DataType parseSchema(String sql) {
    return parser.schema(new Source("schema", sql));
  }

  /**
   * Parses and analyzes one query or write, in the default context. Its faults are in the result.
   */
  public Analysis analyze(String sql) {
    return analyze(sql, QueryContext.DEFAULT);
  }

  /** Parses and analyzes one query, with a user, defaults, parameters and a deadline. */
  public Analysis analyze(String sql, QueryContext context) {
    return analyze(new Source(SOURCE_NAME, sql), context);
  }

  /** Analyzes a query whose diagnostics shall name its source. */
  public Analysis analyze(Source source, QueryContext context) {
    return parseThen(source, context, plan -> analyze(plan, context));
  }

  /** Analyzes a plan that was parsed or built. */
  public Analysis analyze(LogicalPlan plan) {
    return analyze(plan, QueryContext.DEFAULT);
  }

  public Analysis analyze(LogicalPlan plan, QueryContext context) {
    return analyzer.analyze(plan, withListener(context));
  }

  /** Analyzes a query whose parameters have no values, and infers their types. */
  public Analysis describe(String sql) {
    return describe(sql, QueryContext.DEFAULT);
  }

  public Analysis describe(String sql, QueryContext context) {
    return describe(sql, context, Map.of());
  }

  private Analysis describe(String sql, QueryContext context, Map<String, DataType> types) {
    return parseThen(
        new Source(SOURCE_NAME, sql),
        context,
        plan -> analyzer.describe(plan, withListener(context), types));
  }

  /** Analyzes and optimizes a query or write once, for any values of its parameters. */
  public PreparedPlan prepare(String sql) {
    return prepare(sql, QueryContext.DEFAULT);
  }

  /** A parameter to which the context gives a value is a constant of the prepared plan. */
  public PreparedPlan prepare(String sql, QueryContext context) {
    return prepare(sql, context, Map.of());
  }

  /**
   * Declares the types of some parameters, by name. The others get those that their places imply.
   */
  public PreparedPlan prepare(String sql, QueryContext context, Map<String, DataType> types) {
    Analysis analysis = describe(sql, context, types);
    return optimizer.prepare(
        analysis.plan(),
        analysis.parameters().filter(parameter -> context.parameter(parameter.name()).isEmpty()),
        withListener(context).withSettings(context.settings().getOrElse(settings())));
  }

  /** Analyzes one expression, such as a check constraint or a row filter, against a row's type. */
  public AnalyzedExpression analyzeExpression(String sql, StructType row) {
    return analyzeExpression(sql, row, QueryContext.DEFAULT);
  }

  public AnalyzedExpression analyzeExpression(String sql, StructType row, QueryContext context) {
    return analyzer.analyzeExpression(
        parser.expression(new Source("expression", sql), context.deadline()), row, context);
  }

  /** Optimizes an analyzed plan. */
  public LogicalPlan optimize(LogicalPlan plan) {
    return optimize(plan, QueryContext.DEFAULT);
  }

  /** Optimizes an analyzed plan, with the context's deadline and listener. */
  public LogicalPlan optimize(LogicalPlan plan, QueryContext context) {
    return optimizer.optimize(plan, withListener(context));
  }

  /** The rows of an analyzed or optimized plan, from the reference interpreter. */
  public Array<List<@Nullable Object>> run(LogicalPlan plan) {
    return run(plan, QueryContext.DEFAULT);
  }

  public Array<List<@Nullable Object>> run(LogicalPlan plan, QueryContext context) {
    if (!plan.isResolved()) {
      throw new IllegalArgumentException("only an analyzed plan can be run");
    }
    return Interpreter.create().withDeadline(context.deadline()).run(plan);
  }

  /** The estimated rows and cost of a plan's nodes. The result belongs to one thread. */
  public Estimates estimates(LogicalPlan plan) {
    return new Estimates(plan, optimizer.costSettings());
  }

  /** Asks the catalogs for a table or view by its full name. No access control is asked. */
  public Option<CatalogEntry> lookup(TableRequest request) {
    return settings.catalogs().lookup(request);
  }

  public Limits limits() {
    return settings.limits();
  }

  /** The functions that queries can call, the engine's before the built-in ones. */
  public FunctionTable functions() {
    return settings.functions();
  }

  /** The settings of each call whose {@link QueryContext} has none, and of a new session. */
  public Settings settings() {
    return settings.coercion().settings();
  }

  /** The optimizer, with the engine's rules and without those that are switched off. */
  public Optimizer optimizer() {
    return optimizer;
  }

  /** The names of the optimizer's rules that are switched on. */
  public Array<String> ruleNames() {
    return optimizer.ruleNames();
  }

  /** Starts a session, which sees this planner's catalogs and has an empty one of its own. */
  public Session newSession() {
    return newSession(true);
  }

  /**
   * Starts a session that only plans: it checks writes, but does not run their queries, so its
   * tables stay empty.
   */
  public Session newSessionWithoutRows() {
    return newSession(false);
  }

  private Session newSession(boolean computesRows) {
    SessionCatalog catalog = new SessionCatalog(settings);
    Planner planner = new Planner(parser, catalog.settings(), optimizer, listener);
    return new Session(planner, parser, catalog, new Commands(catalog, computesRows));
  }

  private Analysis parseThen(
      Source source, QueryContext context, Function<LogicalPlan, Analysis> analyze) {
    LogicalPlan plan;
    try {
      plan =
          parser.under(context.settings().getOrElse(settings())).plan(source, context.deadline());
    } catch (SqlException e) {
      return new RefusedAnalysis(e.diagnostics());
    }
    return analyze.apply(plan);
  }

  /** A call's own listener takes the place of the planner's. */
  private QueryContext withListener(QueryContext context) {
    return listener == RuleListener.NONE || context.listener() != RuleListener.NONE
        ? context
        : context.withListener(listener);
  }

  /** The settings of a {@link Planner}. A builder belongs to one thread. */
  public static final class Builder {
    private final List<Catalog> catalogs = new ArrayList<>();
    private final List<SqlFunction> functions = new ArrayList<>();
    private final List<FunctionTable> functionTables = new ArrayList<>();
    private final List<DataType> types = new ArrayList<>();
    private Array<AnalyzerHooks.NamedRule> resolutionRules = Array.empty();
    private Array<Rule> rewrites = Array.empty();
    private Array<BiConsumer<LogicalPlan, QueryContext>> checks = Array.empty();
    private Optimizer optimizer = Optimizer.standard();
    private RuleListener listener = RuleListener.NONE;
    private AccessControl accessControl = AccessControl.ALLOW_ALL;
    private Limits limits = Limits.DEFAULT;
    private Settings sessionSettings = Settings.DEFAULT;
    private boolean implicitCoercion = true;

    private Builder() {}

    /** Adds a catalog. Of several with one name, the first that has a table gives it. */
    public Builder catalog(Catalog catalog) {
      catalogs.add(catalog);
      return this;
    }

    /** Adds a function. It hides any other of its name. */
    public Builder function(SqlFunction function) {
      functions.add(function);
      return this;
    }

    /** Adds functions that are looked up after those added so far, and before the built-in ones. */
    public Builder functions(FunctionTable table) {
      functionTables.add(table);
      return this;
    }

    /** Lets CAST and a session's DDL name a type. */
    public Builder type(UserType type) {
      types.add(type);
      return this;
    }

    /** Adds a rule to the optimizer, after the others of its phase. */
    public Builder rule(Phase phase, Rule rule) {
      optimizer = optimizer.withRule(phase, rule);
      return this;
    }

    /**
     * Adds a batch after a phase's rules. The operator rules run again after a batch of their
     * phase.
     */
    public Builder batch(Phase phase, Batch batch) {
      optimizer = optimizer.withBatch(phase, batch);
      return this;
    }

    /** Adds a rule to the analyzer, for what the built-in rules cannot resolve. */
    public Builder resolutionRule(String name, ResolutionRule rule) {
      resolutionRules = resolutionRules.append(new AnalyzerHooks.NamedRule(name, rule));
      return this;
    }

    /** Adds a rule that runs once over each analyzed plan, before anyone sees that plan. */
    public Builder afterAnalysis(Rule rewrite) {
      rewrites = rewrites.append(rewrite);
      return this;
    }

    /**
     * Adds a check of each analyzed plan, after the rewrites. A {@link SqlException} that it throws
     * becomes a fault of the analysis.
     */
    public Builder check(BiConsumer<LogicalPlan, QueryContext> check) {
      checks = checks.append(check);
      return this;
    }

    /** Switches off one of the optimizer's rules; an unknown name is an illegal argument. */
    public Builder withoutRule(String name) {
      optimizer = optimizer.without(name);
      return this;
    }

    /**
     * Whether no rewrite may evaluate what can fail on more rows than the query does. Off by
     * default.
     */
    public Builder strict(boolean enabled) {
      optimizer = optimizer.withStrict(enabled);
      return this;
    }

    /** Gives tables statistics, in the place of any that their catalog has. */
    public Builder statistics(StatisticsSource source) {
      optimizer = optimizer.withCostSettings(optimizer.costSettings().withStatistics(source));
      return this;
    }

    /** Replaces the estimates of rows. */
    public Builder estimator(RowEstimator estimator) {
      optimizer = optimizer.withCostSettings(optimizer.costSettings().withEstimator(estimator));
      return this;
    }

    /** Replaces the costs by which plans are chosen. */
    public Builder costModel(CostModel model) {
      optimizer = optimizer.withCostSettings(optimizer.costSettings().withModel(model));
      return this;
    }

    /** Watches the rules in each call whose {@link QueryContext} has no listener of its own. */
    public Builder listener(RuleListener watcher) {
      listener = watcher;
      return this;
    }

    /** Decides who may read which tables, views and columns. By default all may read all. */
    public Builder accessControl(AccessControl control) {
      accessControl = control;
      return this;
    }

    /** Bounds a statement's length, nesting and columns; {@link Limits#DEFAULT} by default. */
    public Builder limits(Limits newLimits) {
      limits = newLimits;
      return this;
    }

    /** Replaces all settings: the time zone, ANSI mode, case sensitivity and the like. */
    public Builder settings(Settings defaults) {
      sessionSettings = defaults;
      return this;
    }

    /** Whether names that differ in letter case are different. Off by default. */
    public Builder caseSensitive(boolean enabled) {
      sessionSettings = sessionSettings.withCaseSensitive(enabled);
      return this;
    }

    /** Whether values are cast without a CAST in the query. On by default. */
    public Builder implicitCoercion(boolean enabled) {
      implicitCoercion = enabled;
      return this;
    }

    public Planner build() {
      SqlParser parser =
          new SqlParser(
              new ParserSettings(limits, sessionSettings, Array.ofAll(types)),
              new StatementForms());
      Coercion coercion = (implicitCoercion ? Coercion.ANSI : Coercion.NONE).under(sessionSettings);
      Array<Catalog> fixed = Array.ofAll(catalogs);
      AnalyzerSettings settings =
          new AnalyzerSettings(
              () -> fixed,
              functionTable(),
              coercion,
              accessControl,
              limits,
              new Reader(parser),
              new AnalyzerHooks(resolutionRules, rewrites, checks));
      return new Planner(parser, settings, optimizer, listener);
    }

    private FunctionTable functionTable() {
      FunctionTable table = Builtins.table();
      for (int i = functionTables.size() - 1; i >= 0; i--) {
        table = functionTables.get(i).orElse(table);
      }
      return functions.isEmpty() ? table : FunctionTable.of(functions).orElse(table);
    }
  }

  private record Reader(SqlParser parser) implements SqlReader {
    @Override
    public SqlReader under(Settings settings) {
      return new Reader(parser.under(settings));
    }

    @Override
    public LogicalPlan parseQuery(Source source) {
      return parser.query(source, Deadline.NONE);
    }

    @Override
    public Expression parseExpression(Source source) {
      return parser.expression(source, Deadline.NONE);
    }

    @Override
    public DataType parseSchema(String text) {
      return parser.schema(new Source("schema", text));
    }
  }
}
