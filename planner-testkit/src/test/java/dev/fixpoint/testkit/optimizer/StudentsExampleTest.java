package dev.fixpoint.testkit.optimizer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.Join;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.rule.RuleChange;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.sql.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The example that the manual follows from text to plan. */
class StudentsExampleTest {
  private final List<RuleChange> changes = new ArrayList<>();
  private LogicalPlan optimized;

  @BeforeEach
  void plan() throws IOException {
    Session session = Planner.builder().listener(changes::add).build().newSession();
    String script = Files.readString(Path.of("../examples/students.sql"));
    int query = script.lastIndexOf("SELECT");
    session.execute(script.substring(0, query));
    changes.clear();
    optimized = session.execute(script.substring(query)).single().optimized();
  }

  @Test
  void rulesFirstFireInTheOrderOfTheStory() {
    assertThat(changes.stream().map(RuleChange::rule).distinct())
        .containsExactly(
            "ResolveRelations",
            "ResolveReferences",
            "EliminateSubqueryAliases",
            "ColumnPruning",
            "InferFiltersFromConstraints",
            "PushPredicateThroughJoin",
            "PushDownPredicate");
  }

  @Test
  void eachRuleDoesItsOwnPart() {
    assertThat(joinAfter("ColumnPruning").children()).hasOnlyElementsOfType(Project.class);
    assertThat(joinAfter("InferFiltersFromConstraints").condition())
        .hasToString("((id#0 = studentId#5) AND isnotnull(id#0) AND isnotnull(studentId#5))");
    assertThat(joinAfter("PushPredicateThroughJoin").children())
        .hasOnlyElementsOfType(Filter.class);
  }

  @Test
  void eachSideReadsTwoColumnsOfFilteredRows() {
    assertThat(optimized.explain())
        .isEqualTo(
            """
            Project [name#1, score#7]
            └─ Join INNER (id#0 = studentId#5)
               ├─ Project [id#0, name#1]
               │  └─ Filter isnotnull(id#0)
               │     └─ Relation student [id#0, name#1, age#2, city#3]
               └─ Project [studentId#5, score#7]
                  └─ Filter isnotnull(studentId#5)
                     └─ Relation exam [examId#4, studentId#5, subject#6, score#7]
            """);
  }

  private Join joinAfter(String rule) {
    RuleChange first =
        changes.stream().filter(change -> change.rule().equals(rule)).findFirst().orElseThrow();
    return first.after().collect(Join.class).single();
  }
}
