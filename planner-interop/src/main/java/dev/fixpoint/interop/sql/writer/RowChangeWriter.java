package dev.fixpoint.interop.sql.writer;

import static java.util.Objects.requireNonNull;

import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.interop.sql.spelling.Dialect;
import dev.fixpoint.interop.sql.syntax.Fragment;
import dev.fixpoint.interop.sql.syntax.Lines;
import dev.fixpoint.interop.sql.syntax.Precedence;
import dev.fixpoint.interop.sql.syntax.Sql;
import dev.fixpoint.interop.sql.syntax.SqlQuery;
import dev.fixpoint.interop.sql.syntax.Text;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.write.Assignment;
import dev.fixpoint.write.Delete;
import dev.fixpoint.write.Merge;
import dev.fixpoint.write.MergeClause;
import dev.fixpoint.write.TableWrite;
import dev.fixpoint.write.Update;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;

/** UPDATE, DELETE and MERGE, in the syntax that the standard and most engines share. */
final class RowChangeWriter {
  private final QueryWriter writer;
  private final List<Fragment> lines = new ArrayList<>();

  private RowChangeWriter(QueryWriter writer) {
    this.writer = writer;
  }

  static SqlQuery write(TableWrite write, QueryWriter writer) {
    RowChangeWriter statement = new RowChangeWriter(writer);
    Block row =
        writer.write(
            new Relation(write.table(), write.target().row()), Demand.of(write.references()), null);
    if (write instanceof Merge merge) {
      statement.merge(merge, row);
    } else if (write instanceof Update update) {
      statement.line("UPDATE ", target(write, row, writer));
      statement.line("SET ", statement.setList(update.assignments(), row));
      statement.where(update.condition(), row);
    } else {
      statement.line("DELETE FROM ", target(write, row, writer));
      statement.where(((Delete) write).condition(), row);
    }
    return writer.ctes.around(new Lines(statement.lines));
  }

  private static Sql target(TableWrite write, Block row, QueryWriter writer) {
    return Sql.of(
        Precedence.ATOM,
        requireNonNull(row.clauses().from),
        new Text(SparkWriteClauses.options(" WITH", write.target().options(), writer.dialect)));
  }

  private void merge(Merge merge, Block row) {
    Block source = writer.write(merge.source(), Demand.of(merge.references()), null);
    source.nest();
    source.qualify();
    row.qualify();
    row.bindAll(source);
    line("MERGE INTO ", target(merge, row, writer));
    line("USING ", requireNonNull(source.clauses().from));
    line("ON ", condition(merge.condition(), row));
    for (MergeClause.When when : MergeClause.When.values()) {
      Array<MergeClause> clauses = merge.clauses(when);
      // Only a last clause may go without a condition, and a lone DELETE then checks no
      // cardinality.
      boolean loneDeleteChecks =
          when == MergeClause.When.MATCHED
              && clauses.size() == 1
              && clauses.head().action() == MergeClause.Action.DELETE
              && merge.checksCardinality();
      clauses.forEachWithIndex(
          (clause, i) -> clause(clause, i < clauses.size() - 1 || loneDeleteChecks, row));
    }
  }

  private void clause(MergeClause clause, boolean needsCondition, Block row) {
    List<Fragment> parts = new ArrayList<>();
    if (needsCondition || !clause.condition().isTrue()) {
      parts.add(new Text(" AND "));
      parts.add(condition(clause.condition(), row).atLeast(Precedence.AND));
    }
    parts.add(new Text(" THEN " + clause.action()));
    Array<Assignment> assignments = clause.assignments();
    if (clause.action() == MergeClause.Action.UPDATE) {
      parts.add(new Text(" SET "));
      parts.add(setList(assignments, row));
    } else if (clause.action() == MergeClause.Action.INSERT) {
      parts.add(new Text(" " + columnList(assignments, writer.dialect) + " VALUES "));
      parts.add(
          Sql.call(
              "", assignments.map(each -> writer.expressions.value(each.value(), row)).asJava()));
    }
    line("WHEN " + clause.when().sql(), Sql.of(Precedence.ATOM, parts.toArray(Fragment[]::new)));
  }

  static String columnList(Array<Assignment> assignments, Dialect dialect) {
    if (assignments.isEmpty()) {
      throw dialect.refusal("an INSERT that gives no column a value");
    }
    return assignments.map(each -> dialect.quote(each.column().name())).mkString("(", ", ", ")");
  }

  private Sql setList(Array<Assignment> assignments, Block row) {
    if (assignments.isEmpty()) {
      throw writer.dialect.refusal("an UPDATE that assigns no column");
    }
    return Sql.list(
        assignments
            .map(
                each ->
                    Sql.of(
                        Precedence.ATOM,
                        new Text(writer.dialect.quote(each.column().name()) + " = "),
                        writer.expressions.value(each.value(), row).atLeast(Precedence.SUM)))
            .asJava());
  }

  private void where(Expression condition, Block row) {
    if (!condition.isTrue()) {
      line("WHERE ", condition(condition, row));
    }
  }

  private Sql condition(Expression condition, Block row) {
    return Sql.connected(
        Precedence.AND,
        writer.conditions.inOrder(
            condition.isTrue() ? Array.of(condition) : And.conjuncts(condition),
            new ArrayList<>(),
            row));
  }

  private void line(String keywords, Fragment rest) {
    lines.add(Sql.of(Precedence.ATOM, new Text(keywords), rest));
  }
}
