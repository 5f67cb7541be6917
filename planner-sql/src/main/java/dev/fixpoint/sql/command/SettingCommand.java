package dev.fixpoint.sql.command;

import dev.fixpoint.sql.parser.ParsedStatement;
import io.vavr.control.Option;

/** SET or RESET. */
public sealed interface SettingCommand extends ParsedStatement {
  /** {@code SET key = value}, and SET TIME ZONE. */
  record Assign(String key, String value) implements SettingCommand {}

  /** A notebook's CREATE WIDGET: a variable and a parameter, with a value unless it has one. */
  record Widget(String name, String defaultValue) implements SettingCommand {}

  /** {@code SET key} shows one value, and {@code SET} all. */
  record Show(Option<String> key) implements SettingCommand {}

  /** {@code RESET key} forgets one value, and {@code RESET} all. */
  record Reset(Option<String> key) implements SettingCommand {}
}
