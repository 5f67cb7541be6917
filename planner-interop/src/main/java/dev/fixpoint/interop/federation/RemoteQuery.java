package dev.fixpoint.interop.federation;

import dev.fixpoint.cost.Estimate;
import dev.fixpoint.cost.EstimatedPlan;
import dev.fixpoint.cost.Estimates;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.expr.Volatility;
import dev.fixpoint.facts.NodeFacts;
import dev.fixpoint.facts.PlanFacts;
import dev.fixpoint.interop.sql.SqlDialect;
import dev.fixpoint.interpreter.ExecutablePlan;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import io.vavr.collection.Array;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One query for a {@link RemoteSource}. It is a leaf: no rule changes the plan that it stands for.
 */
public final class RemoteQuery extends LogicalPlan
    implements ExecutablePlan, NodeFacts, EstimatedPlan {
  private static final TraitSet INHERITED =
      TraitSet.of(Trait.CAN_FAIL, Trait.KNOWN_AT_RUN_TIME, Trait.NONDETERMINISTIC);

  private final RemoteSource source;
  private final SqlDialect dialect;
  private final LogicalPlan definition;
  private final String sql;
  private final Array<Column> columns;

  RemoteQuery(
      RemoteSource source,
      SqlDialect dialect,
      LogicalPlan definition,
      String sql,
      Array<Column> columns) {
    super(
        definition.traits().intersect(INHERITED).with(Trait.FOREIGN), Array.empty(), Array.empty());
    this.source = source;
    this.dialect = dialect;
    this.definition = definition;
    this.sql = sql;
    this.columns = columns;
  }

  public RemoteSource source() {
    return source;
  }

  /** The plan that the source runs. Its columns match this node's by position. */
  public LogicalPlan definition() {
    return definition;
  }

  /** The query in the source's dialect. It gives the rows in the definition's order. */
  public String sql() {
    return sql;
  }

  @Override
  public Iterator<List<@Nullable Object>> rows(Context context) {
    Supplier<List<List<@Nullable Object>>> query =
        () -> source.query(sqlFor(context), columns.map(Column::type), context.deadline());
    return (isDeterministic() ? context.once(query) : query.get()).iterator();
  }

  /** Each database has its own clock, so the run's is written in. */
  private String sqlFor(Context context) {
    if (!contains(Trait.KNOWN_AT_RUN_TIME)) {
      return sql;
    }
    List<@Nullable Object> anyRow = Collections.nCopies(columns.size(), null);
    return dialect.write(
        definition.transformAllExpressions(
            part ->
                readsClock(part)
                    ? new Literal(context.evaluate(part, this, anyRow), part.type())
                    : part),
        context.deadline());
  }

  private static boolean readsClock(Expression part) {
    return part instanceof Call call
        && call.routine().volatility() == Volatility.CONSTANT_WITHIN_QUERY
        && call.arguments().forAll(Literal.class::isInstance);
  }

  /** A copy with fresh ids promises nothing, since the facts speak of the definition's. */
  private boolean isRenamed() {
    return !columns.equals(definition.output());
  }

  @Override
  public ColumnSet notNull(PlanFacts facts) {
    return isRenamed() ? ColumnSet.EMPTY : facts.notNull(definition).intersect(outputSet());
  }

  @Override
  public Array<ColumnSet> uniqueKeys(PlanFacts facts) {
    return isRenamed()
        ? Array.empty()
        : facts.uniqueKeys(definition).filter(key -> key.isSubsetOf(outputSet()));
  }

  @Override
  public Array<Expression> predicates(PlanFacts facts) {
    return isRenamed()
        ? Array.empty()
        : facts
            .constraints(definition)
            .predicates()
            .filter(each -> each.references().isSubsetOf(outputSet()));
  }

  @Override
  public long maxRows(PlanFacts facts) {
    return facts.maxRows(definition);
  }

  @Override
  public Estimate estimate(Estimates estimates) {
    estimates.defineCtes(definition);
    return estimates.of(
        isRenamed()
            ? new Project(definition.output().zipWith(columns, NamedExpression::of), definition)
            : definition);
  }

  @Override
  public Array<Column> declaredColumns() {
    return columns;
  }

  @Override
  public LogicalPlan withDeclaredColumns(Array<Column> replacements) {
    return new RemoteQuery(source, dialect, definition, sql, replacements);
  }

  @Override
  protected LogicalPlan copy(Array<LogicalPlan> children, Array<Expression> expressions) {
    return this;
  }

  @Override
  protected Array<Column> computeOutput() {
    return columns;
  }

  @Override
  protected Object details() {
    return detailsOf(source, sql);
  }

  @Override
  protected void write(NodeWriter out) {
    out.text(source.name()).text(" ").list(columns).text(" ").text(sql.replaceAll("\\n *", " "));
  }
}
