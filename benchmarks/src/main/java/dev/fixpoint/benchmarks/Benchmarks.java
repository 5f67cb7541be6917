package dev.fixpoint.benchmarks;

import dev.fixpoint.benchmarks.fuzz.FuzzCommand;
import dev.fixpoint.benchmarks.fuzz.HeapCommand;
import dev.fixpoint.benchmarks.scale.ScaleCommand;
import dev.fixpoint.benchmarks.speed.CostCommand;
import dev.fixpoint.benchmarks.speed.PreparedCommand;
import dev.fixpoint.benchmarks.speed.SpeedCommand;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** What {@code benchmarks/run} starts. */
@Command(
    name = "benchmarks/run",
    subcommands = {
      SpeedCommand.class,
      CostCommand.class,
      PreparedCommand.class,
      ScaleCommand.class,
      HeapCommand.class,
      FuzzCommand.class
    })
public final class Benchmarks {
  @Option(names = "--help", usageHelp = true, scope = ScopeType.INHERIT)
  boolean help;

  private Benchmarks() {}

  public static void main(String[] args) {
    System.exit(new CommandLine(new Benchmarks()).execute(args));
  }
}
