package dev.fixpoint.cli;

import dev.fixpoint.cli.io.UsageException;
import dev.fixpoint.name.Misspellings;
import dev.fixpoint.sql.Planner;
import io.vavr.collection.Array;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParentCommand;

@Command(name = "rules", description = "List the rules that --disable-rule can switch off.")
@SuppressWarnings("NullAway.Init") // picocli fills in the field.
final class RulesCommand implements Runnable {
  @ParentCommand private Main main;

  static void requireRule(String name) {
    Array<String> names = ruleNames();
    if (!names.contains(name)) {
      String advice =
          Misspellings.closest(name, names)
              .headOption()
              .fold(() -> "'fixpoint rules' lists them", meant -> "did you mean " + meant + "?");
      throw new UsageException("the optimizer has no rule " + name + "; " + advice);
    }
  }

  private static Array<String> ruleNames() {
    return Planner.builder().build().ruleNames();
  }

  @Override
  public void run() {
    main.streams().print(ruleNames().mkString("", "\n", "\n"));
  }
}
