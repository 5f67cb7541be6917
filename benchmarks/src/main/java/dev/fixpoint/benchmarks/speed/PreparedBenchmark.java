package dev.fixpoint.benchmarks.speed;

import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.optimizer.PreparedPlan;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** Binds prepared plans. Each constant that a query compares with becomes a parameter. */
@State(Scope.Benchmark)
public class PreparedBenchmark {
  private static final Pattern COMPARED_CONSTANT =
      Pattern.compile(
          "(?i)((?:[=<>]|\\blike|\\bbetween)\\s*)((?:date\\s+)?'[^']*'|\\d*\\.?\\d+\\b)");

  record Prepared(PreparedPlan plan, Map<String, Literal> values) {
    static Prepared of(String sql, Planner planner) {
      Map<String, Literal> values = new HashMap<>();
      Map<String, DataType> types = new HashMap<>();
      String open =
          COMPARED_CONSTANT
              .matcher(sql)
              .replaceAll(
                  match -> {
                    String name = "p" + values.size();
                    Expression constant =
                        planner.analyzeExpression(match.group(2), DataTypes.struct()).expression();
                    values.put(name, new Literal(constant.constantValue(), constant.type()));
                    types.put(name, constant.type());
                    return "$1 :" + name;
                  });
      return new Prepared(planner.prepare(open, QueryContext.DEFAULT, types), values);
    }
  }

  private final List<Prepared> statements = new ArrayList<>();

  @Setup
  public void prepare(Pass pass) {
    Planner planner = FixpointEngine.planner(pass.schema);
    pass.queries.forEach(sql -> statements.add(Prepared.of(sql, planner)));
  }

  @Benchmark
  public void bind(Blackhole sink) {
    for (Prepared statement : statements) {
      sink.consume(statement.plan().bind(statement.values()));
    }
  }
}
