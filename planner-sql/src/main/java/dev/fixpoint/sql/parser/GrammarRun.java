package dev.fixpoint.sql.parser;

import dev.fixpoint.limit.Deadline;
import dev.fixpoint.sql.grammar.SqlGrammar;
import dev.fixpoint.sql.grammar.SqlGrammar.ExpressionContext;
import dev.fixpoint.tree.support.DeepStack;
import java.util.List;
import java.util.function.Function;
import org.antlr.v4.runtime.ParserRuleContext;

/**
 * One run of the generated parser, which builds each expression as it ends and watches the limits.
 */
final class GrammarRun extends SqlGrammar {
  /** How many of the levels that {@link DeepStack} counts one level of brackets costs here. */
  private static final int STACK_LEVELS_PER_BRACKET = 3;

  private static final int RULES_PER_DEADLINE_CHECK = 4096;

  private final AstBuilder ast;
  private final Deadline deadline;
  private int nesting;
  private int ruleCount;

  private GrammarRun(LexemeStream tokens, ParserSettings settings, Deadline deadline) {
    super(tokens);
    this.ast = new AstBuilder(settings, tokens);
    this.deadline = deadline;
    setBuildParseTree(false);
    setErrorHandler(new ReadingStrategy(tokens));
  }

  /**
   * Parses and builds on this thread, and starts over on a large stack if the input proves deep.
   */
  static <T> T parse(
      Lexeme[] tokens, ParserSettings settings, Deadline deadline, Function<GrammarRun, T> entry) {
    Readings.assign(tokens);
    try {
      return entry.apply(new GrammarRun(new LexemeStream(tokens), settings, deadline));
    } catch (StackTooSmall e) {
      return DeepStack.call(
          () -> entry.apply(new GrammarRun(new LexemeStream(tokens), settings, deadline)));
    }
  }

  AstBuilder ast() {
    return ast;
  }

  void checkDeadline() {
    if (ruleCount++ % RULES_PER_DEADLINE_CHECK == 0) {
      deadline.check();
    }
  }

  @Override
  public void enterRule(ParserRuleContext context, int state, int rule) {
    super.enterRule(context, state, rule);
    checkDeadline();

    if (nests(rule)) {
      ast.checkNesting(++nesting, context.start);
      if (DeepStack.isNeededFor(nesting * STACK_LEVELS_PER_BRACKET)) {
        throw new StackTooSmall();
      }
    }
  }

  @Override
  public void exitRule() {
    if (nests(_ctx.getRuleIndex())) {
      nesting--;
    }
    super.exitRule();
  }

  /** Every recursion in the grammar goes through one of these rules. */
  private static boolean nests(int rule) {
    return switch (rule) {
      case RULE_subquery,
          RULE_relationGroup,
          RULE_parenthesized,
          RULE_expressionList,
          RULE_call,
          RULE_argumentList,
          RULE_specialCall,
          RULE_caseExpression,
          RULE_subscript,
          RULE_groupingAnalytics,
          RULE_complexType ->
          true;
      default -> false;
    };
  }

  @Override
  @SuppressWarnings("NullAway") // The generated field has no annotation that allows null.
  protected void expressionParsed(ExpressionContext context) {

    context.built = ast.operators().expression(context);
    context.first = null;
    context.predicate = null;
    context.operands = List.of();
    context.operators = List.of();
  }

  private static final class StackTooSmall extends RuntimeException {
    private static final long serialVersionUID = 1;

    StackTooSmall() {
      super(null, null, false, false);
    }
  }
}
