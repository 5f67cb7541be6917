"""Runs Substrait plans on DataFusion.

Each line of input names a folder that holds `plan.bin`, and a Parquet file in `tables` for each
table. The rows go to `result.parquet` there, and one line of output says `ok` or what went wrong.
"""
import sys
from pathlib import Path

import pyarrow
from datafusion import SessionContext
from datafusion.substrait import Consumer, Serde
from pyarrow import parquet


def register(context: SessionContext, file: Path) -> None:
    table = parquet.read_table(file).combine_chunks()
    # Parquet from DuckDB has lost NOT NULL, which DataFusion compares with the plan's schema.
    schema = pyarrow.schema(f.with_nullable(table[f.name].null_count > 0) for f in table.schema)
    batches = table.cast(schema).to_batches() or [pyarrow.RecordBatch.from_pylist([], schema)]
    context.register_record_batches(f'"{file.stem}"', [batches])


def run(folder: Path) -> None:
    context = SessionContext()
    for file in (folder / "tables").glob("*.parquet"):
        register(context, file)
    plan = Serde.deserialize_bytes((folder / "plan.bin").read_bytes())
    frame = context.create_dataframe_from_logical_plan(Consumer.from_substrait_plan(context, plan))
    batches = frame.collect()
    rows = pyarrow.Table.from_batches(batches) if batches else frame.schema().empty_table()
    names = [f"c{i}" for i in range(rows.num_columns)]
    parquet.write_table(rows.rename_columns(names), folder / "result.parquet")


for line in sys.stdin:
    try:
        run(Path(line.rstrip("\n")))
        print("ok", flush=True)
    except BaseException as failure:  # A panic in Rust is no Exception.
        print(repr(failure), flush=True)
