package dev.fixpoint.expr;

import org.jspecify.annotations.Nullable;

/**
 * What a {@link WindowOnlyCall} is bound to; known by its name. Its window must be ordered.
 *
 * @param usesFrame false for ranking and offset functions, which see the whole partition
 * @param treatsTiesAlike whether rows that tie get one value, whatever order they come in
 */
public record WindowRoutine(
    String name,
    Implementation implementation,
    boolean usesFrame,
    boolean neverNull,
    boolean treatsTiesAlike) {
  /** Computes the function for the partition's current row. */
  @FunctionalInterface
  public interface Implementation {
    @Nullable Object evaluate(Partition partition);
  }

  /** The sorted rows of one partition, numbered from 0, and the place of the current one. */
  public interface Partition {
    int size();

    int currentRow();

    /** The first row that ties with the current one. */
    int peersStart();

    /** One past the last row that ties with the current one. */
    int peersEnd();

    /** How many groups of ties come before the current row's. */
    int peerGroup();

    int frameStart();

    /** One past the frame's last row. */
    int frameEnd();

    /** The value of an argument for a row. */
    @Nullable Object argument(int index, int row);
  }
}
