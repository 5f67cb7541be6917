package dev.fixpoint.interop.sql.writer;

import static java.util.Objects.requireNonNull;

import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.interop.sql.spelling.Feature;
import dev.fixpoint.interop.sql.syntax.Sql;
import dev.fixpoint.interop.sql.syntax.Sql.Content;
import dev.fixpoint.plan.JoinPlan;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.LateralJoin;
import dev.fixpoint.plan.support.NeededColumns;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.type.DataTypes;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Joins. Both sides share one FROM where they can: the filters of a side whose rows are all kept
 * move up to WHERE, and those of a side that is only matched move into ON.
 */
final class JoinWriter {
  private static final Set<Content> NOT_MOVED_INTO_ON =
      Set.of(Content.SUBQUERY, Content.OUTER_COLUMN);

  private final QueryWriter writer;

  JoinWriter(QueryWriter writer) {
    this.writer = writer;
  }

  Block join(JoinPlan join, Demand demand, @Nullable Block outer) {
    JoinType type = join.type();
    ColumnSet correlation =
        join instanceof LateralJoin lateral ? lateral.correlation() : ColumnSet.EMPTY;
    Demand read = Demand.of(NeededColumns.of(join.right(), join, demand.columns()));
    boolean canFail = join.expressionsContain(Trait.CAN_FAIL) || type == JoinType.SINGLE;
    ColumnSet byCondition = canFail ? ColumnSet.EMPTY : ClauseWriter.rejectedBy(join.conjuncts());
    ColumnSet fromAbove = canFail || !correlation.isEmpty() ? ColumnSet.EMPTY : demand.rejected();
    Demand ofLeft =
        read.plus(correlation)
            .rejecting(
                rejected(
                    type.keepsUnmatchedLeft() || !correlation.isEmpty(),
                    type.padsLeft(),
                    byCondition,
                    fromAbove));
    Demand ofRight =
        read.rejecting(
            rejected(
                type.padsLeft(), type.padsRight() || !type.outputsRight(), byCondition, fromAbove));

    Block left = writer.write(join.left(), ofLeft, outer);
    writer.conditions.protect(left, join, join.left());
    boolean isSemi = type == JoinType.SEMI || type == JoinType.ANTI;
    boolean hasSyntax =
        isSemi
            ? correlation.isEmpty() && hasSemiJoinSyntax(join, outer)
            : type != JoinType.MARK && type != JoinType.SINGLE;
    if (!hasSyntax) {
      BlockMerging.prepareForSubquery(left, join.references().union(correlation));
      writer.subqueries.join(join, left, demand, ofRight);
      return left;
    }
    prepareSide(left, type.padsLeft(), type == JoinType.FULL);
    if (!correlation.isEmpty()) {
      BlockMerging.prepareForSubquery(left, correlation);
      left.qualify();
    }
    Block right = writer.write(join.right(), ofRight, correlation.isEmpty() ? outer : left);
    writer.conditions.protect(right, join, join.right());
    if (!correlation.isEmpty()) {
      right.nest();
    }
    prepareSide(right, type.padsRight(), type == JoinType.FULL);
    connect(join, left, right, demand, !correlation.isEmpty());
    return left;
  }

  private boolean hasSemiJoinSyntax(JoinPlan join, @Nullable Block outer) {
    return writer.dialect.has(Feature.SEMI_JOIN)
        || (writer.dialect.has(Feature.KEYED_SEMI_JOIN)
            && outer == null
            && !join.expressionsContain(Trait.SUBQUERY)
            && !join.condition().canFail()
            && hasKey(join));
  }

  private static ColumnSet rejected(
      boolean keepsUnmatched, boolean isHidden, ColumnSet byCondition, ColumnSet fromAbove) {
    return (keepsUnmatched ? ColumnSet.EMPTY : byCondition)
        .union(isHidden ? ColumnSet.EMPTY : fromAbove);
  }

  private static void prepareSide(Block side, boolean isPadded, boolean isFull) {
    SelectClauses clauses = side.clauses();
    if (clauses.stage != Block.Stage.ROWS
        || clauses.from == null
        || clauses.isVolatile
        || clauses.hasLateralView
        // A subquery that moved up to WHERE would filter after the join, and not before it.
        || clauses.where.stream().anyMatch(each -> each.holds(Content.SUBQUERY))
        || (isPadded && clauses.computesValues)
        || (isPadded
            && clauses.where.stream()
                .anyMatch(each -> isFull || each.holdsAny(NOT_MOVED_INTO_ON)))) {
      side.nest();
    }
  }

  private void connect(JoinPlan join, Block left, Block right, Demand demand, boolean isLateral) {
    JoinType type = join.type();
    if (!type.outputsRight()
        && right.clauses().where.stream().anyMatch(each -> each.holdsAny(NOT_MOVED_INTO_ON))) {
      right.nest();
    }
    Array<Expression> conjuncts = join.conjuncts();
    if (type == JoinType.FULL
        && !writer.dialect.has(Feature.FULL_JOIN_WITHOUT_KEY)
        && !hasKey(join)) {
      conjuncts = conjuncts.prepend(Expressions.equal(constantKey(left), constantKey(right)));
    }
    if (join.expressionsContain(Trait.SUBQUERY) && isLateral) {
      BlockMerging.prepare(right, conjuncts, demand.columns(), BlockMerging.SUBQUERIES);
    } else if (!isLateral) {
      BlockMerging.prepare(left, conjuncts, demand.columns(), BlockMerging.SUBQUERIES);
      BlockMerging.prepare(right, conjuncts, demand.columns(), BlockMerging.SUBQUERIES);
    }
    left.bindAll(right);
    left.clauses().joinsRows = true;
    List<Sql> on = new ArrayList<>(writer.conditions.inOrder(conjuncts, new ArrayList<>(), left));
    left.clauses().guards.clear();
    List<Sql> where = left.clauses().where;
    if (type == JoinType.RIGHT) {
      on.addAll(where);
      where.clear();
    }
    (type == JoinType.INNER || type == JoinType.RIGHT ? where : on).addAll(right.clauses().where);
    String keywords =
        switch (type) {
          case INNER -> on.isEmpty() ? "CROSS JOIN" : "JOIN";
          case SEMI, ANTI ->
              (writer.dialect.has(Feature.SEMI_JOIN) ? "LEFT " : "") + type + " JOIN";
          default -> type + " JOIN";
        };
    if (on.isEmpty() && type != JoinType.INNER) {
      on.add(Sql.atom("TRUE"));
    }
    requireNonNull(left.clauses().from)
        .join(
            isLateral ? keywords + " LATERAL" : keywords, requireNonNull(right.clauses().from), on);
    left.clauses().isVolatile |= !join.condition().isDeterministic();
  }

  private static boolean hasKey(JoinPlan join) {
    ColumnSet left = join.left().outputSet();
    ColumnSet right = join.right().outputSet();
    return join.conjuncts()
        .exists(
            conjunct ->
                (conjunct.is(Operator.EQUAL)
                        || (conjunct.is(Operator.NULL_SAFE_EQUAL) && join.type() != JoinType.FULL))
                    && conjunct.isDeterministic()
                    && conjunct.children().exists(operand -> readsOnly(operand, left))
                    && conjunct.children().exists(operand -> readsOnly(operand, right)));
  }

  static boolean readsOnly(Expression operand, ColumnSet side) {
    return !operand.references().isEmpty() && operand.references().isSubsetOf(side);
  }

  /** Gives a side a column that is equal in all rows, for an engine that insists on a key. */
  private Column constantKey(Block side) {
    Column key = writer.ids.fresh("join_key", DataTypes.INT);
    side.bind(key, Block.FILLER);
    side.serving(side.demand().plus(ColumnSet.of(key))).nest();
    return key;
  }
}
