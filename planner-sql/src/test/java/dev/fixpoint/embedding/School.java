package dev.fixpoint.embedding;

import dev.fixpoint.analysis.Analysis;
import dev.fixpoint.catalog.Catalog;
import dev.fixpoint.sql.Catalogs;
import dev.fixpoint.sql.Planner;
import io.vavr.collection.Array;

/** The tables that the tests of the exported API share. */
final class School {
  static final Catalog CATALOG =
      Catalogs.fromDdl(
          """
          CREATE TABLE student (id BIGINT, name STRING, age INT, city STRING);
          CREATE TABLE exam (examId BIGINT, studentId BIGINT, subject STRING, score INT);
          CREATE TABLE club (id BIGINT, title STRING);
          CREATE VIEW adult AS SELECT id, name FROM student WHERE age >= 18;
          INSERT INTO student VALUES (1, 'Ada', 20, 'Oslo'), (2, 'Bo', 17, NULL);
          INSERT INTO exam VALUES (10, 1, 'math', 3), (11, 1, 'art', 4), (12, 2, 'math', 5);
          """);

  static final Planner PLANNER = builder().build();

  private School() {}

  static Planner.Builder builder() {
    return Planner.builder().catalog(CATALOG);
  }

  /** Each fault as its class and the text that it underlines. */
  static Array<String> faults(Analysis analysis) {
    return analysis.diagnostics().map(fault -> fault.errorClass() + " " + fault.span().text());
  }

  static String rows(Planner planner, Analysis analysis) {
    return planner.run(planner.optimize(analysis.plan())).mkString(" ");
  }

  static String rows(Planner planner, String sql) {
    return rows(planner, planner.analyze(sql));
  }
}
