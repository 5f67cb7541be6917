package dev.fixpoint.sql.session;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.command.SettingCommand;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** The keys and values that SET has given, and the executor of SET and RESET. */
public final class Configuration {
  /** How the keys start that would change what a query means. */
  private static final List<String> MEANINGFUL =
      List.of(
          "spark.sql.ansi.",
          "spark.sql.legacy.",
          "spark.sql.session.",
          "spark.sql.caseSensitive",
          "spark.sql.storeAssignmentPolicy",
          "spark.sql.sources.partitionOverwriteMode");

  private final SortedMap<String, String> values = new TreeMap<>();

  /** In the order of their keys; the map follows later changes. */
  public Map<String, String> values() {
    return Collections.unmodifiableMap(values);
  }

  public void set(String key, String value) {
    if (MEANINGFUL.stream().anyMatch(key::startsWith)) {
      throw SqlException.unsupported("the setting " + key);
    }
    values.put(key, value);
  }

  private void reset(String key) {
    values.remove(key);
  }

  Option<LogicalPlan> execute(SettingCommand command) {
    if (command instanceof SettingCommand.Assign assign) {
      set(assign.key(), assign.value());
    } else if (command instanceof SettingCommand.Reset reset) {
      keys(reset.key()).forEach(this::reset);
    } else {
      Answers answer = new Answers("key", "value");
      keys(((SettingCommand.Show) command).key())
          .forEach(key -> answer.row(key, values.getOrDefault(key, "<undefined>")));
      return Option.some(answer.plan());
    }
    return Option.none();
  }

  private Array<String> keys(Option<String> key) {
    return key.isDefined() ? key.toArray() : Array.ofAll(values.keySet());
  }
}
