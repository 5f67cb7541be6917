package dev.fixpoint.benchmarks.speed;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The queries that one operation of a benchmark goes through, so that each counts once. */
@State(Scope.Benchmark)
public class Pass {
  /** No file's name holds it. */
  static final String SEPARATOR = "/";

  @Param(".")
  public String folder = ".";

  /** The names of the queries to leave out. */
  @Param(SEPARATOR)
  public String skipped = SEPARATOR;

  String schema = "";
  List<String> queries = List.of();

  @Setup
  public void read() throws IOException {
    Workload workload = Workload.read(Path.of(folder));
    workload.queries().keySet().removeAll(List.of(skipped.split(SEPARATOR, -1)));
    schema = workload.schema();
    queries = List.copyOf(workload.queries().values());
  }
}
