package dev.fixpoint.cli.script;

import dev.fixpoint.cli.io.Streams;
import dev.fixpoint.diagnostic.Diagnostic;
import dev.fixpoint.display.Counts;
import io.vavr.collection.Array;

/** Counts what becomes of the statements, and ends with the counts on standard error. */
public final class SummaryPrinter implements Printer {
  private final Printer printer;
  private final Streams streams;
  private int passed;
  private int wrong;
  private int unsupported;

  public SummaryPrinter(Printer printer, Streams streams) {
    this.printer = printer;
    this.streams = streams;
  }

  @Override
  public void query(Job job) {
    printer.query(job);
    passed++;
  }

  @Override
  public void done(ScriptStatement statement) {
    printer.done(statement);
    passed++;
  }

  @Override
  public void failed(ScriptStatement statement, Array<Diagnostic> faults) {
    printer.failed(statement, faults);
    if (faults.forAll(SummaryPrinter::isUnsupported)) {
      unsupported++;
    } else {
      wrong++;
    }
  }

  @Override
  public void finish() {
    printer.finish();
    streams.printError(
        "%s: %d passed, %d wrong, %d unsupported\n"
            .formatted(
                Counts.of(passed + wrong + unsupported, "statement"), passed, wrong, unsupported));
  }

  /** Whether Fixpoint lacks something, rather than the statement being wrong. */
  static boolean isUnsupported(Diagnostic fault) {
    return fault.errorClass().equals("UNSUPPORTED_FEATURE");
  }
}
