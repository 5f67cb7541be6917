package dev.fixpoint.interop.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.Session;
import io.vavr.collection.Array;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/**
 * The manual's table of functions lists just those that are written in some case that {@link
 * EngineContract} runs on the engine. {@code -Dfixpoint.rewrite=true} updates it.
 */
final class FunctionTableTest {
  private static final Path PAGE = Path.of("../docs/sql.md");
  private static final String HEADING = "| Dialects | Functions |\n| --- | --- |\n";
  private static final Pattern CALL = Pattern.compile("\\b([a-z_][a-z_0-9]*)\\(");

  private final Session session = Fixture.session();

  @Test
  void theManualListsWhatEachDialectTakes() throws IOException {
    List<String> queries = new ArrayList<>(Resources.cases("queries.txt"));
    Resources.cases("expressions.txt").forEach(each -> queries.add("SELECT " + each + " FROM v"));
    Set<String> duckDb = new TreeSet<>();
    Set<String> postgres = new TreeSet<>();
    for (String query : queries) {
      LogicalPlan plan = session.execute(query).head().analyzed();
      if (SqlDialect.duckdb().canWrite(plan)) {
        duckDb.addAll(functionsIn(query));
      }
      if (SqlDialect.postgres().canWrite(plan)) {
        postgres.addAll(functionsIn(query));
      }
    }
    String table =
        HEADING
            + row("both", Array.ofAll(duckDb).retainAll(postgres))
            + row("only `duckdb`", Array.ofAll(duckDb).removeAll(postgres))
            + row("only `postgres`", Array.ofAll(postgres).removeAll(duckDb));

    String page = Files.readString(PAGE);
    int start = page.indexOf(HEADING);
    int end = page.indexOf("\n\n", start) + 1;
    if (Boolean.getBoolean("fixpoint.rewrite")) {
      Files.writeString(PAGE, page.substring(0, start) + table + page.substring(end));
    } else {
      assertThat(page.substring(start, end)).isEqualTo(table);
    }
  }

  private List<String> functionsIn(String query) {
    return CALL.matcher(query)
        .results()
        .map(call -> call.group(1))
        .filter(name -> session.planner().functions().lookup(name).isDefined())
        .toList();
  }

  private static String row(String dialects, Array<String> names) {
    return names.isEmpty() ? "" : names.mkString("| " + dialects + " | `", "`, `", "` |\n");
  }
}
