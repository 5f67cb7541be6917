package dev.fixpoint.interop.sql;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.compare.rows.PlanTables;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.sql.Query;
import dev.fixpoint.sql.Session;
import io.vavr.collection.Array;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * Runs outside suites on an engine that does not speak their dialect: Fixpoint runs the set-up, and
 * the engine gets a copy of each table.
 */
final class SuiteRun {
  private final Engine engine;
  private final Function<Query, LogicalPlan> phase;
  final List<String> wrong = new ArrayList<>();
  int passed;
  int refused;
  int rejected;

  SuiteRun(Engine engine, Function<Query, LogicalPlan> phase) {
    this.engine = engine;
    this.phase = phase;
  }

  void run(Path suite) throws IOException {
    Session session = Planner.builder().build().newSession();
    Set<Table> loaded = Collections.newSetFromMap(new IdentityHashMap<>());
    ObjectMapper json = new ObjectMapper();
    for (String line : Files.readAllLines(suite)) {
      JsonNode statement = json.readTree(line);
      try {
        Array<Query> queries = session.execute(statement.get("sql").asText());
        if (statement.has("rows")) {
          LogicalPlan plan = phase.apply(queries.head());
          List<List<String>> recorded =
              json.readerForListOf(List.class).readValue(statement.get("rows"));
          check(plan, recorded, statement.path("ordered").asBoolean(), loaded, session);
        }
      } catch (SqlException notPlanned) {
        // The suites also hold statements that must fail, and some that Fixpoint lacks.
      }
    }
  }

  private void check(
      LogicalPlan plan,
      List<List<String>> recorded,
      boolean isOrdered,
      Set<Table> loaded,
      Session session) {
    TextRows rows = TextRows.of(plan);
    if (!rows.sameInAnyOrder(session.planner().run(plan).map(rows::text).asJava(), recorded)) {
      return;
    }
    try {
      String sql = engine.dialect().write(plan);
      for (Table table : PlanTables.of(plan).reject(loaded::contains)) {
        engine.load(table);
        loaded.add(table);
      }
      List<List<String>> given = engine.run(plan).rows();
      if (isOrdered ? rows.sameInOrder(given, recorded) : rows.sameInAnyOrder(given, recorded)) {
        passed++;
      } else {
        wrong.add(sql + "\ngives " + given + "\n  not " + recorded);
      }
    } catch (SqlException e) {
      if (!e.errorClass().equals("UNSUPPORTED_FEATURE")) {
        throw new AssertionError(plan.explain(), e);
      }
      refused++;
    } catch (Engine.Failure e) {
      rejected++;
    }
  }

  @Override
  public String toString() {
    return passed
        + " pass, "
        + refused
        + " refused, "
        + rejected
        + " fail in the engine, "
        + wrong.size()
        + " wrong";
  }
}
