package dev.fixpoint.sql.parser;

import dev.fixpoint.sql.grammar.SqlGrammar;
import org.antlr.v4.runtime.RuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.ATN;
import org.antlr.v4.runtime.atn.RuleTransition;
import org.antlr.v4.runtime.misc.IntervalSet;

/** A place in the grammar, with the rules that led there. */
record ParserState(int state, RuleContext context) {
  IntervalSet expected() {
    return SqlGrammar._ATN.getExpectedTokens(state, context);
  }

  /** Whether a token of the type may come next. Unlike {@link #expected}, this builds no set. */
  static boolean accepts(int state, RuleContext context, int type) {
    ATN grammar = SqlGrammar._ATN;
    IntervalSet next = grammar.nextTokens(grammar.states.get(state));
    for (RuleContext rule = context; !next.contains(type); rule = rule.parent) {
      if (next.getMinElement() != Token.EPSILON || rule.parent == null) {
        return false;
      }
      next =
          grammar.nextTokens(
              ((RuleTransition) grammar.states.get(rule.invokingState).transition(0)).followState);
    }
    return true;
  }
}
