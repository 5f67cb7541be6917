package dev.fixpoint.interop.substrait.message;

import dev.fixpoint.expr.Column;
import dev.fixpoint.write.CreateMode;
import io.substrait.proto.DdlRel;
import io.substrait.proto.NamedObjectWrite;
import io.substrait.proto.NamedStruct;
import io.substrait.proto.NamedTable;
import io.substrait.proto.Rel;
import io.substrait.proto.UpdateRel;
import io.substrait.proto.WriteRel;
import io.vavr.collection.Array;

/** The table or view that a statement writes, and the relations that write to it. */
public record Destination(Array<String> name, Array<Column> columns, Array<Boolean> nullable) {
  public Rel insert(TypedRel rows) {
    return Rel.newBuilder().setWrite(write(WriteRel.WriteOp.WRITE_OP_INSERT, rows)).build();
  }

  public Rel delete(TypedRel rows) {
    return Rel.newBuilder().setWrite(write(WriteRel.WriteOp.WRITE_OP_DELETE, rows)).build();
  }

  public Rel createTable(TypedRel rows, CreateMode mode) {
    WriteRel.CreateMode ifExists =
        switch (mode) {
          case CREATE -> WriteRel.CreateMode.CREATE_MODE_ERROR_IF_EXISTS;
          case IF_NOT_EXISTS -> WriteRel.CreateMode.CREATE_MODE_IGNORE_IF_EXISTS;
          case CREATE_OR_REPLACE -> WriteRel.CreateMode.CREATE_MODE_REPLACE_IF_EXISTS;
          case REPLACE -> throw TypeMessages.lacking("REPLACE TABLE without CREATE OR");
        };
    return Rel.newBuilder()
        .setWrite(write(WriteRel.WriteOp.WRITE_OP_CTAS, rows).setCreateMode(ifExists))
        .build();
  }

  public Rel createView(TypedRel rows, CreateMode mode) {
    DdlRel.DdlOp operation =
        switch (mode) {
          case CREATE -> DdlRel.DdlOp.DDL_OP_CREATE;
          case CREATE_OR_REPLACE -> DdlRel.DdlOp.DDL_OP_CREATE_OR_REPLACE;
          case REPLACE -> DdlRel.DdlOp.DDL_OP_ALTER;
          case IF_NOT_EXISTS -> throw TypeMessages.lacking("CREATE VIEW IF NOT EXISTS");
        };
    return Rel.newBuilder()
        .setDdl(
            DdlRel.newBuilder()
                .setNamedObject(object())
                .setTableSchema(schema())
                .setObject(DdlRel.DdlObject.DDL_OBJECT_VIEW)
                .setOp(operation)
                .setViewDefinition(rows.message()))
        .build();
  }

  /** The condition and the values read the table's old row. */
  public Rel update(Value condition, Array<Integer> positions, Array<Value> values) {
    UpdateRel.Builder update =
        UpdateRel.newBuilder()
            .setNamedTable(NamedTable.newBuilder().addAllNames(name))
            .setTableSchema(schema())
            .setCondition(condition.message());
    values.forEachWithIndex(
        (value, i) ->
            update
                .addTransformationsBuilder()
                .setColumnTarget(positions.get(i))
                .setTransformation(value.message()));
    return Rel.newBuilder().setUpdate(update).build();
  }

  private WriteRel.Builder write(WriteRel.WriteOp operation, TypedRel rows) {
    return WriteRel.newBuilder()
        .setNamedTable(object())
        .setTableSchema(schema())
        .setOp(operation)
        .setInput(rows.message())
        .setOutput(WriteRel.OutputMode.OUTPUT_MODE_NO_OUTPUT);
  }

  private NamedObjectWrite object() {
    return NamedObjectWrite.newBuilder().addAllNames(name).build();
  }

  private NamedStruct schema() {
    return TypeMessages.schemaOf(columns, nullable);
  }
}
