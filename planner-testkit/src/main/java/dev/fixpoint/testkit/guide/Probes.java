package dev.fixpoint.testkit.guide;

import io.vavr.control.Option;
import java.lang.instrument.ClassDefinition;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.lang.management.ManagementFactory;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import net.bytebuddy.agent.ByteBuddyAgent;
import org.jspecify.annotations.Nullable;

/**
 * Records which branches of a rule's code one call takes. Probes are put into the loaded classes by
 * a Java agent; in a JVM that allows none, no branch is ever recorded. An instrumented copy of the
 * classes would need no agent, but a rule is an object, often a lambda, and cannot be moved into
 * them.
 */
public final class Probes {
  private static final int FIRST_JAVA_THAT_WARNS = 21;
  private static final Map<Class<?>, ProbedClass> PROBED = new HashMap<>();
  private static final Option<Instrumentation> AGENT = agent();
  private static final Set<Integer> HITS = new HashSet<>();
  private static volatile @Nullable Thread recording;

  private Probes() {}

  /** Called by the probed code. */
  public static void hit(int probe) {
    if (Thread.currentThread().equals(recording)) {
      HITS.add(probe);
    }
  }

  /** The probes that an action passes on this thread. */
  static synchronized Set<Integer> during(Runnable action) {
    HITS.clear();
    recording = Thread.currentThread();
    try {
      action.run();
    } finally {
      recording = null;
    }
    return Set.copyOf(HITS);
  }

  /** Reads a class, and puts probes into it the first time. */
  static synchronized ProbedClass probed(Class<?> type) {
    return PROBED.computeIfAbsent(
        type,
        unread -> {
          ProbedClass probed = new ProbedClass(type, PROBED.size());
          probed.bytes().forEach(bytes -> AGENT.forEach(agent -> redefine(agent, type, bytes)));
          return probed;
        });
  }

  private static void redefine(Instrumentation agent, Class<?> type, byte[] bytes) {
    try {
      if (Class.forName(Probes.class.getName(), false, type.getClassLoader()) == Probes.class) {
        Module kit = Probes.class.getModule();
        Map<String, Set<Module>> exports =
            Map.of(Probes.class.getPackageName(), Set.of(type.getModule()));
        agent.redefineModule(kit, Set.of(), exports, Map.of(), Set.of(), Map.of());
        agent.redefineModule(type.getModule(), Set.of(kit), Map.of(), Map.of(), Set.of(), Map.of());
        agent.redefineClasses(new ClassDefinition(type, bytes));
      }
    } catch (ClassNotFoundException
        | UnmodifiableClassException
        | UnsupportedOperationException
        | LinkageError ignored) {
      // It cannot see the kit, or another agent has added members. The search does without it.
    }
  }

  /** From Java 21 on, a JVM prints a warning when an agent attaches without its leave. */
  private static Option<Instrumentation> agent() {
    try {
      List<String> flags = ManagementFactory.getRuntimeMXBean().getInputArguments();
      boolean isWelcome =
          flags.contains("-XX:+EnableDynamicAgentLoading")
              || Runtime.version().feature() < FIRST_JAVA_THAT_WARNS;
      boolean isForbidden =
          flags.contains("-XX:-EnableDynamicAgentLoading")
              || flags.contains("-XX:+DisableAttachMechanism");
      return Option.some(
          isWelcome && !isForbidden
              ? ByteBuddyAgent.install()
              : ByteBuddyAgent.getInstrumentation());
    } catch (IllegalStateException | SecurityException | LinkageError noAgent) {
      return Option.none();
    }
  }
}
