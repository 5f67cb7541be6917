package dev.fixpoint.expr;

import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link WindowOnlyCall} is bound to. Rules assume of it only what it declares. Its window
 * must be ordered.
 */
public final class WindowRoutine {
  /** What a window function can declare. */
  public enum Property {
    /** It looks at the frame. Without this it sees the whole partition, as {@code rank} does. */
    USES_FRAME,
    NEVER_NULL,
    /** Rows that tie get one value, whatever order they come in. */
    TREATS_TIES_ALIKE
  }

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

  private final RoutineId id;
  private final Implementation implementation;
  private final Set<Property> properties = EnumSet.noneOf(Property.class);

  /** An engine's routine. */
  public WindowRoutine(String name, Implementation implementation, Property... properties) {
    this(RoutineId.user(name), implementation, properties);
  }

  public WindowRoutine(RoutineId id, Implementation implementation, Property... properties) {
    this.id = id;
    this.implementation = implementation;
    Collections.addAll(this.properties, properties);
  }

  public RoutineId id() {
    return id;
  }

  /** For messages. To recognise a routine, use {@link #id}. */
  public String name() {
    return id.name();
  }

  public Implementation implementation() {
    return implementation;
  }

  public boolean usesFrame() {
    return properties.contains(Property.USES_FRAME);
  }

  public boolean neverNull() {
    return properties.contains(Property.NEVER_NULL);
  }

  public boolean treatsTiesAlike() {
    return properties.contains(Property.TREATS_TIES_ALIKE);
  }
}
