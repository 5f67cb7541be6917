package dev.fixpoint.tree.support;

import dev.fixpoint.diagnostic.SqlException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets tree code stay plain recursion. The rare deep tree is handled on a thread with a very large
 * stack, of which the system commits only the pages that get used. A recursive method starts with:
 *
 * <pre>if (DeepStack.isNeededFor(node.height())) return DeepStack.call(() -&gt; sameCall(node));
 * </pre>
 */
public final class DeepStack {
  /** The greatest height of a tree, which leaves each level two kilobytes of a large stack. */
  public static final int MOST_LEVELS = 250_000;

  private static final int LEVELS_ON_ANY_STACK = 128;
  private static final long STACK_BYTES = 512L << 20;
  private static final long MODEST_STACK_BYTES = 32L << 20;

  /** Caps the address space of all large stacks. A deep thread never waits for another permit. */
  private static final Semaphore PERMITS =
      new Semaphore(Math.max(8, 2 * Runtime.getRuntime().availableProcessors()), true);

  private DeepStack() {}

  /** Whether recursing this many levels could overflow the current thread's stack. */
  public static boolean isNeededFor(int levels) {
    return levels > LEVELS_ON_ANY_STACK && !(Thread.currentThread() instanceof DeepThread);
  }

  /** Does the work on the current thread if the levels fit on its stack, else on a large one. */
  public static <T extends @Nullable Object> T callFor(int levels, Supplier<T> work) {
    return isNeededFor(levels) ? call(work) : work.get();
  }

  /** Does the work on a large stack and waits for it. An interrupt is handed on to the work. */
  public static <T extends @Nullable Object> T call(Supplier<T> work) {
    if (Thread.currentThread() instanceof DeepThread) {
      return work.get();
    }
    acquirePermit();
    try {
      return callOn(DeepThread::new, work);
    } catch (StackOverflowError e) {
      throw tooDeep();
    } finally {
      PERMITS.release();
    }
  }

  public static void run(Runnable work) {
    call(
        () -> {
          work.run();
          return true;
        });
  }

  /**
   * Does work whose depth cannot be known beforehand on a modest stack, so that its overflow costs
   * little memory, and does not depend on the caller's stack.
   */
  public static <T extends @Nullable Object> T callConfined(Supplier<T> work) {
    return callOn(
        task -> new Thread(null, task, "fixpoint-confined-stack", MODEST_STACK_BYTES), work);
  }

  public static SqlException tooDeep() {
    return SqlException.limitExceeded(
        "the statement's tree is more than " + MOST_LEVELS + " levels high");
  }

  /** Only waiting is cancelled: an interrupted thread may still print or compare a deep tree. */
  private static void acquirePermit() {
    try {
      if (!PERMITS.tryAcquire()) {
        PERMITS.acquire();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new SqlException("CANCELLED", "the statement was interrupted");
    }
  }

  private static <T extends @Nullable Object> T callOn(ThreadFactory threads, Supplier<T> work) {
    FutureTask<T> task = new FutureTask<>(work::get);
    Thread thread = threads.newThread(task);
    thread.setDaemon(true);
    thread.start();
    boolean interrupted = false;
    try {
      while (true) {
        try {
          return task.get();
        } catch (InterruptedException e) {
          interrupted = true;
          thread.interrupt();
        } catch (ExecutionException e) {
          throw unchecked(e);
        }
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private static RuntimeException unchecked(ExecutionException failure) {
    if (failure.getCause() instanceof Error error) {
      throw error;
    }
    return failure.getCause() instanceof RuntimeException e
        ? e
        : new IllegalStateException(failure);
  }

  private static final class DeepThread extends Thread {
    DeepThread(Runnable work) {
      super(null, work, "fixpoint-deep-stack", STACK_BYTES);
    }
  }
}
