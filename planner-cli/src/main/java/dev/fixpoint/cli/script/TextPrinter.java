package dev.fixpoint.cli.script;

import dev.fixpoint.catalog.CatalogChange;
import dev.fixpoint.cli.io.Streams;
import dev.fixpoint.diagnostic.Diagnostic;
import dev.fixpoint.diagnostic.DiagnosticRenderer;
import dev.fixpoint.display.Style;
import io.vavr.collection.Array;

/**
 * Prints reports on standard output, with a blank line between them, and faults on standard error.
 */
public final class TextPrinter implements Printer {
  private final TextReport report;
  private final Streams streams;
  private final Style style;
  private boolean hasPrinted;

  public TextPrinter(TextReport report, Streams streams, Style style) {
    this.report = report;
    this.streams = streams;
    this.style = style;
  }

  @Override
  public void query(Job job) {
    String text = report.text(job, style);
    streams.print(hasPrinted && !text.isEmpty() ? "\n" + text : text);
    hasPrinted |= !text.isEmpty();
  }

  @Override
  public void changed(ScriptStatement statement, CatalogChange change) {
    report.changed(statement, change);
  }

  @Override
  public boolean showsWrites() {
    return report.coversWrites();
  }

  @Override
  public void failed(ScriptStatement statement, Array<Diagnostic> faults) {
    report.failed(statement);
    print(faults);
  }

  public void print(Array<Diagnostic> faults) {
    DiagnosticRenderer renderer =
        style == Style.PLAIN ? DiagnosticRenderer.PLAIN : DiagnosticRenderer.COLOURED;
    streams.printError(faults.map(renderer::render).mkString());
  }

  @Override
  public void finish() {
    streams.print(report.ending());
  }
}
