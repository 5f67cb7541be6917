package dev.fixpoint.limit;

import dev.fixpoint.diagnostic.SqlException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** When work must stop: at a point in time, or as soon as its thread is interrupted. */
public final class Deadline {
  /** Stops only for an interrupt. */
  public static final Deadline NONE = new Deadline(false, 0);

  private final boolean timed;
  private final long nanoTime;

  private Deadline(boolean timed, long nanoTime) {
    this.timed = timed;
    this.nanoTime = nanoTime;
  }

  /** So long from now. */
  public static Deadline after(Duration duration) {
    // Differences of nanoTime hold 292 years; the conversion saturates where toNanos() would throw.
    long nanos = TimeUnit.NANOSECONDS.convert(duration);
    return new Deadline(true, System.nanoTime() + Math.max(0, Math.min(nanos, Long.MAX_VALUE / 2)));
  }

  /** Fails with {@code CANCELLED} if it is time to stop. The interrupt flag stays set. */
  public void check() {
    if (Thread.currentThread().isInterrupted()) {
      throw new SqlException("CANCELLED", "the statement was interrupted");
    }
    if (hasPassed()) {
      throw new SqlException("CANCELLED", "the deadline has passed");
    }
  }

  /** Whether the time is up, whatever has become of the thread. */
  public boolean hasPassed() {
    return timed && System.nanoTime() - nanoTime >= 0;
  }
}
