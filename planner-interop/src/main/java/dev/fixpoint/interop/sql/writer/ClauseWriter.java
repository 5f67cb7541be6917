package dev.fixpoint.interop.sql.writer;

import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.expr.Parameter;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.facts.Nulls;
import dev.fixpoint.interop.sql.spelling.Constructs;
import dev.fixpoint.interop.sql.syntax.Sql;
import dev.fixpoint.interop.sql.writer.Block.Stage;
import dev.fixpoint.plan.Barrier;
import dev.fixpoint.plan.Distinct;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.Limit;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.ParameterizedLimit;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Sort;
import dev.fixpoint.plan.support.NeededColumns;
import dev.fixpoint.type.DataTypes;
import io.vavr.collection.Array;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The nodes that add one clause to a SELECT. */
final class ClauseWriter {
  private final QueryWriter writer;

  ClauseWriter(QueryWriter writer) {
    this.writer = writer;
  }

  Block project(Project project, Demand demand, @Nullable Block outer) {
    Array<NamedExpression> items = demand.among(project.items());
    boolean canFail = items.exists(Expression::canFail);
    Demand below =
        new Demand(
            ColumnSet.referencedBy(items),
            demand.isOrdered(),
            canFail ? ColumnSet.EMPTY : demand.passedThrough(items));
    Block block = writer.write(project.child(), below, outer);

    Array<NamedExpression> aliases = items.filter(Alias.class::isInstance);
    boolean computes =
        aliases.exists(
            alias ->
                !(alias.expression() instanceof Column column && block.find(column.id()) != null));
    boolean mindsRows = aliases.exists(alias -> alias.canFail() || !alias.isDeterministic());
    SelectClauses clauses = block.clauses();
    // Spark takes no outer column beside an aggregate.
    boolean readsOuterRow =
        outer != null && !ColumnSet.referencedBy(aliases).isSubsetOf(project.inputSet());
    if ((readsOuterRow && clauses.stage != Stage.ROWS)
        || (computes && clauses.distinctValues != null)
        || (mindsRows && clauses.limit != null)) {
      block.nest();
    }
    BlockMerging.prepare(block, aliases, demand.columns(), Set.of());
    for (NamedExpression alias : aliases) {
      block.bind(alias.column(), writer.expressions.value(alias.expression(), block));
    }
    return block;
  }

  /** Leaves out the IS NOT NULL that the optimizer infers from another condition. */
  Block filter(Filter filter, Demand demand, @Nullable Block outer) {
    boolean canFail = filter.condition().canFail();
    ColumnSet rejected =
        canFail ? ColumnSet.EMPTY : rejectedBy(filter.conjuncts()).union(demand.rejected());
    Array<Expression> conditions = filter.conjuncts().reject(each -> isNullTestOf(each, rejected));
    Demand below = demand.plus(ColumnSet.referencedBy(conditions)).rejecting(rejected);
    Block block = writer.write(filter.child(), below, outer);
    if (!conditions.isEmpty()) {
      writer.conditions.protect(block, filter, filter.child());
      block.backTo(Stage.GROUPED);
      BlockMerging.prepare(block, conditions, demand.columns(), Set.of());
      block.clauses().filter(writer.conditions.inOrder(conditions, block.clauses().guards, block));
    }
    return block;
  }

  /** The columns whose NULL fails one of these conditions, other than a plain IS NOT NULL. */
  static ColumnSet rejectedBy(Array<Expression> conditions) {
    ColumnSet.Builder rejected = ColumnSet.builder();
    for (Expression condition : conditions) {
      if (!condition.is(Operator.IS_NOT_NULL)) {
        rejected.addAll(Nulls.rejectedBy(condition));
      }
    }
    return rejected.build();
  }

  static boolean isNullTestOf(Expression condition, ColumnSet columns) {
    return condition.is(Operator.IS_NOT_NULL)
        && condition.children().get(0) instanceof Column column
        && columns.contains(column);
  }

  Block sort(Sort sort, Demand demand, @Nullable Block outer) {
    if (!demand.isOrdered()) {
      return writer.write(sort.child(), demand, outer);
    }
    Block block =
        writer.write(
            sort.child(), Demand.of(NeededColumns.of(sort.child(), sort, demand.columns())), outer);
    Array<SortOrder> computed = sort.keys().reject(writer.expressions::sortsByPlainColumn);
    block.backTo(computed.isEmpty() ? Stage.DISTINCT : Stage.WINDOWED);
    BlockMerging.prepare(block, computed, demand.columns(), BlockMerging.SUBQUERIES);
    ColumnSet notNull = writer.facts.notNull(sort.child());
    block.sortBy(sort.keys().map(key -> writer.expressions.sortKey(key, notNull, block)).asJava());
    return block;
  }

  Block limit(Limit limit, Demand demand, @Nullable Block outer) {
    Literal count = limit.count() == Limit.ALL ? Literal.NULL : Literal.of(limit.count());
    return limit(limit.child(), count, Literal.of(limit.offset()), demand, outer);
  }

  Block limit(ParameterizedLimit limit, Demand demand, @Nullable Block outer) {
    return limit(limit.children().head(), limit.count(), limit.offset(), demand, outer);
  }

  private Block limit(
      LogicalPlan child,
      Expression count,
      Expression offset,
      Demand demand,
      @Nullable Block outer) {
    Block block = writer.write(child, Demand.of(demand.columns()).ordered(true), outer);
    block.backTo(Stage.DISTINCT);
    boolean hasCount = !count.isNull();
    boolean hasOffset =
        !hasCount || !(offset.equals(Literal.of(0L)) || offset.equals(Literal.of(0)));
    Array<Expression> numbers = Array.of(count, offset).slice(hasCount ? 0 : 1, hasOffset ? 2 : 1);
    block.clauses().limit =
        writer.speller.spell(
            !hasOffset ? Constructs.LIMIT : hasCount ? Constructs.LIMIT_OFFSET : Constructs.OFFSET,
            numbers,
            numbers.map(number -> rowCount(number, block)).asJava(),
            DataTypes.BIGINT);
    block.clauses().stage = Stage.LIMITED;
    return block;
  }

  /** Bare where it can be, since standard SQL takes no expression here. */
  private Sql rowCount(Expression number, Block block) {
    if (number instanceof Parameter parameter) {
      return writer.markers.of(parameter);
    }
    return number instanceof Literal literal
        ? Sql.atom(String.valueOf(literal.value()))
        : writer.expressions.value(number, block);
  }

  /** A subquery in FROM into which the engine pushes nothing. */
  Block barrier(Barrier barrier, Demand demand, @Nullable Block outer) {
    Demand below = Demand.of(demand.columns()).ordered(demand.isOrdered());
    Block block = writer.write(barrier.child(), below, outer);
    block.fence();
    return block;
  }

  Block distinct(Distinct distinct, @Nullable Block outer) {
    writer.requireGroupable(distinct.output());
    Block block = writer.write(distinct.child(), Demand.of(distinct.outputSet()), outer);
    block.backTo(Stage.WINDOWED);
    block.clauses().distinct(distinct.output().map(block::valueOf).asJava());
    return block;
  }
}
