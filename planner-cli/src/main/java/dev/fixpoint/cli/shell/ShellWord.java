package dev.fixpoint.cli.shell;

import java.util.Arrays;
import java.util.Optional;

/** The words that the shell answers itself. They need no semicolon. */
enum ShellWord {
  HELP,
  TABLES,
  EXIT,
  QUIT;

  static Optional<ShellWord> parse(String input) {
    String word = input.replace(';', ' ').strip();
    return Arrays.stream(values()).filter(each -> each.name().equalsIgnoreCase(word)).findFirst();
  }
}
