package dev.fixpoint.testkit.compare;

import static dev.fixpoint.testkit.QueryAssert.assertQuery;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.fixpoint.compare.QueryComparer;
import dev.fixpoint.compare.QueryVerdict;
import dev.fixpoint.compare.proof.QueryProver;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.sql.Catalogs;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.sql.Session;
import dev.fixpoint.testkit.QueryAssert;
import io.vavr.collection.Array;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/**
 * Each file under {@code resources/compare} has pairs of one verdict, with a comment as their
 * title.
 */
class QueryPairsTest {
  private static final Path FOLDER = Path.of("src/test/resources/compare");
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private final String schema;
  private final Planner planner;

  QueryPairsTest() throws IOException {
    schema = Files.readString(FOLDER.resolve("schema.sql"));
    planner = Planner.builder().catalog(Catalogs.fromDdl(schema)).build();
  }

  @TestFactory
  Iterable<DynamicTest> proves() throws IOException {
    return pairs(
        "equivalent.sql",
        (first, second) -> {
          assertQuery(planner, first).within(PATIENCE).isEquivalentTo(second);
          assertQuery(planner, second).within(PATIENCE).isEquivalentTo(first);
        });
  }

  @TestFactory
  Iterable<DynamicTest> refutesWithAWitnessThatRuns() throws IOException {
    return pairs(
        "different.sql",
        (first, second) -> {
          QueryVerdict verdict =
              QueryComparer.of(planner).withTimeLimit(PATIENCE).compare(first, second);
          assertThat(verdict).isInstanceOf(QueryVerdict.Different.class);
          QueryVerdict.Different different = (QueryVerdict.Different) verdict;
          Session session = Planner.builder().build().newSession();
          different.witness().prepend(schema).forEach(session::execute);
          Array<Array<String>> results =
              Array.of(first, second)
                  .map(sql -> session.execute(sql).single().rows().map(String::valueOf))
                  .map(rows -> different.onlyInOrder() ? rows : rows.sorted());
          assertThat(results.head()).as(verdict.toString()).isNotEqualTo(results.last());
        });
  }

  /** The comparer stops at an early witness, so the prover is asked by itself. */
  @TestFactory
  Iterable<DynamicTest> provesNoPairThatDiffers() throws IOException {
    return pairs(
        "different.sql",
        (first, second) ->
            assertThat(
                    QueryProver.prove(
                            planner.analyze(first).plan(), planner.analyze(second).plan(), PATIENCE)
                        .reach())
                .isNotEqualTo(QueryProver.Reach.SAME_RESULTS));
  }

  @TestFactory
  Iterable<DynamicTest> saysWhatItTried() throws IOException {
    return pairs(
        "undecided.sql",
        (first, second) ->
            assertThat(
                    QueryComparer.of(planner)
                        .withTimeLimit(Duration.ofMillis(600))
                        .compare(first, second)
                        .toString())
                .startsWith("Undecided")
                .contains("No proof: ", "No witness: "));
  }

  @Test
  void aWitnessIsSmallAndHasItsParents() {
    assertThat(
            QueryComparer.of(planner)
                .withTimeLimit(PATIENCE)
                .compare("SELECT id FROM fan WHERE age > 40", "SELECT id FROM fan WHERE age >= 40")
                .toString())
        .matches(
            """
            Different after:
              INSERT INTO club \\(id, code\\) VALUES \\(-?\\d+, '\\w*'\\);
              INSERT INTO fan \\(id, club, age, tier\\) VALUES \\(1, -?\\d+, 40, '(gold|iron)'\\);
            The first gives: none
            The second gives:
              \\(1\\)
            """);
  }

  @Test
  void anAssertionFailsWithTheVerdict() {
    QueryAssert query = assertQuery(planner, "SELECT city FROM team").within(PATIENCE);

    assertThatThrownBy(() -> query.isEquivalentTo("SELECT DISTINCT city FROM team"))
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("INSERT INTO team");
    assertThatThrownBy(() -> query.hasNoKnownDifferenceFrom("SELECT name FROM team"))
        .hasMessageContaining("Different");
    assertThatThrownBy(() -> query.differsFrom("SELECT city FROM team WHERE id = id"))
        .hasMessageContaining("Equivalent");
    query
        .differsFrom("SELECT name FROM team")
        .hasNoKnownDifferenceFrom("SELECT t.city FROM team t");
  }

  @Test
  void refusesWhatIsNoValidQuery() {
    QueryComparer comparer = QueryComparer.of(planner);

    assertThatThrownBy(() -> comparer.compare("SELECT nme FROM team", "SELECT 1"))
        .isInstanceOf(SqlException.class)
        .hasMessageContaining("UNRESOLVED_COLUMN");
    assertThatThrownBy(() -> comparer.compare("DELETE FROM team", "SELECT 1"))
        .isInstanceOf(SqlException.class)
        .hasMessageContaining("only queries");
    assertThatThrownBy(() -> comparer.withTimeLimit(Duration.ZERO))
        .isInstanceOf(IllegalArgumentException.class);
  }

  private static Iterable<DynamicTest> pairs(String file, BiConsumer<String, String> check)
      throws IOException {
    return Array.of(Files.readString(FOLDER.resolve(file)).split(";\n"))
        .grouped(2)
        .map(
            pair ->
                dynamicTest(
                    pair.head().lines().findFirst().orElseThrow(),
                    () -> check.accept(pair.head(), pair.last())))
        .toList();
  }
}
