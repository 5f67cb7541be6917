package dev.fixpoint.tree.support;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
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
  private static final int LEVELS_ON_ANY_STACK = 128;
  private static final long STACK_BYTES = 2L << 30;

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
    FutureTask<T> task = new FutureTask<>(work::get);
    Thread thread = new DeepThread(task);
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

  public static void run(Runnable work) {
    call(
        () -> {
          work.run();
          return true;
        });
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
      setDaemon(true);
    }
  }
}
