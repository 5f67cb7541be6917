package dev.fixpoint.testkit.check;

import org.jspecify.annotations.Nullable;

/**
 * What is wrong with one rewrite.
 *
 * @param headline completes a sentence that starts with the rule's name
 * @param cause what was thrown, if anything was
 */
public record Fault(Check check, String headline, String evidence, @Nullable Throwable cause) {
  Fault(Check check, String headline, String evidence) {
    this(check, headline, evidence, null);
  }
}
