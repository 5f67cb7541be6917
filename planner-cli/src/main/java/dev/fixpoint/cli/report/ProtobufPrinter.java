package dev.fixpoint.cli.report;

import dev.fixpoint.cli.io.Streams;
import dev.fixpoint.cli.io.UsageException;
import dev.fixpoint.cli.script.Job;
import dev.fixpoint.cli.script.Printer;
import dev.fixpoint.cli.script.ScriptStatement;
import dev.fixpoint.cli.script.TextPrinter;
import dev.fixpoint.diagnostic.Diagnostic;
import dev.fixpoint.display.Style;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;

/**
 * Prints the bytes of one query's Substrait plan, and none if any statement fails. A reader would
 * merge two plans in a row into one, and take no bytes for a plan without relations.
 */
public final class ProtobufPrinter implements Printer {
  private final SubstraitReport report;
  private final Streams streams;
  private final Printer faults;
  private final List<byte[]> plans = new ArrayList<>();
  private boolean hasFailed;

  public ProtobufPrinter(SubstraitReport report, Streams streams, Style style) {
    this.report = report;
    this.streams = streams;
    this.faults = new TextPrinter(report, streams, style);
  }

  @Override
  public void query(Job job) {
    plans.add(report.planOf(job).toByteArray());
  }

  @Override
  public void failed(ScriptStatement statement, Array<Diagnostic> diagnostics) {
    hasFailed = true;
    faults.failed(statement, diagnostics);
  }

  @Override
  public void finish() {
    if (hasFailed) {
      return;
    }
    if (plans.size() != 1) {
      throw new UsageException("--format protobuf needs one query, and there are " + plans.size());
    }
    streams.print(plans.get(0));
  }
}
