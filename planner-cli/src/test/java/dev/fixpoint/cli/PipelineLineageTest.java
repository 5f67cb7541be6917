package dev.fixpoint.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.openlineage.client.OpenLineage;
import io.openlineage.client.OpenLineageClientUtils;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The lineage of writes, and the graph of a script. */
class PipelineLineageTest {
  private static final String TABLES =
      """
      CREATE TABLE src (a INT, b INT, s STRUCT<f: INT, g: INT>);
      CREATE TABLE other (x INT, y INT);
      CREATE TABLE stage (k INT, v INT);
      CREATE TABLE dst (k INT, v INT DEFAULT 0) USING delta;
      """;

  private static Cli lineage(String script, String... options) {
    List<String> arguments = new ArrayList<>(List.of("lineage", "-e", TABLES + script));
    arguments.addAll(List.of(options));
    Cli ran = Cli.run(arguments.toArray(String[]::new));
    assertThat(ran.status()).as(ran.out() + ran.err()).isZero();
    return new Cli(0, ran.out().replace("spark_catalog.default.", ""), ran.err());
  }

  private static String describe(JsonValue columns, String field) {
    return columns.items().stream()
        .filter(column -> column.fields().contains(field))
        .map(column -> column.get("name").text() + "=" + column.get(field).strings())
        .collect(Collectors.joining(" "));
  }

  private static String firstSources(String script, String dataset) {
    return lineage(script, "--graph", "--format=json").lastAnswer().get("datasets").items().stream()
        .filter(each -> each.get("name").text().equals(dataset))
        .map(each -> describe(each.get("columns"), "firstSources"))
        .findFirst()
        .orElseThrow();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          INSERT INTO dst SELECT b, s.f FROM src WHERE a > 0                  | dst | k=[src.b] v=[src.s]        | [src]
          INSERT INTO dst (k) SELECT count(*) FROM src                        | dst | k=[] v=[]                  | [src]
          INSERT INTO dst BY NAME SELECT a AS v, b AS k FROM src              | dst | k=[src.b] v=[src.a]        | [src]
          CREATE TABLE made AS SELECT a + x AS n FROM src, other              | made | n=[other.x, src.a]        | [other, src]
          UPDATE dst SET v = v + (SELECT max(x) FROM other) WHERE k = 1       | dst | v=[dst.v, other.x]         | [dst, other]
          DELETE FROM dst WHERE k IN (SELECT a FROM src)                      | dst | ''                         | [dst, src]
          MERGE INTO dst USING src ON k = a WHEN MATCHED THEN UPDATE SET v = b WHEN NOT MATCHED THEN INSERT (k, v) VALUES (a, s.g) | dst | k=[src.a] v=[src.b, src.s] | [dst, src]
          """)
  void aWriteHasItsTargetItsSourcesAndItsTables(
      String sql, String target, String sources, String tables) {
    JsonValue answer = lineage(sql, "--format=json").lastAnswer();
    assertThat(answer.get("writes").text()).isEqualTo(target);
    assertThat(describe(answer.get("columns"), "sources")).isEqualTo(sources);
    assertThat(answer.get("tables").strings()).hasToString(tables);
  }

  @Test
  void aViewHasTheSourcesOfItsColumnsWithTheirFields() {
    JsonValue answer =
        lineage("CREATE VIEW v (n) AS SELECT s.f FROM src", "--format=json").lastAnswer();
    assertThat(answer.fields()).doesNotContain("writes");
    assertThat(answer.get("view").text()).isEqualTo("v");
    assertThat(describe(answer.get("columns"), "sourceFields")).isEqualTo("n=[src.s.f]");
  }

  @Test
  void severalInsertsFromOneFromEachHaveATarget() {
    String sql = "FROM src INSERT INTO dst SELECT a, b INSERT INTO stage SELECT b, 1";
    JsonValue targets = lineage(sql, "--format=json").lastAnswer().get("targets");
    assertThat(targets.each("writes")).containsExactly("dst", "stage");
    assertThat(describe(targets.get(1).get("columns"), "sources")).isEqualTo("k=[src.b] v=[]");
  }

  @Test
  void aStagingTablePassesOnOnlyWhatItHoldsAtTheTime() {
    String script =
        """
        INSERT INTO stage SELECT a, b FROM src;
        CREATE TABLE early AS TABLE stage;
        INSERT OVERWRITE stage TABLE other;
        CREATE TABLE late AS TABLE stage;
        INSERT INTO stage SELECT a, a FROM src;
        INSERT INTO dst TABLE stage
        """;
    assertThat(firstSources(script, "early")).isEqualTo("k=[src.a] v=[src.b]");
    assertThat(firstSources(script, "late")).isEqualTo("k=[other.x] v=[other.y]");
    assertThat(firstSources(script, "dst")).isEqualTo("k=[other.x, src.a] v=[other.y, src.a]");
  }

  @Test
  void aDiagramKeepsNamesAsText() {
    String sql = "CREATE TABLE t USING delta AS SELECT a AS `\"]<b>` FROM src WHERE b > 0";
    assertThat(lineage(sql, "--format=dot").out())
        .contains("rankdir=LR", "[label=\"\\\"]<b>\"]", "[style=dashed]");
    assertThat(lineage(sql, "--format=mermaid").out()).contains("#34;]#60;b#62;", " -.-> ");
  }

  @Test
  void openLineageReadsTheEventBackWhole() throws IOException {
    String sql =
        "INSERT INTO dst SELECT a, sum(if(b > 0, y, 0)) FROM src JOIN other ON a = x GROUP BY a";
    String written = lineage(sql, "--format=openlineage", "--job=nightly").out();
    ObjectMapper client =
        OpenLineageClientUtils.newObjectMapper()
            .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);
    OpenLineage.JobEvent event = client.readValue(written, OpenLineage.JobEvent.class);
    OpenLineage.ColumnLineageDatasetFacet facet =
        event.getOutputs().get(0).getFacets().getColumnLineage();

    assertThat(client.readTree(client.writeValueAsString(event.getOutputs())))
        .isEqualTo(client.readTree(written).get("outputs"));
    assertThat(written).contains(event.getSchemaURL().toString());
    assertThat(event.getJob().getName()).isEqualTo("nightly");
    assertThat(event.getInputs().stream().map(OpenLineage.InputDataset::getName))
        .containsExactly("default.other", "default.src");
    assertThat(inputs(facet.getFields().getAdditionalProperties().get("v").getInputFields()))
        .containsExactly("y DIRECT AGGREGATION", "b INDIRECT CONDITIONAL");
    assertThat(inputs(facet.getDataset()))
        .containsExactly("x INDIRECT JOIN", "a INDIRECT JOIN", "a INDIRECT GROUP_BY");
  }

  private static Stream<String> inputs(List<OpenLineage.InputField> fields) {
    return fields.stream()
        .flatMap(
            field ->
                field.getTransformations().stream()
                    .map(how -> field.getField() + " " + how.getType() + " " + how.getSubtype()));
  }
}
