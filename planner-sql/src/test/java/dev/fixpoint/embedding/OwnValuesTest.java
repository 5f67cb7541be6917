package dev.fixpoint.embedding;

import static dev.fixpoint.type.DataTypes.BIGINT;
import static dev.fixpoint.type.DataTypes.decimal;
import static dev.fixpoint.type.DataTypes.struct;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fixpoint.analysis.AnalyzedExpression;
import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.catalog.MemoryCatalog;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.IntervalType;
import dev.fixpoint.type.StructField;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A value that an engine supplies is never silently taken for another. */
class OwnValuesTest {
  private static String rows(String sql, DataType type, Object... row) {
    Table table =
        Table.of(TableName.of("t"), TableColumn.of("a", type))
            .withRows(List.of(Arrays.asList(row)));
    Planner planner = Planner.builder().catalog(new MemoryCatalog().put(table)).build();
    return planner.run(planner.analyze(sql).plan()).mkString(" ");
  }

  @Test
  void aTablesRowsMustFitItsColumns() {
    String join = "SELECT count(*) FROM t JOIN range(3) ON a = id";
    assertThat(rows(join, BIGINT, 1L)).isEqualTo("[1]");
    assertThatThrownBy(() -> rows(join, BIGINT, 1))
        .hasMessageContainingAll("DATATYPE_MISMATCH", "`a` in a row of", "java.lang.Long");
    assertThatThrownBy(() -> rows(join, BIGINT, 1L, 2L))
        .hasMessageContaining("2 values for 1 column");
    assertThat(rows("SELECT a FROM t UNION SELECT 1.50", decimal(3, 2), new BigDecimal("1.5")))
        .isEqualTo("[1.50]");
  }

  @Test
  void aParameterMustFitItsType() {
    assertThatThrownBy(() -> QueryContext.DEFAULT.withParameter("x", new Literal(1, BIGINT)))
        .hasMessageStartingWith("the parameter x is a java.lang.Integer");
    QueryContext price =
        QueryContext.DEFAULT.withParameters(new Literal(new BigDecimal("1.5"), decimal(3, 2)));
    Planner planner = School.PLANNER;
    assertThat(planner.run(planner.analyze("SELECT ? UNION SELECT 1.50", price).plan()).mkString())
        .isEqualTo("[1.50]");
  }

  @Test
  void theRowOfAnExpressionMustFitItsSchema() {
    AnalyzedExpression test =
        School.PLANNER.analyzeExpression("a > 1", struct(new StructField("a", BIGINT)));
    assertThat(test.evaluate(List.of(2L))).isEqualTo(true);
    assertThatThrownBy(() -> test.evaluate(List.of(2))).hasMessageContaining("`a` in the row");
  }

  @Test
  void anIntervalsFieldsMustBelongTogether() {
    assertThatThrownBy(() -> new IntervalType(IntervalType.Unit.YEAR, IntervalType.Unit.DAY))
        .hasMessage("there is no interval from YEAR to DAY");
  }
}
