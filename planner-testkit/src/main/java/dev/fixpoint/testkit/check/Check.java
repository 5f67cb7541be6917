package dev.fixpoint.testkit.check;

/** What a rewrite can be asked to keep. */
public enum Check {
  /** Asked of every rewrite, since nothing else can be judged without it. */
  SCHEMA,
  ROWS,
  ERRORS,
  CHANCE,
  FACTS,
  CONVERGENCE,
  CONVERGENCE_AMONG_BUILT_INS;

  public boolean readsRows() {
    return this == ROWS || this == ERRORS || this == CHANCE || this == FACTS;
  }
}
