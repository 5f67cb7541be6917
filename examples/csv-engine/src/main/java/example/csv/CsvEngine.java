package example.csv;

import static dev.fixpoint.type.DataTypes.STRING;

import dev.fixpoint.diagnostic.DiagnosticRenderer;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.function.ScalarFunction;
import dev.fixpoint.optimizer.Phase;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.Planner;
import java.nio.file.Path;

/** Runs a query on a folder of CSV files, and prints its plan and its rows. */
public final class CsvEngine {
  private static final ScalarFunction EXTENSION =
      ScalarFunction.named("extension")
          .propagatesNull()
          .total()
          .overload(STRING, STRING, CsvEngine::extension);

  private CsvEngine() {}

  /** The rule runs late, when the built-in ones have brought each filter down to its table. */
  static Planner.Builder planner(Path folder) {
    return Planner.builder()
        .catalog(new CsvCatalog(folder))
        .function(EXTENSION)
        .rule(Phase.LATE, new PushFilterIntoScan());
  }

  private static String extension(String file) {
    int dot = file.lastIndexOf('.');
    return dot < 0 ? null : file.substring(dot + 1);
  }

  public static void main(String[] args) {
    if (args.length != 2 || args[1] == null) {
      System.err.println("usage: CsvEngine FOLDER SQL");
      System.exit(2);
    }
    Planner planner = planner(Path.of(args[0])).build();
    try {
      LogicalPlan plan = planner.optimize(planner.analyze(args[1]).plan());
      System.out.println(plan.explain());
      planner.run(plan).forEach(System.out::println);
    } catch (SqlException e) {
      System.err.print(e.diagnostics().map(DiagnosticRenderer.PLAIN::render).mkString());
      System.exit(1);
    }
  }
}
