package dev.fixpoint.interop.substrait;

import io.substrait.isthmus.ConverterProvider;
import io.substrait.isthmus.SubstraitToCalcite;
import io.substrait.isthmus.SubstraitToSql;
import io.substrait.plan.ProtoPlanConverter;
import io.substrait.proto.Plan;
import java.io.IOException;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.sql.SqlDialect;
import org.apache.calcite.sql.dialect.DuckDBSqlDialect;
import org.apache.calcite.tools.RelBuilder;

/** Has Isthmus read plans, and gives what it makes of them as SQL for DuckDB. */
final class Isthmus {
  /** Calcite's dialect claims four things that DuckDB lacks. */
  static final SqlDialect DUCKDB =
      new DuckDBSqlDialect(DuckDBSqlDialect.DEFAULT_CONTEXT) {
        @Override
        public boolean supportsNestedAggregations() {
          return false;
        }

        @Override
        public boolean supportsImplicitTypeCoercion(RexCall call) {
          return false;
        }

        @Override
        public boolean supportsCharSet() {
          return false;
        }

        @Override
        public boolean supportsGroupByLiteral() {
          return false;
        }
      };

  /** Merging projections would move a correlated subquery away from the row that it reads. */
  private static final ConverterProvider AS_WRITTEN =
      new ConverterProvider() {
        @Override
        public RelBuilder getRelBuilder(CalciteSchema schema) {
          return super.getRelBuilder(schema)
              .transform(
                  config ->
                      config.withBloat(-1).withSimplify(false).withPruneInputOfAggregate(false));
        }
      };

  private Isthmus() {}

  /** Goes through bytes, as a consumer would. */
  static io.substrait.plan.Plan read(Plan plan) throws IOException {
    return new ProtoPlanConverter().from(Plan.parseFrom(plan.toByteArray()));
  }

  /** Isthmus's own SQL. */
  static String ownSql(Plan plan) throws IOException {
    return new SubstraitToSql().convert(read(plan), DUCKDB).get(0);
  }

  /** Isthmus's Calcite plan, node by node. */
  static String calcitePlan(Plan plan) throws IOException {
    return new CalcitePrinter()
        .print(new SubstraitToCalcite(AS_WRITTEN).convert(read(plan).getRoots().get(0).getInput()));
  }
}
