package dev.fixpoint.compare.run;

import dev.fixpoint.diagnostic.SqlException;

/** How one run ended. */
public sealed interface Outcome {
  /**
   * It gave rows.
   *
   * @param forced whether no limit or tie left it a choice
   */
  record Rows(Result result, boolean forced) implements Outcome {}

  /** It raised a run-time error. */
  record Failed(RuntimeException error) implements Outcome {
    /** Whether the data is at fault, as in a division by zero, rather than the plan. */
    public boolean isDataError() {
      return error instanceof SqlException sql
          && sql.isRecoverable()
          && !sql.errorClass().startsWith("UNSUPPORTED");
    }
  }

  /** It proves nothing. */
  record Unknown() implements Outcome {}
}
