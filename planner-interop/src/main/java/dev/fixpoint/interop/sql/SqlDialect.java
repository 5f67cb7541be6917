package dev.fixpoint.interop.sql;

import dev.fixpoint.catalog.TableName;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.RoutineId;
import dev.fixpoint.interop.sql.dialect.DuckDb;
import dev.fixpoint.interop.sql.dialect.Identifiers;
import dev.fixpoint.interop.sql.dialect.Postgres;
import dev.fixpoint.interop.sql.dialect.Spark;
import dev.fixpoint.interop.sql.dialect.Standard;
import dev.fixpoint.interop.sql.spelling.Constructs;
import dev.fixpoint.interop.sql.spelling.Dialect;
import dev.fixpoint.interop.sql.spelling.Feature;
import dev.fixpoint.interop.sql.spelling.Spellings;
import dev.fixpoint.interop.sql.spelling.Template;
import dev.fixpoint.interop.sql.spelling.Use;
import dev.fixpoint.interop.sql.writer.Markers;
import dev.fixpoint.interop.sql.writer.QueryWriter;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.scan.Scan;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.TypePattern;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Writes plans as SQL for one kind of engine. It is immutable, and safe to share between threads.
 *
 * <pre>String sql = SqlDialect.postgres().write(planner.optimize(plan));</pre>
 *
 * <p>The query has the plan's rows, column names and order. What the engine cannot compute as Spark
 * does is refused, with a {@code SqlException} of the class {@code UNSUPPORTED_FEATURE}.
 *
 * <p>A <i>template</i> is SQL with holes: {@code $1} is the first argument, {@code $2*} the second
 * and all after it, {@code $*} all of them, and {@code $T} the result's type. Arguments get the
 * parentheses that they need. In an aggregate or window function, braces stand for the parentheses
 * that DISTINCT goes into and that FILTER and OVER follow: <code>CAST(total&#123;$1} AS $T)</code>.
 */
public final class SqlDialect {
  private final Dialect dialect;

  private SqlDialect(Dialect dialect) {
    this.dialect = dialect;
  }

  /** Spark 4, in ANSI mode and with its session in UTC. */
  public static SqlDialect spark() {
    return new SqlDialect(Spark.DIALECT);
  }

  /** DuckDB 1.5 or later. */
  public static SqlDialect duckdb() {
    return new SqlDialect(DuckDb.DIALECT);
  }

  /** PostgreSQL 15 or later. */
  public static SqlDialect postgres() {
    return new SqlDialect(Postgres.DIALECT);
  }

  /**
   * Standard SQL with few functions, as the start of a new dialect. It expects integers that fail
   * on overflow, and strings that compare by code point.
   */
  public static SqlDialect standard() {
    return new SqlDialect(Standard.DIALECT);
  }

  /** The name that refusals give. */
  public String name() {
    return dialect.name();
  }

  /**
   * The SQL for an analyzed or optimized plan, without a last semicolon. Only a write can take
   * several statements.
   */
  public String write(LogicalPlan plan) {
    return write(plan, Deadline.NONE);
  }

  /**
   * As {@link #write(LogicalPlan)}, within a deadline.
   *
   * @throws dev.fixpoint.diagnostic.SqlException {@code CANCELLED} after the deadline or an
   *     interrupt, and {@code LIMIT_EXCEEDED} for SQL of more than 32 Mi characters
   */
  public String write(LogicalPlan plan, Deadline deadline) {
    ParameterizedSql written = writeWithParameters(plan, deadline);
    if (!written.parameters().isEmpty()) {
      throw dialect.refusal("the parameter :" + written.parameters().head().name());
    }
    return written.sql();
  }

  /** SQL with {@code ?} for the open parameters of a plan, which {@link #write} refuses. */
  public ParameterizedSql writeWithParameters(LogicalPlan plan) {
    return writeWithParameters(plan, Deadline.NONE);
  }

  public ParameterizedSql writeWithParameters(LogicalPlan plan, Deadline deadline) {
    LogicalPlan whole = Scan.inlineAll(plan);
    Markers markers = new Markers();
    String sql =
        QueryWriter.write(
            whole, dialect.spelling(dialect.spellings().forPlan(whole)), markers, deadline);
    return new ParameterizedSql(sql, markers.inOrderOfText());
  }

  /** Whether {@link #write} would succeed. */
  public boolean canWrite(LogicalPlan plan) {
    return tryWrite(plan, Deadline.NONE).isDefined();
  }

  /**
   * The SQL for a plan; none if the dialect refuses the plan, or it is too long. It still throws
   * {@code CANCELLED}.
   */
  public Option<String> tryWrite(LogicalPlan plan, Deadline deadline) {
    try {
      return Option.some(write(plan, deadline));
    } catch (SqlException refusal) {
      if (Set.of("UNSUPPORTED_FEATURE", "LIMIT_EXCEEDED").contains(refusal.errorClass())) {
        return Option.none();
      }
      throw refusal;
    }
  }

  /**
   * For the plans of a strict planner: the engine cannot add a run-time error by moving a condition
   * or regrouping arithmetic. The SQL leaves its optimizer less to do, and may be slower.
   */
  public SqlDialect strict() {
    return new SqlDialect(dialect.having(Feature.STRICT));
  }

  /**
   * Lets the database decide how strings sort and change case, and where NULL sorts unless the
   * query asks for the opposite of Spark's default. All its indexes then serve, but rows can differ
   * from Spark's.
   */
  public SqlDialect withEngineOrder() {
    return new SqlDialect(dialect.having(Feature.OWN_ORDER));
  }

  public SqlDialect named(String name) {
    return new SqlDialect(dialect.named(name));
  }

  /**
   * Spells every call of a function or operator, or every use of a construct such as LIMIT. In a
   * plan that calls an engine's function of that name, the built-in keeps its own spelling.
   */
  public SqlDialect withSpelling(String name, String template) {
    return withSpelling(name, (arguments, result) -> true, template);
  }

  /**
   * Spells the calls whose argument types and result type pass a test. The others stay as they
   * were.
   *
   * @throws IllegalArgumentException if the template's brackets do not match
   */
  public SqlDialect withSpelling(
      String name, BiPredicate<Array<DataType>, DataType> applies, String template) {
    Template.check(template);
    Predicate<Use> test = use -> applies.test(use.arguments().map(Expression::type), use.type());
    return new SqlDialect(
        dialect.spelling(withoutNegation(name).addByCaller(name, test, template)));
  }

  /** Refuses every call of a function or operator. */
  public SqlDialect withoutSpelling(String name) {
    return new SqlDialect(
        dialect.spelling(
            withoutNegation(name).remove(name).remove(Spellings.keyOf(RoutineId.user(name)))));
  }

  /** Names the types that match a pattern. Every {@link DataType} is the pattern of itself. */
  public SqlDialect withType(TypePattern types, Function<DataType, String> name) {
    return new SqlDialect(dialect.typing(types, name));
  }

  /**
   * Writes the values other than NULL of the types that match a pattern. The function must escape
   * what it quotes, and give text that needs no parentheses.
   */
  public SqlDialect withLiteral(TypePattern types, Function<Object, String> text) {
    return new SqlDialect(
        dialect.writingLiterals(
            literal ->
                literal.value() != null && types.matches(literal.type())
                    ? text.apply(literal.value())
                    : dialect.literals().apply(literal)));
  }

  /** Quotes the names that need it with another character, which is doubled inside them. */
  public SqlDialect withIdentifierQuote(char mark) {
    return new SqlDialect(dialect.quotingBy(name -> Identifiers.quote(name, String.valueOf(mark))));
  }

  /** Gives the parts of each table's name in the engine. They are quoted afterwards. */
  public SqlDialect withTableNames(Function<TableName, Array<String>> parts) {
    return new SqlDialect(dialect.namingTables(table -> parts.apply(table.name())));
  }

  /** A copy in which an operator's negation is NOT over whatever the operator becomes. */
  private Spellings withoutNegation(String name) {
    return dialect.spellings().copy().remove(Constructs.NOT + name);
  }

  @Override
  public String toString() {
    return name();
  }
}
