package dev.fixpoint.sql.session;

import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.settings.Settings;
import dev.fixpoint.sql.command.SettingCommand;
import dev.fixpoint.sql.script.VariableSubstitution;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;

/** A session's settings, and the executor of SET and RESET. */
public final class Configuration {
  private final Settings initial;
  private final SortedMap<String, String> assigned = new TreeMap<>();
  private final BiConsumer<String, String> listener;
  private final Set<String> widgets = new LinkedHashSet<>();
  private Settings settings;

  /** The listener hears of each key and value, starting with the initial ones. */
  Configuration(Settings initial, BiConsumer<String, String> listener) {
    this.initial = initial;
    this.settings = initial;
    this.listener = listener;
    initial.entries().forEach(listener);
  }

  public Settings settings() {
    return settings;
  }

  /** The settings of a call: what SET has said counts over those that the call brings. */
  Settings over(Option<Settings> given) {
    return given
        .map(
            base ->
                Array.ofAll(assigned.entrySet())
                    .foldLeft(base, (all, entry) -> all.with(entry.getKey(), entry.getValue())))
        .getOrElse(settings);
  }

  public void set(String written, String value) {
    String key = VariableSubstitution.withoutNamespace(written);
    settings = settings.with(key, value);
    assigned.put(key, value);
    listener.accept(key, value);
  }

  /** The context, with each widget as a parameter unless the call has one of that name. */
  QueryContext withWidgets(QueryContext given) {
    QueryContext context = given;
    for (String name : widgets) {
      for (String value : settings.get(name).filter(unused -> given.parameter(name).isEmpty())) {
        context = context.withParameter(name, Literal.of(value));
      }
    }
    return context;
  }

  private void reset(String key) {
    settings = settings.reset(key, initial);
    assigned.remove(key);
  }

  Option<LogicalPlan> execute(SettingCommand command) {
    if (command instanceof SettingCommand.Assign assign) {
      set(assign.key(), assign.value());
    } else if (command instanceof SettingCommand.Widget widget) {
      if (settings.get(widget.name()).isEmpty()) {
        set(widget.name(), widget.defaultValue());
      }
      widgets.add(widget.name());
    } else if (command instanceof SettingCommand.Reset reset) {
      keys(reset.key()).forEach(this::reset);
    } else {
      Answers answer = new Answers("key", "value");
      keys(((SettingCommand.Show) command).key())
          .forEach(
              key ->
                  answer.row(
                      key,
                      settings
                          .get(key)
                          .map(value -> Answers.redacted(key, value))
                          .getOrElse("<undefined>")));
      return Option.some(answer.plan());
    }
    return Option.none();
  }

  private Array<String> keys(Option<String> key) {
    return key.isDefined()
        ? key.map(VariableSubstitution::withoutNamespace).toArray()
        : Array.ofAll(assigned.keySet());
  }
}
