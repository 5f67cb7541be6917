package dev.fixpoint.scan;

import dev.fixpoint.catalog.ScanSource;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.facts.NodeFacts;
import dev.fixpoint.facts.PlanFacts;
import dev.fixpoint.interpreter.ExecutablePlan;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.plan.Substitution;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.TraitSet;
import io.vavr.collection.Array;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads a table through a {@link ScanSource} that has accepted some work. It means what its {@link
 * #definition} does, so it keeps the table's keys, NOT NULL columns and statistics. The definition
 * is not a child: no rule changes it.
 */
public final class Scan extends LogicalPlan implements NodeFacts, ExecutablePlan {
  private final ScanSource source;
  private final LogicalPlan definition;
  private final Array<Column> defined;

  /**
   * @param definition a Relation, perhaps under a Filter, and that perhaps under a Project of paths
   *     or an Aggregate
   */
  public Scan(ScanSource source, LogicalPlan definition) {
    super(
        TraitSet.of(Trait.FOREIGN, Trait.SCAN)
            .union(
                definition
                    .traits()
                    .intersect(TraitSet.of(Trait.CAN_FAIL, Trait.KNOWN_AT_RUN_TIME))),
        Array.empty(),
        Array.empty());
    this.source = source;
    this.definition = definition;
    this.defined =
        relation()
            .output()
            .appendAll(
                definition
                    .expressions()
                    .filter(Alias.class::isInstance)
                    .map(alias -> ((Alias) alias).column()));
  }

  /** The plan with each scan replaced by its definition, for an engine that has no such sources. */
  public static LogicalPlan inlineAll(LogicalPlan plan) {
    return plan.contains(Trait.SCAN)
        ? plan.transformUpWithSubqueries(node -> node instanceof Scan scan ? scan.definition : node)
        : plan;
  }

  /** The last source that the negotiation gave. */
  public ScanSource source() {
    return source;
  }

  public Table table() {
    return relation().table();
  }

  /** What the source has accepted, as a plan over the table. A limit is not part of it. */
  public LogicalPlan definition() {
    return definition;
  }

  /** The conditions that the source enforces. They may read columns that it does not give. */
  public Array<Expression> enforced() {
    return definition.collect(Filter.class).flatMap(Filter::conjuncts);
  }

  private Relation relation() {
    return definition.collect(Relation.class).single();
  }

  @Override
  public ColumnSet notNull(PlanFacts facts) {
    return facts.notNull(definition);
  }

  @Override
  public Array<ColumnSet> uniqueKeys(PlanFacts facts) {
    return facts.uniqueKeys(definition);
  }

  @Override
  public long maxRows(PlanFacts facts) {
    return facts.maxRows(definition);
  }

  @Override
  public Array<Expression> predicates(PlanFacts facts) {
    return facts.constraints(definition).predicates();
  }

  @Override
  public Iterator<? extends List<@Nullable Object>> rows(Context context) {
    return source.rows().getOrElse(() -> context.rowsOf(definition));
  }

  @Override
  public Array<Column> declaredColumns() {
    return defined;
  }

  @Override
  public LogicalPlan withDeclaredColumns(Array<Column> columns) {
    Substitution renaming = Substitution.of(defined, columns);
    return new Scan(
        source,
        definition.transformUp(
            node ->
                node instanceof Relation
                    ? node.withDeclaredColumns(columns.take(node.output().size()))
                    : node.mapExpressions(
                        root ->
                            root instanceof Alias alias
                                ? new Alias(
                                    renaming.apply(alias.expression()),
                                    (Column) renaming.valueOf(alias.column()))
                                : renaming.apply(root))));
  }

  @Override
  protected LogicalPlan copy(Array<LogicalPlan> children, Array<Expression> expressions) {
    return this;
  }

  @Override
  protected Array<Column> computeOutput() {
    return definition.output();
  }

  @Override
  protected Object details() {
    return List.of(source, definition);
  }

  @Override
  protected void write(NodeWriter out) {
    TableName name = table().name();
    out.text(name.equals(TableName.of(name.name())) ? name.name() : name.toString()).text(" ");
    if (definition instanceof Aggregate aggregate && !aggregate.isGlobal()) {
      out.text("GROUP BY ").list(aggregate.keys()).text(", ").list(aggregate.aggregates());
    } else {
      boolean computes = definition instanceof Aggregate || definition instanceof Project;
      out.list(computes ? definition.expressions() : output());
    }
    if (!enforced().isEmpty()) {
      out.text(" WHERE ").expression(And.of(enforced()));
    }
    out.text(" FROM ").text(source.toString());
  }
}
