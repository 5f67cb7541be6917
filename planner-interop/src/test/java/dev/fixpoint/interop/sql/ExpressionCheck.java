package dev.fixpoint.interop.sql;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.sql.Session;
import dev.fixpoint.tree.Trait;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Computes an expression for each row of {@code v}, in the interpreter and in an engine. */
final class ExpressionCheck {
  private static final int BATCH = 20;

  /** How many of the rows on which the interpreter fails are tried on the engine. */
  private final int failingRowsTried;

  private final Session session;
  private final Engine engine;
  private final String query;
  private final Map<String, List<String>> expected = new LinkedHashMap<>();
  private final List<String> failing = new ArrayList<>();
  private final Set<String> gaps = new TreeSet<>();
  private final List<String> wrong = new ArrayList<>();

  ExpressionCheck(Session session, Engine engine, String expression, int failingRowsTried) {
    this.failingRowsTried = failingRowsTried;
    this.session = session;
    this.engine = engine;
    this.query = "SELECT id, " + expression + " AS result FROM v";
  }

  /**
   * The expressions that need a check of their own. The others pass in few queries, which is
   * quicker.
   */
  static List<String> notPassingTogether(Session session, Engine engine, List<String> expressions) {
    Set<String> passed = new HashSet<>();
    for (Array<String> batch :
        Array.ofAll(expressions)
            .filter(each -> hasAllValues(session, engine, each))
            .grouped(BATCH)) {
      LogicalPlan plan =
          session
              .execute(
                  batch
                      .zipWithIndex((each, i) -> each + " AS r" + i)
                      .mkString("SELECT id, ", ", ", " FROM v"))
              .head()
              .analyzed();
      TextRows rows = TextRows.of(plan);
      try {
        if (rows.sameInAnyOrder(
            engine.run(plan).rows(), session.planner().run(plan).map(rows::text).asJava())) {
          batch.forEach(passed::add);
        }
      } catch (Engine.Failure ofSome) {
        // Their own checks find out which.
      }
    }
    return expressions.stream().filter(each -> !passed.contains(each)).toList();
  }

  private static boolean hasAllValues(Session session, Engine engine, String expression) {
    LogicalPlan plan =
        session.execute("SELECT " + expression + " AS result FROM v").head().analyzed();
    try {
      return !engine.dialect().write(plan).isEmpty()
          && session.planner().run(plan).size() == Fixture.ROWS;
    } catch (SqlException refusedOrFailed) {
      return false;
    }
  }

  /** Where the engine falls short without being wrong: it is refused, fails, or fails to fail. */
  Set<String> gaps() {
    return gaps;
  }

  /** The rows for which the engine gives another value. */
  List<String> wrong() {
    return wrong;
  }

  LogicalPlan plan() {
    return session.execute(query).head().analyzed();
  }

  ExpressionCheck run() {
    LogicalPlan plan = plan();
    try {
      engine.dialect().write(plan);
    } catch (SqlException e) {
      if (!e.errorClass().equals("UNSUPPORTED_FEATURE")) {
        throw e;
      }
      gaps.add("refused");
      return this;
    }
    interpret(plan, IntStream.range(0, Fixture.ROWS).mapToObj(Integer::toString).toList());
    compare(plan, List.copyOf(expected.keySet()));
    for (String id : failing.subList(0, Math.min(failing.size(), failingRowsTried))) {
      try {
        engine.run(only(plan, List.of(id)));
        gaps.add("lacks an error");
      } catch (Engine.Failure agreed) {
        // Both fail.
      }
    }
    return this;
  }

  private void interpret(LogicalPlan plan, List<String> ids) {
    try {
      for (List<Object> row : session.planner().run(only(plan, ids))) {
        expected.put(row.get(0).toString(), TextRows.of(plan).text(row));
      }
    } catch (SqlException e) {
      if (ids.size() == 1) {
        failing.add(ids.get(0));
      } else {
        ids.forEach(id -> interpret(plan, List.of(id)));
      }
    }
  }

  private void compare(LogicalPlan plan, List<String> ids) {
    try {
      List<List<String>> rows = ids.isEmpty() ? List.of() : engine.run(only(plan, ids)).rows();
      if (rows.size() != ids.size()) {
        wrong.add(rows.size() + " rows");
      }
      for (List<String> row : rows) {
        if (!TextRows.of(plan).sameRow(row, expected.get(row.get(0)))) {
          wrong.add(
              inputs(plan, row.get(0))
                  + " gives "
                  + row.get(1)
                  + ", not "
                  + expected.get(row.get(0)).get(1));
        }
      }
    } catch (Engine.Failure failure) {
      if (plan.contains(Trait.WINDOW)) {
        // Fewer rows would make other frames.
        gaps.add("fails");
      } else if (ids.size() > 1) {
        compare(plan, ids.subList(0, ids.size() / 2));
        compare(plan, ids.subList(ids.size() / 2, ids.size()));
      } else if (gaps.stream().noneMatch(gap -> gap.startsWith("fails"))) {
        gaps.add("fails for " + inputs(plan, ids.get(0)));
      }
    }
  }

  private String inputs(LogicalPlan plan, String id) {
    Relation table = plan.collect(Relation.class).head();
    List<Object> row = Array.<List<Object>>ofAll(table.table().rows()).get(Integer.parseInt(id));
    Set<String> words = Set.copyOf(List.of(query.split("\\W+")));
    return table
        .output()
        .zipWithIndex(
            (column, i) ->
                i > 0 && words.contains(column.name())
                    ? column.name() + " = " + new Literal(row.get(i), column.type())
                    : "")
        .reject(String::isEmpty)
        .mkString(", ")
        .replace("\n", "\\n");
  }

  /** The plan over some rows of its table. */
  private static LogicalPlan only(LogicalPlan plan, List<String> ids) {
    Array<Literal> wanted = Array.ofAll(ids).map(id -> Literal.of(Integer.parseInt(id)));
    return ids.size() == Fixture.ROWS
        ? plan
        : plan.transformUp(
            node ->
                node instanceof Relation
                    ? new Filter(Expressions.in(node.output().head(), wanted), node)
                    : node);
  }
}
