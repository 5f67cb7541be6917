package dev.fixpoint.type;

/** A time of day, with up to nine digits of a second. */
public final class TimeType extends AtomicType {
  private final int precision;

  public TimeType(int precision) {
    super(TypeKind.TIME, "time(" + precision + ")");
    this.precision = precision;
  }

  public int precision() {
    return precision;
  }
}
