package dev.fixpoint.sql.parser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fixpoint.sql.command.CreateTable;
import dev.fixpoint.sql.grammar.SqlGrammar;
import io.vavr.collection.Array;
import org.antlr.v4.runtime.atn.DecisionState;
import org.antlr.v4.runtime.atn.LL1Analyzer;
import org.antlr.v4.runtime.misc.IntervalSet;
import org.junit.jupiter.api.Test;

class GrammarTest {
  /** ANTLR predicts, and so fills caches, only where one token does not decide. */
  @Test
  void oneTokenDecidesEveryChoice() {
    LL1Analyzer analyzer = new LL1Analyzer(SqlGrammar._ATN);
    for (DecisionState decision : SqlGrammar._ATN.decisionToState) {
      IntervalSet seen = new IntervalSet();
      for (IntervalSet alternative : analyzer.getDecisionLookahead(decision)) {
        assertThat(seen.and(alternative).toString(SqlGrammar.VOCABULARY))
            .as(
                "tokens that start two alternatives in %s",
                SqlGrammar.ruleNames[decision.ruleIndex])
            .isEqualTo("{}");
        seen.addAll(alternative);
      }
    }
  }

  @Test
  void everyKeywordCanBeAName() {
    for (String word : Keywords.all().removeAll(Array.of("NULL", "TRUE", "FALSE"))) {
      assertThat(
              Parsing.outline(
                  Parsing.query(
                      "SELECT x, %s, t.%1$s AS %1$s FROM db.%1$s WHERE %1$s = 1".formatted(word))))
          .isEqualTo(
              "Project [x, %s, t.%1$s AS %1$s] <Filter (%1$s = 1) <UnresolvedRelation db.%1$s>>"
                  .formatted(word));
    }
  }

  @Test
  void everyKeywordCanNameAColumnOfATable() {
    for (String word : Keywords.all()) {
      CreateTable table =
          (CreateTable) Parsing.statement("CREATE TABLE t (a INT, " + word + " INT)");
      assertThat(table.columns().map(column -> column.name().last())).containsExactly("a", word);
    }
  }
}
