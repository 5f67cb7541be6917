package dev.fixpoint.testkit;

import static dev.fixpoint.testkit.RuleAssertions.assertPlanner;
import static dev.fixpoint.testkit.RuleAssertions.assertRule;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fixpoint.cast.Casts;
import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.function.AggregateFunction;
import dev.fixpoint.function.ScalarFunction;
import dev.fixpoint.function.SqlFunction;
import dev.fixpoint.interpreter.ExecutablePlan;
import dev.fixpoint.plan.Limit;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.rule.Rule;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.testkit.generate.PlanGenerator;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.UserType;
import io.vavr.collection.Array;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

/** Rules about an engine's own nodes, functions and types. */
class EngineExtensionsTest {
  /** The first rows of its child, in the child's order. */
  private static class Head extends LogicalPlan {
    final int count;

    Head(int count, LogicalPlan child) {
      super(Array.of(child), Array.empty());
      this.count = count;
    }

    @Override
    protected Array<Column> computeOutput() {
      return children().head().output();
    }

    @Override
    protected LogicalPlan copy(Array<LogicalPlan> children, Array<Expression> expressions) {
      return new Head(count, children.head());
    }

    @Override
    protected Object details() {
      return count;
    }

    @Override
    protected void write(NodeWriter out) {
      out.number(count);
    }
  }

  private static final class RunnableHead extends Head implements ExecutablePlan {
    RunnableHead(int count, LogicalPlan child) {
      super(count, child);
    }

    @Override
    protected LogicalPlan copy(Array<LogicalPlan> children, Array<Expression> expressions) {
      return new RunnableHead(count, children.head());
    }

    @Override
    public Iterator<List<Object>> rows(Context context) {
      return io.vavr.collection.Iterator.ofAll(context.rowsOf(children().head())).take(count);
    }
  }

  private static final class Caseless extends UserType {
    Caseless() {
      super("caseless");
    }

    @Override
    public int compare(Object left, Object right) {
      return ((String) left).compareToIgnoreCase((String) right);
    }

    @Override
    public Object key(Object value) {
      return ((String) value).toLowerCase(Locale.ROOT);
    }
  }

  private static final PlanGenerator WITH_HEADS =
      PlanGenerator.standard()
          .withNode(RunnableHead.class, draw -> new RunnableHead(draw.between(1, 3), draw.input()));
  private static final DataType CASELESS = new Caseless();
  private static final PlanGenerator WITH_CASELESS =
      PlanGenerator.standard().withType(CASELESS, "a", "A", "b");

  @Test
  void aRuleMayProduceANode() {
    assertRule(limitsAs(RunnableHead::new)).withPlans(200).isSound();
    assertThatThrownBy(
            assertRule(limitsAs((count, child) -> new RunnableHead(count + 1, child)))::isSound)
        .hasMessageContaining("changes the rows");
  }

  @Test
  void aRuleMayMatchANode() {
    assertRule(mergingHeads(Math::min)).using(WITH_HEADS).withPlans(200).isSound();
    assertThatThrownBy(assertRule(mergingHeads(Math::max)).using(WITH_HEADS)::isSound)
        .hasMessageContaining("changes the rows");
  }

  @Test
  void aNodeThatCannotBeRunIsNoPass() {
    PlanGenerator generator =
        PlanGenerator.standard().withNode(Head.class, draw -> new Head(1, draw.input()));
    Rule dropHead = Rule.on("DropHead", Head.class, head -> head.children().head());

    assertThatThrownBy(assertRule(limitsAs(Head::new)).allowingNewErrors()::preservesRows)
        .hasMessageContaining("ExecutablePlan");
    assertThatThrownBy(assertRule(dropHead).using(generator).withPlans(100)::preservesRows)
        .hasMessageContaining("ExecutablePlan");
  }

  @Test
  void aRuleMayMatchAFunction() {
    SqlFunction clamp =
        ScalarFunction.named("clamp")
            .strict()
            .total()
            .overload(DataTypes.INT, DataTypes.INT, (Integer x) -> Math.max(0, x));
    PlanGenerator generator = PlanGenerator.standard().withFunction(clamp, DataTypes.INT);
    Predicate<Expression> isClamp =
        part -> part instanceof Call call && call.routine().name().equals("clamp");
    Rule right =
        Rule.onExpression(
            "ClampOnce",
            Call.class,
            call -> isClamp.test(call) && isClamp.test(call.argument(0)) ? call.argument(0) : call);
    Rule wrong =
        Rule.onExpression(
            "ClampNever", Call.class, call -> isClamp.test(call) ? call.argument(0) : call);

    assertRule(right).using(generator).withPlans(200).isSound();
    assertThatThrownBy(assertRule(wrong).using(generator)::isSound)
        .hasMessageContainingAll("changes the rows", "clamp.bind(");
  }

  @Test
  void aRuleMayMatchAnAggregate() {
    SqlFunction xor =
        AggregateFunction.named("xor").reduction(DataTypes.INT, (Integer a, Integer b) -> a ^ b);
    Rule wrong =
        Rule.onExpression(
            "XorIgnoresDuplicates",
            AggregateCall.class,
            call ->
                call.routine().name().equals("xor") && call.isDistinct()
                    ? call.withDistinct(false)
                    : call);

    assertThatThrownBy(
            assertRule(wrong).using(PlanGenerator.standard().withFunction(xor, DataTypes.INT))
                ::isSound)
        .hasMessageContaining("changes the rows");
  }

  @Test
  void aRuleMayMeetAType() {
    Rule wrong =
        Rule.onExpression(
            "CompareAsText",
            Call.class,
            call ->
                call.is(Operator.EQUAL) && call.argument(0).type().equals(CASELESS)
                    ? call.mapChildren(side -> Casts.cast(side, DataTypes.STRING))
                    : call);

    assertThatThrownBy(assertRule(wrong).using(WITH_CASELESS)::isSound)
        .hasMessageContainingAll("changes the rows", "caseless 'A'");
  }

  @Test
  void theBuiltInRulesAreSoundAmongAnEnginesNodesAndTypes() {
    PlanGenerator both = WITH_HEADS.withType(CASELESS, "a", "A", "b");

    assertPlanner(Planner.builder().build()).using(both).withPlans(400).isSound();
  }

  private static Rule limitsAs(BiFunction<Integer, LogicalPlan, LogicalPlan> head) {
    return Rule.on(
        "LimitAsHead",
        Limit.class,
        limit ->
            limit.offset() == 0 && limit.count() < 10
                ? head.apply((int) limit.count(), limit.child())
                : limit);
  }

  private static Rule mergingHeads(BinaryOperator<Integer> count) {
    return Rule.on(
        "MergeHeads",
        RunnableHead.class,
        outer ->
            outer.children().head() instanceof Head inner
                ? new RunnableHead(count.apply(outer.count, inner.count), inner.children().head())
                : outer);
  }
}
