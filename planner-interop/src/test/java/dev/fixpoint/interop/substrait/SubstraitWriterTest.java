package dev.fixpoint.interop.substrait;

import static dev.fixpoint.type.DataTypes.STRING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fixpoint.catalog.TableName;
import dev.fixpoint.function.ScalarFunction;
import dev.fixpoint.interop.TestDatabase;
import dev.fixpoint.interop.jdbc.JdbcCatalog;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.sql.Session;
import io.substrait.proto.Plan;
import io.substrait.proto.ReadRel;
import io.substrait.type.StringTypeVisitor;
import io.substrait.type.TypeCreator;
import io.vavr.collection.Array;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SubstraitWriterTest {
  private final Session session = Samples.session();
  private final SubstraitWriter writer = SubstraitWriter.of(session.planner());

  private Plan write(String sql) {
    return writer.write(session.execute(sql).last().optimized());
  }

  private static String textOf(Object message) {
    return message.toString().replaceAll("\\s+", " ");
  }

  private static Array<String> functionsOf(Plan plan) {
    return Array.ofAll(plan.getExtensionsList()).map(each -> each.getExtensionFunction().getName());
  }

  /** Isthmus has no operator for these, or not with Spark's meaning, so they are not run. */
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      textBlock =
          """
          stddev(i), var_pop(d), corr(d, m)       ; std_dev:req_fp64 variance:req_fp64 corr:fp64_fp64
          any_value(s, true)                      ; any_value:any
          approx_count_distinct(s)                ; approx_count_distinct:any
          isnan(d)                                ; is_nan:fp64 is_true:bool
          ~i, l ^ 1, i >> 1, l << 65, i >>> 2     ; bitwise_not:i32 bitwise_xor:i64_i64 shift_right:i32_i32 shift_left:i64_i32 shift_right_unsigned:i32_i32
          acos(d), cosh(d), radians(d), asinh(d)  ; acos:fp64 cosh:fp64 radians:fp64 asinh:fp64
          reverse(s), repeat(s, 2), bit_length(s) ; reverse:str repeat:str_i64 bit_length:str
          dayofweek(born), weekofyear(born)       ; extract:req_req_date
          weekday(born), dayofyear(born)          ; extract:req_req_date add:i64_i64
          datediff(born, DATE '2020-01-01')       ; extract:req_date subtract:i64_i64 divide:i64_i64
          born - i, add_months(born, i)           ; multiply:i32_iday subtract:pts_iday multiply:i32_iyear add:date_iyear
          hour(born + INTERVAL 5 HOURS)           ; assume_timezone:pts_str local_timestamp:ptstz_str add:pts_iday extract:req_pts
          max(CAST(born AS TIMESTAMP))            ; assume_timezone:pts_str max:ptstz
          size(array(i, 1))                       ; cardinality:list
          """)
  void callsWhatTheStandardDeclares(String items, String signatures) throws IOException {
    Plan plan = writer.write(session.execute("SELECT " + items + " FROM t").last().analyzed());

    Declarations.check(plan);
    assertThat(Isthmus.read(plan).getRoots()).hasSize(1);
    assertThat(functionsOf(plan).asJava()).containsExactlyInAnyOrder(signatures.split(" "));
  }

  @Test
  void asksForErrorsWhereSparkRaisesThem() {
    assertThat(textOf(write("SELECT i + 1 FROM t")))
        .contains("name: \"overflow\" preference: \"ERROR\"");
    assertThat(textOf(write("SELECT sum(m) FROM t")))
        .contains("name: \"overflow\" preference: \"ERROR\"");
    assertThat(textOf(write("SELECT d / i FROM t")))
        .contains("name: \"on_division_by_zero\" preference: \"ERROR\"");
    assertThat(textOf(write("SELECT CAST(l AS INT) FROM t")))
        .contains("THROW_EXCEPTION")
        .doesNotContain("RETURN_NULL");
    assertThat(textOf(write("SELECT TRY_CAST(l AS INT) FROM t"))).contains("RETURN_NULL");
  }

  @Test
  void givesSparksTypesAndNames() throws IOException {
    io.substrait.plan.Plan.Root root =
        Isthmus.read(
                write(
                    "SELECT count(*) AS n, sum(m) AS n, avg(m) AS `a b`, avg(i) r, max(m / m) q, length(min(s)) len FROM t"))
            .getRoots()
            .get(0);

    assertThat(root.getNames()).containsExactly("n", "n", "a b", "r", "q", "len");
    assertThat(root.getInput().getRecordType().fields())
        .map(type -> type.accept(new StringTypeVisitor()))
        .containsExactly(
            "i64?", "decimal<17,2>?", "decimal<11,6>?", "fp64?", "decimal<17,10>?", "i32?");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      textBlock =
          """
          -3Y                                        ; i8: -3
          X'00FF'                                    ; binary: \\"\\000\\377\\"
          -2.56                                      ; value: \\"\\000\\377\\377\\377\\377\\377\\377\\377\\377\\377\\377\\377\\377\\377\\377\\377\\" precision: 3 scale: 2
          DATE '1969-12-30'                          ; date: -2
          TIME '00:00:01.5'                          ; precision_time { precision: 6 value: 1500000 }
          TIMESTAMP '1970-01-01 01:00:00+01:00'      ; precision_timestamp_tz { precision: 6 }
          TIMESTAMP_NTZ '1969-12-31 23:59:59.999999' ; precision_timestamp { precision: 6 value: -1 }
          INTERVAL '-1-2' YEAR TO MONTH              ; years: -1 months: -2
          INTERVAL '1 00:01:00.25' DAY TO SECOND     ; days: 1 seconds: 60 precision: 6 subseconds: 250000
          array(1, NULL)                             ; list { values { i32: 1 nullable: true } values { null {
          CAST(array() AS ARRAY<DATE>)               ; empty_list { type { date {
          map('k', 2)                                ; key { string: \\"k\\" } value { i32: 2 nullable: true }
          """)
  void encodesConstants(String constant, String encoded) {
    assertThat(textOf(write("SELECT " + constant))).contains(encoded.replace("\\\"", "\""));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      textBlock =
          """
          SELECT rand()                                           ; the function `rand`
          SELECT current_date()                                   ; the function `current_date`
          SELECT s RLIKE 'a+' FROM t                              ; the function `rlike`
          SELECT bround(d) FROM t                                 ; the function `bround`
          SELECT d % 2 FROM t                                     ; `%` on (double, double)
          SELECT reverse(array(i)) FROM t                         ; `reverse` on (array<int>)
          SELECT array(i) = array(id) FROM t                      ; `=` on (array<int>, array<int>)
          SELECT id FROM t ORDER BY struct(i, s)                  ; comparing values of the type struct
          SELECT lpad(s, 3, s) FROM t                             ; `lpad` on (string, int, string)
          SELECT s LIKE s FROM t                                  ; a pattern that is not a constant
          SELECT s LIKE '_!%' ESCAPE '!' FROM t                   ; an escape character
          SELECT s LIKE r'_\\%' FROM t                            ; an escape character
          SELECT CAST(d AS STRING) FROM t                         ; a cast from double to string
          SELECT TRY_CAST(s AS INT) FROM t                        ; TRY_CAST from string to int
          SELECT make_interval(1)                                 ; the type interval
          SELECT collect_list(i) FROM t                           ; the aggregate function `collect_list`
          SELECT first(i) FROM t                                  ; the aggregate function `first`
          SELECT count(DISTINCT i, l) FROM t                      ; `count` on (int, bigint)
          SELECT min(s) FROM t GROUP BY ROLLUP (i)                ; `min` on (string)
          SELECT min(s) OVER (ORDER BY id) FROM t                 ; `min` on (string)
          SELECT lag(i) IGNORE NULLS OVER (ORDER BY id) FROM t    ; IGNORE NULLS
          SELECT last(i, true) OVER (ORDER BY id) FROM t          ; IGNORE NULLS
          SELECT sum(i) OVER (ORDER BY d RANGE 1 PRECEDING) FROM t ; a RANGE offset
          SELECT explode(array(i, id)) FROM t                     ; the generator explode
          WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r WHERE n < 3) SELECT * FROM r ; a recursive CTE
          """)
  void refusesByName(String sql, String construct) {
    assertThatThrownBy(() -> write(sql))
        .hasMessageContainingAll("UNSUPPORTED_FEATURE", construct, "in Substrait");
  }

  @Test
  void aFunctionOfTheEngineIsNotTakenForTheBuiltInOneThatItHides() {
    Planner planner =
        Planner.builder()
            .catalog(session.catalog())
            .function(
                ScalarFunction.named("upper").overload(STRING, STRING, (String text) -> text + "!"))
            .build();
    LogicalPlan plan = planner.analyze("SELECT upper(lower(s)) FROM t").plan();

    assertThatThrownBy(() -> SubstraitWriter.of(planner).write(plan))
        .hasMessageContaining("the engine's own function `upper`");
    Plan written =
        SubstraitWriter.of(planner)
            .withFunction("UPPER", "extension:acme:text", "shout")
            .write(plan);
    assertThat(functionsOf(written).asJava()).containsExactly("lower:str", "shout:str");
    assertThat(written.getExtensionUrns(1).getUrn()).isEqualTo("extension:acme:text");
  }

  @Test
  void namesTheFieldsWithinColumnsDepthFirst() throws IOException {
    session.execute("CREATE TABLE n (r STRUCT<x: INT, y: ARRAY<STRUCT<z: DATE>>>, last INT)");
    io.substrait.plan.Plan.Root root =
        Isthmus.read(write("SELECT r, r.x, last FROM n")).getRoots().get(0);

    assertThat(root.getNames()).containsExactly("r", "x", "y", "z", "x", "last");
    assertThat(root.getInput().getRecordType().fields().get(1)).isEqualTo(TypeCreator.NULLABLE.I32);
    assertThat(textOf(write("SELECT struct(last) FROM n")))
        .contains("nested { struct { fields { selection {");
  }

  @Test
  void namesTablesWithoutTheirDefaultPartsOrAsTheCallerSays() {
    session.execute("CREATE DATABASE shop; CREATE TABLE shop.item (a INT)");
    LogicalPlan plan = session.execute("TABLE shop.item").last().optimized();

    assertThat(readOf(write("TABLE u")).getNamedTable().getNamesList()).containsExactly("u");
    assertThat(readOf(writer.write(plan)).getNamedTable().getNamesList())
        .containsExactly("shop", "item");
    assertThat(
            readOf(writer.withTableNames(TableName::parts).write(plan))
                .getNamedTable()
                .getNamesList())
        .containsExactly("spark_catalog", "shop", "item");
  }

  private static ReadRel readOf(Plan plan) {
    return plan.getRelations(0).getRoot().getInput().getRead();
  }

  @Test
  void aColumnOfALackingTypeKeepsItsPlaceButIsNotRead() throws SQLException {
    try (Connection duckDb = TestDatabase.DUCKDB.open()) {
      TestDatabase.execute(duckDb, "CREATE TABLE t (u UUID, a INT)");
      Planner planner = Planner.builder().catalog(JdbcCatalog.of(duckDb)).build();
      ReadRel read =
          readOf(SubstraitWriter.of(planner).write(planner.analyze("SELECT a FROM t").plan()));

      assertThat(read.getBaseSchema().getNamesList()).containsExactly("u", "a");
      assertThat(read.getCommon().getEmit().getOutputMappingList()).containsExactly(1);
    }
  }

  @Test
  void aCteWhoseCopiesCouldDifferIsShared() {
    Plan plan =
        write(
            "WITH some AS (SELECT id FROM t LIMIT 2) SELECT * FROM some a JOIN some b USING (id)");

    assertThat(plan.getRelationsList()).hasSize(2);
    assertThat(plan.getRelations(0).getRel().hasFetch()).isTrue();
    assertThat(textOf(plan.getRelations(1)).split("(input|left|right) \\{ reference \\{", -1))
        .hasSize(3);
    assertThat(textOf(plan.getRelations(1))).doesNotContain("named_table");
  }

  @Test
  void ctesThatDoubleAtEachStepStaySmall() {
    String steps =
        Array.range(0, 40)
            .map(
                i ->
                    ", c%d AS (SELECT a.id FROM c%d a, c%d b WHERE a.id < b.id)"
                        .formatted(i + 1, i, i))
            .mkString();

    assertThat(write("WITH c0 AS (SELECT id FROM t)" + steps + " TABLE c40").getSerializedSize())
        .isLessThan(1 << 20);
  }

  @Test
  void anExpressionThatDoublesAtEachLevelMeetsALimit() {
    String nested = "substr(".repeat(40) + "s" + ", i, 2)".repeat(40);

    assertThatThrownBy(() -> write("SELECT " + nested + " FROM t"))
        .hasMessageContaining("LIMIT_EXCEEDED");
  }

  @Test
  void theHighestPlanCanBeSerializedAndAHigherOneIsRefused() {
    Function<Integer, String> sum = terms -> "SELECT i" + " + i".repeat(terms) + " FROM t";

    assertThat(write(sum.apply(SubstraitWriter.MAX_HEIGHT - 5)).toByteArray()).isNotEmpty();
    assertThatThrownBy(() -> write(sum.apply(SubstraitWriter.MAX_HEIGHT)))
        .hasMessageContaining("LIMIT_EXCEEDED");
    assertThat(functionsOf(write("SELECT id FROM t WHERE i > l" + " OR i * 2 > id".repeat(5_000))))
        .isNotEmpty();
  }
}
