package dev.fixpoint.answers;

import static org.assertj.core.api.Assertions.catchThrowable;

import dev.fixpoint.builtin.Builtins;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.function.CallSite;
import dev.fixpoint.function.FunctionTable;
import dev.fixpoint.function.SqlFunction;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.sql.Session;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;

/** Finds valid calls of the built-in functions, by watching the analysis of the answer tables. */
final class RecordedCalls {
  /** A call that was bound. Its lambdas are resolved, so that it can be bound again. */
  record Recorded(SqlFunction function, CallSite call) {}

  private RecordedCalls() {}

  static List<Recorded> inAllTables() {
    List<Recorded> calls = new ArrayList<>();
    Planner planner =
        Planner.builder()
            .functions(
                FunctionTable.of(
                    Builtins.table().functions().map(function -> new Watched(function, calls))))
            .build();
    for (AnswerTable table : AnswerTable.all()) {
      Session session = table.open(planner);
      for (AnswerTable.Entry entry : table.entries()) {
        // Some entries are meant to fail. Those that reach a limit are too slow to repeat.
        if (!entry.answer().equals("LIMIT_EXCEEDED")) {
          catchThrowable(() -> session.execute(entry.sql()).single().analyzed());
        }
      }
    }
    return calls;
  }

  private record Watched(SqlFunction function, List<Recorded> calls) implements SqlFunction {
    @Override
    public String name() {
      return function.name();
    }

    @Override
    public Array<String> aliases() {
      return function.aliases();
    }

    @Override
    public Array<String> signatures() {
      return function.signatures();
    }

    @Override
    public Expression bind(CallSite call) {
      Expression bound = function.bind(call);
      Array<Expression> arguments =
          Array.tabulate(
              call.size(), i -> call.isLambda(i) ? bound.children().get(i) : call.argument(i));
      calls.add(new Recorded(function, call.withArguments(arguments)));
      return bound;
    }
  }
}
