package dev.fixpoint.catalog;

import java.time.Instant;

/** The earlier state of a table that a query asks for. */
public sealed interface TimeTravel {
  /** VERSION AS OF: a snapshot's number, or the name of a branch or a tag. */
  record Version(String id) implements TimeTravel {
    @Override
    public String toString() {
      return "VERSION AS OF " + id;
    }
  }

  /** TIMESTAMP AS OF. */
  record Timestamp(Instant instant) implements TimeTravel {
    @Override
    public String toString() {
      return "TIMESTAMP AS OF " + instant;
    }
  }
}
