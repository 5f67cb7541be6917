package dev.fixpoint.cli.script;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;

/** What a command says about each query, as text or as JSON. */
public interface Report extends TextReport {
  /** Writes the fields of the query's line, other than {@code line}. */
  void writeFields(Job job, JsonGenerator json) throws IOException;
}
