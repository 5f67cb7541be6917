package dev.fixpoint.testkit.generate;

import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.write.Assignment;
import dev.fixpoint.write.Delete;
import dev.fixpoint.write.Insert;
import dev.fixpoint.write.Merge;
import dev.fixpoint.write.MergeClause;
import dev.fixpoint.write.NotNullCheck;
import dev.fixpoint.write.RowCheck;
import dev.fixpoint.write.TableWrite;
import dev.fixpoint.write.Update;
import dev.fixpoint.write.WriteTarget;
import io.vavr.collection.Array;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;

/**
 * Generates resolved INSERT, UPDATE, DELETE and MERGE plans, over small tables with hostile rows.
 * It is immutable, and the same seed gives the same write.
 */
public final class WriteGenerator {
  private final PlanGenerator queries;

  private WriteGenerator(PlanGenerator queries) {
    this.queries = queries;
  }

  /** Takes the sources, subqueries and expressions of its writes from a generator of plans. */
  public static WriteGenerator over(PlanGenerator queries) {
    return new WriteGenerator(queries);
  }

  public static WriteGenerator standard() {
    return over(PlanGenerator.standard());
  }

  /** The write of a seed. Its target and its Relation nodes hold the tables with their rows. */
  public TableWrite write(long seed) {
    PlanDraw draw = queries.drawOverRows(seed);
    WriteTarget target = WriteTarget.of(draw.pick(draw.workshop().tables()), draw.ids());
    if (draw.percent(15)) {
      Expression check = draw.over(target.row()).withoutSubqueries().predicate();
      target = target.withChecks(Array.of(new RowCheck("c", check)));
    }
    return switch (draw.below(6)) {
      case 0 -> insert(draw, target);
      case 1 -> new Delete(target, draw.over(target.row()).predicate());
      case 2 ->
          new Update(
              target, someValues(draw, target, target.row()), draw.over(target.row()).predicate());
      default -> merge(draw, target);
    };
  }

  /** Writes for a jqwik property. They do not shrink. */
  public Arbitrary<TableWrite> writes() {
    return Arbitraries.randomValue(random -> write(random.nextLong()));
  }

  private static Insert insert(PlanDraw draw, WriteTarget target) {
    LogicalPlan query = draw.input();
    LogicalPlan source =
        new Project(
            allValues(draw, target, query.output())
                .map(each -> draw.ids().alias(each.value(), each.column().name())),
            query);
    Insert.Mode mode =
        draw.oneOf(
            Insert.Mode.APPEND,
            Insert.Mode.OVERWRITE,
            Insert.Mode.REPLACE_WHERE,
            Insert.Mode.REPLACE_MATCHING);
    Expression condition =
        switch (mode) {
          case REPLACE_WHERE -> draw.over(target.row()).predicate();
          case REPLACE_MATCHING -> JoinNodes.condition(draw, target.row(), source.output());
          default -> Literal.TRUE;
        };
    return new Insert(
        target, mode, Array.empty(), condition, Array.range(0, target.row().size()), source);
  }

  private static Merge merge(PlanDraw draw, WriteTarget target) {
    LogicalPlan source = draw.input();
    Expression condition = JoinNodes.condition(draw, target.row(), source.output());
    Array<MergeClause> clauses =
        Array.fill(draw.between(1, 4), () -> clause(draw, target, source.output()))
            .sortBy(MergeClause::when);
    return new Merge(target, source, condition, clauses);
  }

  private static MergeClause clause(PlanDraw draw, WriteTarget target, Array<Column> source) {
    MergeClause.When when = draw.oneOf(MergeClause.When.values());
    Array<Column> visible =
        switch (when) {
          case MATCHED -> target.row().appendAll(source);
          case NOT_MATCHED -> source;
          case NOT_MATCHED_BY_SOURCE -> target.row();
        };
    Expression condition = draw.percent(50) ? Literal.TRUE : draw.over(visible).predicate();
    if (when == MergeClause.When.NOT_MATCHED) {
      return new MergeClause(
          when, condition, MergeClause.Action.INSERT, allValues(draw, target, visible));
    }
    return draw.percent(35)
        ? new MergeClause(when, condition, MergeClause.Action.DELETE, Array.empty())
        : new MergeClause(
            when, condition, MergeClause.Action.UPDATE, someValues(draw, target, visible));
  }

  private static Array<Assignment> someValues(
      PlanDraw draw, WriteTarget target, Array<Column> visible) {
    Array<Integer> all = Array.range(0, target.row().size());
    return draw.some(all, 50)
        .orElse(all.take(1))
        .map(position -> value(draw, target, position, visible));
  }

  private static Array<Assignment> allValues(
      PlanDraw draw, WriteTarget target, Array<Column> visible) {
    return Array.tabulate(target.row().size(), position -> value(draw, target, position, visible));
  }

  private static Assignment value(
      PlanDraw draw, WriteTarget target, int position, Array<Column> visible) {
    TableColumn column = target.columns().get(position);
    return new Assignment(
        position,
        column,
        NotNullCheck.of(draw.over(visible).of(column.type().inQueries()), column));
  }
}
