package dev.fixpoint.testkit.generate;

import dev.fixpoint.builtin.Builtins;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.compare.rows.NearValues;
import dev.fixpoint.compare.rows.PlanTables;
import dev.fixpoint.compare.rows.TypeValues;
import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.function.CallContext;
import dev.fixpoint.function.CallSite;
import dev.fixpoint.function.FunctionTable;
import dev.fixpoint.function.SqlFunction;
import dev.fixpoint.interpreter.ExecutablePlan;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.rule.ExpressionRule;
import dev.fixpoint.rule.NodeRule;
import dev.fixpoint.rule.Rule;
import dev.fixpoint.settings.Settings;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.Iterator;
import java.util.Random;
import java.util.function.Function;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;

/**
 * Generates resolved, well-typed plans over small tables with hostile rows. The tables and their
 * rows are in the plan's Relation nodes. It is immutable, and the same seed gives the same plan.
 */
public final class PlanGenerator {
  private static final int ADDED_WEIGHT = 40;
  private static final int ADDED_AGGREGATE_COPIES = 4;
  private static final int PLAIN_PLANS_PER_VARIANT = 3;
  private static final PlanGenerator STANDARD =
      new PlanGenerator(
          Vocabulary.STANDARD,
          Option.none(),
          DrawnSettings.STANDARD
              .appendAll(
                  Array.fill(
                      PLAIN_PLANS_PER_VARIANT * DrawnSettings.STANDARD.size(), Settings.DEFAULT))
              .reverse());

  private final Vocabulary vocabulary;
  private final Option<Shape> aim;
  private final Array<Settings> settings;

  private PlanGenerator(Vocabulary vocabulary, Option<Shape> aim, Array<Settings> settings) {
    this.settings = settings;
    this.vocabulary = vocabulary;
    this.aim = aim;
  }

  /** The generator of every built-in kind of node, join and expression. */
  public static PlanGenerator standard() {
    return STANDARD;
  }

  /** Makes every plan contain a shape. */
  public PlanGenerator aimedAt(Shape shape) {
    return new PlanGenerator(vocabulary, Option.some(shape), settings);
  }

  /**
   * Binds each plan under one of these settings. By default a quarter of the plans have ANSI mode
   * off or a zone with daylight saving.
   */
  public PlanGenerator under(Settings first, Settings... others) {
    return new PlanGenerator(vocabulary, aim, Array.of(others).prepend(first));
  }

  /**
   * Adds a kind of node. To be run, a node of an engine's own must be an {@link ExecutablePlan}.
   */
  public <N extends LogicalPlan> PlanGenerator withNode(
      Class<N> kind, Function<PlanDraw, N> maker) {
    return with(vocabulary.plus(new NodeForm(kind, ADDED_WEIGHT, maker::apply)));
  }

  /** Adds a form of expression, for where one of this type is wanted. */
  public PlanGenerator withExpression(DataType type, Function<ExpressionDraw, Expression> maker) {
    ExpressionForm form = ExpressionForm.of(type, ADDED_WEIGHT, maker);
    // A condition on it makes it appear even in plans that have no use for its type.
    ExpressionForm test =
        ExpressionForm.of(
            DataTypes.BOOLEAN,
            ADDED_WEIGHT,
            terms -> PredicateForms.test(terms, maker.apply(terms)));
    return with(vocabulary.plus(form).plus(test));
  }

  /** Adds calls of a scalar or aggregate function on arguments of these types. */
  public PlanGenerator withFunction(SqlFunction function, DataType... parameterTypes) {
    Array<DataType> parameters = Array.of(parameterTypes);
    Function<Array<Expression>, Expression> bind =
        arguments -> function.bind(CallSite.of(function.name(), arguments, CallContext.DEFAULT));
    Function<ExpressionDraw, Expression> maker =
        terms -> bind.apply(FunctionForms.arguments(terms, parameters));
    Expression example = bind.apply(parameters.map(Literal::nullOf));
    if (example instanceof AggregateCall) {
      return with(vocabulary.plusAggregates(Array.fill(ADDED_AGGREGATE_COPIES, () -> maker)));
    }
    return withExpression(
        example.type(),
        terms ->
            example.isDeterministic() || terms.allowsChance()
                ? maker.apply(terms)
                : terms.leaf(example.type()));
  }

  /**
   * Adds calls of each scalar and aggregate function of a table, on the types that it is found to
   * take. Add an engine's types first.
   */
  public PlanGenerator withFunctions(FunctionTable table) {
    Array<SqlFunction> added =
        table
            .functions()
            .reject(function -> Builtins.table().lookup(function.name()).contains(function));
    if (added.isEmpty()) {
      return this;
    }
    CallShapes own = CallShapes.of(added, vocabulary);
    Function<ExpressionDraw, Expression> test =
        terms ->
            own.anyCall(terms)
                .map(call -> PredicateForms.test(terms, call))
                .getOrElse(terms::predicate);
    return with(
        vocabulary
            .plusFunctions(added)
            .plus(ExpressionForm.of(DataTypes.BOOLEAN, ADDED_WEIGHT, test)));
  }

  /**
   * Makes plans hold some things far more often: functions, given by name; the classes of nodes;
   * operators; types; and numbers and strings, as constants. Hints that mean nothing are ignored.
   */
  public PlanGenerator favouring(Iterable<?> hints) {
    return with(vocabulary.favouring(Array.ofAll(hints)));
  }

  /**
   * A plan over one set of rows after another, without end. The rows suit the constants and
   * conditions of the plan and of a rewrite of it, which may be the plan itself.
   */
  public Iterator<LogicalPlan> rowSets(LogicalPlan plan, LogicalPlan rewrite, long seed) {
    RowSets sets = new RowSets(vocabulary, plan, rewrite);
    return io.vavr.collection.Iterator.from(0).map(turn -> sets.fill(turn, Genome.mix(seed, turn)));
  }

  /** Adds columns and constants of a type with these values, in place of any that it had. */
  public PlanGenerator withType(DataType type, Object value, Object... otherValues) {
    if (!type.isOrderable()) {
      throw new IllegalArgumentException(
          "columns get sorted and compared, which " + type + " cannot be");
    }
    Array<Object> values = Array.of(otherValues).prepend(value);
    return with(vocabulary.plus(new Domain(type, ADDED_WEIGHT, new TypeValues(values, values))));
  }

  /**
   * Makes plans in which a rule is likely to be offered something, by the class that it takes. A
   * generator that is aimed already stays as it is.
   */
  public PlanGenerator suitedTo(Rule rule) {
    if (aim.isDefined()) {
      return this;
    } else if (rule instanceof NodeRule<?> nodeRule
        && !vocabulary.nodesOf(nodeRule.nodeClass()).isEmpty()) {
      return aimedAt(Shape.of(nodeRule.nodeClass()));
    }
    return rule instanceof ExpressionRule ? aimedAt(Shape.madeBy(RowNodes::computation)) : this;
  }

  /** The plan of a seed, to be given rows or varied. */
  public Sample sample(long seed) {
    return new Sample(this, new Genome(seed));
  }

  /** Plans over tables with rows, for a jqwik property. Both shrink. */
  public Arbitrary<LogicalPlan> plans() {
    return Arbitraries.fromGenerator(
        random -> new PlanShrinkable(sample(random.nextLong()).withRows(random.nextLong())));
  }

  /** A few tables with rows, whose columns share types and values. */
  public Arbitrary<Array<Table>> tables() {
    return Arbitraries.randomValue(
        random ->
            Tables.schema(vocabulary, diceFrom(random))
                .map(new Tables(vocabulary, diceFrom(random), Array.empty())::fill));
  }

  /** Expressions of a type over the columns, without subqueries or chance. */
  public Arbitrary<Expression> expressions(DataType type, Array<Column> columns) {
    return Arbitraries.randomValue(
        random -> {
          Dice dice = diceFrom(random);
          return new ExpressionDraw(
                  dice,
                  new Workshop(vocabulary, Array.empty(), dice),
                  Surroundings.TOP.sealed(),
                  columns)
              .of(type);
        });
  }

  LogicalPlan build(Dice dice) {
    return DrawnSettings.bind(underDefaults(dice), dice.pick(settings));
  }

  private LogicalPlan underDefaults(Dice dice) {
    Workshop workshop = new Workshop(vocabulary, Tables.schema(vocabulary, new Dice(dice)), dice);
    if (aim.isEmpty()) {
      return new PlanDraw(
              dice, workshop, Surroundings.TOP, dice.oneOf(1, 2, 2, 2, 3, 3, 3, 4, 4, 5))
          .anyPlan();
    }
    LogicalPlan aimed =
        aim.get()
            .make(new PlanDraw(dice, workshop, Surroundings.TOP, dice.oneOf(0, 1, 1, 1, 2, 2, 3)));
    return dice.percent(75)
        ? aimed
        : new PlanDraw(dice, workshop, Surroundings.TOP, 1).wrap(PlanDraw::anyPlan, aimed);
  }

  /** A draw over tables that have their rows already. */
  PlanDraw drawOverRows(long seed) {
    Dice dice = new Dice(new Genome(seed));
    Array<Table> tables =
        Tables.schema(vocabulary, new Dice(dice))
            .map(new Tables(vocabulary, new Dice(new Genome(~seed)), Array.empty())::fill);
    return new PlanDraw(
        dice, new Workshop(vocabulary, tables, dice), Surroundings.TOP, dice.oneOf(0, 1, 1, 2, 3));
  }

  private static Dice diceFrom(Random random) {
    return new Dice(new Genome(random.nextLong()));
  }

  LogicalPlan withRandomRows(LogicalPlan plan, long seed) {
    return PlanTables.replace(
        plan,
        new Tables(vocabulary, new Dice(new Genome(~seed)), NearValues.constantsOf(plan))::fill);
  }

  private PlanGenerator with(Vocabulary more) {
    return new PlanGenerator(more, aim, settings);
  }
}
