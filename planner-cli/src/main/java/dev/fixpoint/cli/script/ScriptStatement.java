package dev.fixpoint.cli.script;

import dev.fixpoint.diagnostic.Span;
import io.vavr.control.Option;

/**
 * A statement as the output names it.
 *
 * @param file the path of its script, as the call gave it
 * @param span where it stands in the file as that was written
 * @param kind such as {@code query} or {@code insert}; none after a syntax error
 */
public record ScriptStatement(String file, Span span, Option<String> kind) {}
