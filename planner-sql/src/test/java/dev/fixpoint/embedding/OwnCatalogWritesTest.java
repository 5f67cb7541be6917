package dev.fixpoint.embedding;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixpoint.analysis.Analysis;
import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.catalog.AccessControl;
import dev.fixpoint.catalog.Catalog;
import dev.fixpoint.catalog.CatalogEntry;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.diagnostic.Diagnostic;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.interpreter.Interpreter;
import dev.fixpoint.interpreter.TableChange;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.StructField;
import dev.fixpoint.write.Assignment;
import dev.fixpoint.write.Insert;
import dev.fixpoint.write.Merge;
import dev.fixpoint.write.MergeClause;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** An engine plans writes into its own catalog, through the exported API alone. */
class OwnCatalogWritesTest {
  private record Location(String path) {}

  private static final Table STOCK =
      Table.of(
              new TableName("shop", "main", "stock"),
              TableColumn.of("item", DataTypes.INT).notNull(),
              TableColumn.of("amount", DataTypes.BIGINT),
              TableColumn.of("state", DataTypes.STRING).withDefault("'new'"))
          .withHandle(new Location("/data/stock"))
          .withRows(List.of(List.of(1, 10L, "old"), List.of(2, 20L, "old")));
  private static final Table DELIVERY =
      Table.of(
              new TableName("shop", "main", "delivery"),
              TableColumn.of("item", DataTypes.INT).notNull(),
              TableColumn.of("boxes", DataTypes.INT),
              TableColumn.of("driver", DataTypes.STRING))
          .withRows(List.of(List.of(2, 5, "ann"), List.of(3, 7, "bo")));
  private static final Catalog SHOP =
      new Catalog() {
        @Override
        public String name() {
          return "shop";
        }

        @Override
        public Option<CatalogEntry> lookup(String schema, String name, boolean caseSensitive) {
          return Array.<CatalogEntry>of(STOCK, DELIVERY)
              .find(table -> table.name().name().equals(name));
        }
      };
  private static final QueryContext IN_SHOP = QueryContext.DEFAULT.withDefaults("shop", "main");
  private static final String MERGE =
      """
      MERGE INTO stock s USING (SELECT * FROM delivery WHERE boxes > 1 + 1) d ON s.item = d.item
      WHEN MATCHED THEN UPDATE SET amount = amount + boxes
      WHEN NOT MATCHED THEN INSERT (item, amount) VALUES (d.item, boxes)
      """;

  private final Planner planner = Planner.builder().catalog(SHOP).build();

  @Test
  void anInsertHoldsItsTargetAndTheRowsAsTheyAreStored() {
    Insert insert =
        (Insert)
            optimized(
                "INSERT INTO stock (amount, item) SELECT boxes, item FROM delivery WHERE 1 = 1");

    assertThat(insert.table().handle()).contains(new Location("/data/stock"));
    assertThat(insert.mode()).isEqualTo(Insert.Mode.APPEND);
    assertThat(insert.assignments().map(each -> each.column().name()))
        .containsExactly("item", "amount", "state");
    assertThat(insert.assignments().map(Assignment::value))
        .containsExactlyElementsOf(insert.source().output());
    assertThat(insert.source().collect(Filter.class)).isEmpty();
    assertThat(insert.source().explain()).doesNotContain("not_null_violation");
    assertThat(planner.run(insert.source()))
        .containsExactly(List.of(2, 5L, "new"), List.of(3, 7L, "new"));
  }

  @Test
  void aMergeHoldsItsClausesAndAPrunedSource() {
    Merge merge = (Merge) optimized(MERGE);

    assertThat(merge.table()).isSameAs(STOCK);
    assertThat(merge.source().output().map(Column::name)).containsExactly("item", "boxes");
    assertThat(merge.source().explain()).contains("> 2)");
    assertThat(merge.condition().references().contains(merge.target().row().head())).isTrue();
    assertThat(merge.clauses().map(MergeClause::action))
        .containsExactly(MergeClause.Action.UPDATE, MergeClause.Action.INSERT);
    assertThat(merge.clauses().head().assignments().map(Assignment::position)).containsExactly(1);
    assertThat(merge.clauses().last().assignments().last().value()).isEqualTo(Literal.of("new"));
  }

  @Test
  void theInterpreterSaysWhatAWriteChanges() {
    TableChange change = Interpreter.create().changesOf(optimized(MERGE)).single();

    assertThat(change.removed()).containsExactly(1);
    assertThat(change.rowsAfter())
        .containsExactly(List.of(1, 10L, "old"), List.of(2, 25L, "old"), List.of(3, 7L, "new"));
  }

  @Test
  void allFaultsComeAtOnce() {
    Analysis analysis =
        planner.analyze("UPDATE stock SET amont = 1, item = 'x', state = nope WHERE f(1)", IN_SHOP);

    assertThat(analysis.diagnostics().map(fault -> fault.span().text()))
        .containsExactly("amont", "'x'", "nope", "f");
    assertThat(analysis.diagnostics().head().suggestions()).contains("stock.amount");
  }

  @Test
  void parametersOfAWriteAreBound() {
    Analysis analysis =
        planner.analyze("DELETE FROM stock WHERE item = ?", IN_SHOP.withParameters(Literal.of(2)));

    assertThat(Interpreter.create().changesOf(analysis.plan()).single().removed())
        .containsExactly(1);
  }

  @Test
  void describeInfersAParametersTypeFromItsColumn() {
    assertThat(planner.describe("UPDATE stock SET amount = :n", IN_SHOP).parameters())
        .containsExactly(new StructField("n", DataTypes.BIGINT));
    assertThat(
            planner
                .describe("INSERT INTO stock (state, item) VALUES (?, ?)", IN_SHOP)
                .parameters()
                .map(StructField::type))
        .containsExactly(DataTypes.STRING, DataTypes.INT);
  }

  @Test
  void theHookIsToldTheKindOfEachAccess() {
    assertThat(asked(MERGE))
        .containsExactlyInAnyOrder(
            "READ delivery [item, boxes, driver]",
            "READ stock [item, amount]",
            "UPDATE stock [amount]",
            "INSERT stock [item, amount]");
    assertThat(asked("INSERT OVERWRITE stock (item) VALUES (1)"))
        .containsExactly("INSERT stock [item]", "DELETE stock []");
    assertThat(asked("CREATE OR REPLACE TABLE stock AS SELECT 1 AS a"))
        .containsExactly("CREATE stock []", "DROP stock []");
    assertThat(asked("INSERT OVERWRITE DIRECTORY '/out' USING csv SELECT 1"))
        .containsExactly("EXPORT /out []");
  }

  @Test
  void aDeniedWriteRevealsNothingOfItsTable() {
    Planner readOnly =
        Planner.builder()
            .catalog(SHOP)
            .accessControl(access -> access.kind() == AccessControl.Kind.READ)
            .build();

    for (String sql :
        List.of(
            "INSERT INTO stock VALUES (1)",
            "INSERT INTO stock VALUES (DEFAULT)",
            "UPDATE stock SET amont = 1",
            "DELETE FROM stock")) {
      assertThat(readOnly.analyze(sql, IN_SHOP).diagnostics().map(Diagnostic::errorClass))
          .as(sql)
          .containsExactly("ACCESS_DENIED");
    }
  }

  private static List<String> asked(String sql) {
    List<String> asked = new ArrayList<>();
    Planner.builder()
        .catalog(SHOP)
        .accessControl(
            access ->
                asked.add(
                    access.kind() + " " + access.table().name() + " " + access.columns().asJava()))
        .build()
        .analyze(sql, IN_SHOP)
        .plan();
    return asked;
  }

  private LogicalPlan optimized(String sql) {
    return planner.optimize(planner.analyze(sql, IN_SHOP).plan());
  }
}
