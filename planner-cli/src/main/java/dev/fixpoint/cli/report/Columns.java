package dev.fixpoint.cli.report;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.fixpoint.cli.io.JsonOutput;
import dev.fixpoint.expr.Column;
import dev.fixpoint.sql.Query;
import dev.fixpoint.type.DataTypes;
import io.vavr.collection.Array;
import java.io.IOException;

/** A query's output columns, as every command reports them. */
public final class Columns {
  private Columns() {}

  /** The columns of the statement's rows. An EXPLAIN statement gives its plan as one string. */
  static Array<Column> ofResult(Query query) {
    return query.kind() == Query.Kind.QUERY || query.kind() == Query.Kind.WRITE
        ? query.analyzed().output()
        : Array.of(new Column(0, "plan", DataTypes.STRING));
  }

  /** Writes the {@code columns} field. */
  public static void write(JsonGenerator json, Array<Column> columns) throws IOException {
    JsonOutput.writeObjects(json, "columns", columns, column -> writeNameAndType(json, column));
  }

  public static void writeNameAndType(JsonGenerator json, Column column) throws IOException {
    json.writeStringField("name", column.name());
    json.writeStringField("type", column.type().name());
  }
}
