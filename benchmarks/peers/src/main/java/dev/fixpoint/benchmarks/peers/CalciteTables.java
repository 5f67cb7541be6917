package dev.fixpoint.benchmarks.peers;

import dev.fixpoint.catalog.CatalogEntry;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.sql.Session;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DecimalType;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.impl.AbstractTable;
import org.apache.calcite.sql.type.SqlTypeName;

/** Gives Calcite the tables of a script in Spark's DDL, which its own parser cannot read. */
final class CalciteTables {
  private CalciteTables() {}

  static CalciteSchema of(String ddl) {
    Session session = Planner.builder().build().newSession();
    session.execute(ddl);
    CalciteSchema schema = CalciteSchema.createRootSchema(false, false);
    for (CatalogEntry entry : session.visibleEntries()) {
      if (entry instanceof Table table) {
        schema.add(table.name().name(), new Declared(table));
      }
    }
    return schema;
  }

  private static RelDataType typeOf(DataType type, RelDataTypeFactory types) {
    if (type instanceof DecimalType decimal) {
      return types.createSqlType(SqlTypeName.DECIMAL, decimal.precision(), decimal.scale());
    }
    return types.createSqlType(
        switch (type.kind()) {
          case BOOLEAN, TINYINT, SMALLINT, BIGINT, DOUBLE, DATE, TIME, TIMESTAMP ->
              SqlTypeName.valueOf(type.kind().name());
          case INT -> SqlTypeName.INTEGER;
          case FLOAT -> SqlTypeName.REAL;
          case STRING -> SqlTypeName.VARCHAR;
          case BINARY -> SqlTypeName.VARBINARY;
          case TIMESTAMP_NTZ -> SqlTypeName.TIMESTAMP;
          default -> SqlTypeName.ANY;
        });
  }

  private static final class Declared extends AbstractTable {
    private final Table table;

    Declared(Table table) {
      this.table = table;
    }

    @Override
    public RelDataType getRowType(RelDataTypeFactory types) {
      RelDataTypeFactory.Builder row = types.builder();
      for (TableColumn column : table.columns()) {
        row.add(column.name(), typeOf(column.type(), types)).nullable(column.isNullable());
      }
      return row.build();
    }
  }
}
