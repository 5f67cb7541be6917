package dev.fixpoint.interop.sql.writer;

import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.expr.Or;
import dev.fixpoint.facts.Nulls;
import dev.fixpoint.interop.sql.spelling.Feature;
import dev.fixpoint.interop.sql.spelling.TypeFamilies;
import dev.fixpoint.interop.sql.syntax.Ending;
import dev.fixpoint.interop.sql.syntax.Precedence;
import dev.fixpoint.interop.sql.syntax.Sql;
import dev.fixpoint.interop.sql.syntax.Sql.Content;
import dev.fixpoint.interop.sql.syntax.SqlQuery;
import dev.fixpoint.interop.sql.syntax.Text;
import dev.fixpoint.plan.JoinPlan;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Subquery;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Subqueries: those of the plan, and those that stand for the joins that SQL has no words for. */
final class SubqueryWriter {
  /** From this length on, rows that are searched twice become a CTE. */
  private static final int LONG_QUERY = 300;

  private final QueryWriter writer;

  SubqueryWriter(QueryWriter writer) {
    this.writer = writer;
  }

  /**
   * A subquery of the plan.
   *
   * @param nullIsFalse whether its place does not tell NULL from false
   */
  Sql expression(Subquery subquery, Block scope, boolean nullIsFalse) {
    LogicalPlan plan = subquery.plan();
    if (subquery.kind() == Subquery.Kind.IN) {
      Expression test = And.of(subquery.operands().zipWith(plan.output(), Expressions::equal));
      return new Search(plan, subquery.isCorrelated(), scope, Demand.of(plan.outputSet()))
          .any(Array.empty(), test, nullIsFalse);
    }
    if (subquery.isCorrelated()) {
      scope.qualify();
    }
    Block outer = subquery.isCorrelated() ? scope : null;
    if (subquery.kind() == Subquery.Kind.SCALAR) {
      return enclosed("", writer.query(plan, outer), plan);
    }
    Block rows = writer.write(plan, Demand.of(ColumnSet.EMPTY), outer);
    return enclosed("EXISTS ", rows.select(Array.empty()), plan);
  }

  /** Adds a semi, anti, mark or single join to the block of its left side. */
  void join(JoinPlan join, Block left, Demand demand, Demand ofRight) {
    boolean isLateral = join.right().outerReferences().intersects(join.left().outputSet());
    Search search = new Search(join.right(), isLateral, left, ofRight);
    Array<Expression> conditions = join.conjuncts();
    switch (join.type()) {
      case SEMI -> left.clauses().filter(List.of(search.exists(conditions)));
      case ANTI -> left.clauses().filter(List.of(search.none(join)));
      case MARK -> {
        if (demand.columns().contains(join.markColumn())) {
          left.bind(join.markColumn(), search.any(conditions, join.markTest(), false));
        }
      }
      default -> {
        Array<Column> columns = demand.among(join.right().output());
        List<Sql> values = search.only(conditions, columns);
        columns.forEachWithIndex((column, i) -> left.bind(column, values.get(i)));
      }
    }
  }

  private static Sql enclosed(String keyword, SqlQuery query, LogicalPlan plan) {
    Sql sql =
        Sql.of(Precedence.ATOM, new Text(keyword), query.parenthesized(List.of()))
            .holding(Content.SUBQUERY);
    return plan.isDeterministic() ? sql : sql.holding(Content.VOLATILE);
  }

  /** Looks among the rows of a plan, for each row of a block. */
  private final class Search {
    private final LogicalPlan plan;
    private final boolean isCorrelated;
    private final Block asking;
    private final Demand demand;

    Search(LogicalPlan plan, boolean isCorrelated, Block asking, Demand demand) {
      this.plan = plan;
      this.isCorrelated = isCorrelated;
      this.asking = asking;
      this.demand = demand;
    }

    Sql exists(Array<Expression> conditions) {
      return exists(matches(conditions, Array.empty(), false), List.of());
    }

    /** Engines hash the rows of NOT IN, but would scan them for each row under NOT EXISTS. */
    Sql none(JoinPlan join) {
      Expression equality = notFalse(join);
      Sql notIn = equality == null ? null : in(Array.empty(), equality, " NOT IN ");
      return notIn != null
          ? notIn
          : Sql.of(Precedence.NOT, new Text("NOT "), exists(join.conjuncts()));
    }

    /** The three-valued OR of a test over the matches. */
    Sql any(Array<Expression> conditions, Expression test, boolean nullIsFalse) {
      Sql in =
          nullIsFalse || writer.dialect.has(Feature.THREE_VALUED_IN)
              ? in(conditions, test, " IN ")
              : null;
      if (in != null) {
        return in;
      }
      if (test.isTrue()) {
        return exists(conditions);
      }
      if (!test.isDeterministic()) {
        throw writer.dialect.refusal("a nondeterministic value IN a subquery");
      }
      Block rows = matches(conditions, Array.of(test), !nullIsFalse);
      Sql found =
          exists(rows, writer.conditions.inOrder(And.conjuncts(test), new ArrayList<>(), rows));
      if (nullIsFalse) {
        return found;
      }
      Sql unknown = exists(rows, List.of(writer.expressions.value(Expressions.isNull(test), rows)));
      return Sql.of(
          Precedence.ATOM,
          new Text("CASE WHEN "),
          found,
          new Text(" THEN TRUE WHEN "),
          unknown,
          new Text(" THEN NULL ELSE FALSE END"));
    }

    /** The columns of the only match, each as a scalar subquery, which fails on a second. */
    List<Sql> only(Array<Expression> conditions, Array<Column> columns) {
      if (columns.isEmpty()) {
        return List.of();
      }
      Block rows = matches(conditions, Array.empty(), columns.size() > 1);
      return columns.map(column -> enclosed("", rows.select(Array.of(column)), plan)).asJava();
    }

    /** Null unless the test compares a plain value of the asking row with one of these rows. */
    private @Nullable Sql in(Array<Expression> conditions, Expression test, String operator) {
      if (!test.is(Operator.EQUAL) || TypeFamilies.isNested(test.children().head().type())) {
        return null;
      }
      int inside = test.children().indexWhere(each -> JoinWriter.readsOnly(each, plan.outputSet()));
      if (inside < 0 || test.children().get(1 - inside).references().intersects(plan.outputSet())) {
        return null;
      }
      Expression listed = test.children().get(inside);
      Block rows =
          conditions.isEmpty() && listed instanceof Column
              ? rows(false)
              : matches(conditions, Array.of(listed), false);
      SqlQuery query = rows.select(() -> List.of(writer.expressions.value(listed, rows)));
      Sql value = writer.expressions.value(test.children().get(1 - inside), asking);
      return Sql.of(
          Precedence.COMPARISON, value.atLeast(Precedence.SUM), enclosed(operator, query, plan));
    }

    private Sql exists(Block rows, List<Sql> more) {
      List<Sql> where = rows.clauses().where;
      where.addAll(more);
      SqlQuery query = rows.select(Array.empty());
      where.subList(where.size() - more.size(), where.size()).clear();
      return enclosed("EXISTS ", query, plan);
    }

    /** An open block of the rows that pass the conditions, ready for some other expressions too. */
    private Block matches(
        Array<Expression> conditions, Array<Expression> others, boolean isRepeated) {
      Block rows = rows(isRepeated);
      if (writer.dialect.has(Feature.STRICT)
          && conditions.appendAll(others).exists(Expression::canFail)) {
        rows.fence();
      }
      rows.backTo(Block.Stage.ROWS);
      if (rows.clauses().from == null) {
        rows.nest();
      }
      BlockMerging.prepare(
          rows, conditions.appendAll(others), ColumnSet.EMPTY, BlockMerging.SUBQUERIES);
      rows.correlateWith(asking);
      rows.clauses().filter(writer.conditions.inOrder(conditions, rows.clauses().guards, rows));
      return rows;
    }

    /** Random rows become a CTE too, so that they are drawn once and not for each asking row. */
    private Block rows(boolean isRepeated) {
      if (isCorrelated) {
        asking.qualify();
      }
      Block rows = writer.write(plan, demand, isCorrelated ? asking : asking.outer());
      boolean isLong =
          isRepeated && rows.clauses().toQuery(List.of(), Ending.NONE).length() > LONG_QUERY;
      if ((isLong || !plan.isDeterministic()) && writer.ctes.canMoveToTop(plan)) {
        return writer.ctes.share(rows, plan);
      }
      if (isRepeated && !plan.isDeterministic()) {
        throw writer.dialect.refusal("a correlated, nondeterministic subquery that is read twice");
      }
      return rows;
    }
  }

  /** The equality of a condition that holds unless {@code a = b} is false; null for any other. */
  private @Nullable Expression notFalse(JoinPlan join) {
    if (!(join.condition() instanceof Or or) || !or.operands().head().is(Operator.EQUAL)) {
      return null;
    }
    Expression equality = or.operands().head();
    ColumnSet notNull = writer.facts.notNull(join.left()).union(writer.facts.notNull(join.right()));
    Array<Expression> nullTests =
        equality
            .children()
            .filter(each -> Nulls.isNullable(each, notNull))
            .map(Expressions::isNull);
    Array<Expression> rest = or.operands().tail();
    return equality.isDeterministic()
            && (rest.equals(nullTests) || rest.equals(Array.of(Expressions.isNull(equality))))
        ? equality
        : null;
  }
}
