package dev.fixpoint.expr;

import dev.fixpoint.settings.Settings;
import io.vavr.collection.Array;
import org.jspecify.annotations.Nullable;

/**
 * Which routine a call is bound to. With the call's arguments and type it decides all that the call
 * means. A name alone does not: an engine may hide a built-in function with one of its own.
 *
 * @param settings the variant: those settings that the routine depends on, and defaults for the
 *     rest. The {@code +} that wraps is another routine than the one that fails on overflow.
 */
public record RoutineId(Owner owner, String name, Settings settings) {
  /** Who declared a routine. */
  public enum Owner {
    BUILTIN,
    USER
  }

  public static RoutineId builtin(String name) {
    return new RoutineId(Owner.BUILTIN, name, Settings.DEFAULT);
  }

  public static RoutineId user(String name) {
    return new RoutineId(Owner.USER, name, Settings.DEFAULT);
  }

  /** The variant of this routine for other settings. */
  public RoutineId under(Settings variant) {
    return variant == settings ? this : new RoutineId(owner, name, variant);
  }

  /** Whether Fixpoint declares it, in any variant. */
  public boolean isBuiltin() {
    return owner == Owner.BUILTIN;
  }

  /** Whether it is the built-in of this name, as it is in ANSI mode and in UTC. */
  public boolean isBuiltin(String builtinName) {
    return isBuiltin() && name.equals(builtinName) && !isVariant();
  }

  /** Whether it depends on a setting that does not have its default. */
  public boolean isVariant() {
    return !settings.equals(Settings.DEFAULT);
  }

  // Spelled out because a record's own methods are linked at run time, which slows start-up.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RoutineId that
        && owner == that.owner
        && name.equals(that.name)
        && settings.equals(that.settings);
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }

  /** The name and the variant, as EXPLAIN shows them: {@code hour[Europe/Oslo]}. */
  @Override
  public String toString() {
    return name + variantText(settings);
  }

  static String variantText(Settings variant) {
    if (variant == Settings.DEFAULT) {
      return "";
    }
    Array<String> parts =
        Array.ofAll(variant.entries().entrySet())
            .map(entry -> textOf(entry.getKey(), entry.getValue()));
    return parts.isEmpty() ? "" : parts.mkString("[", ", ", "]");
  }

  private static String textOf(String key, String value) {
    return switch (key) {
      case Settings.ANSI -> "lenient";
      case Settings.TIME_ZONE -> value;
      default -> key.substring(key.lastIndexOf('.') + 1) + "=" + value;
    };
  }
}
