package dev.fixpoint.compare.proof;

import static java.util.Objects.requireNonNull;

import dev.fixpoint.cast.Casts;
import dev.fixpoint.compare.logic.OutOfReach;
import dev.fixpoint.compare.logic.Summand;
import dev.fixpoint.compare.logic.Summations;
import dev.fixpoint.compare.logic.Symbol;
import dev.fixpoint.compare.logic.Term;
import dev.fixpoint.compare.logic.TermFactory;
import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Case;
import dev.fixpoint.expr.Cast;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Connective;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Lambda;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.NullBehavior;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.expr.Parameter;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Subquery;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Translates the expressions on one row. A condition becomes two formulas, for being true and for
 * being false; where neither holds it is NULL.
 *
 * <p>Where a call would fail, its term has some value: checked arithmetic goes on past the type's
 * range. A query that does not fail never sees that value, so which it is does not matter.
 */
final class RowScope {
  /** With so few 32-bit addends, a double holds every partial sum exactly. */
  private static final int LARGEST_EXACT_DOUBLE_SUM = 1_000;

  /** Translates the plan of a subquery. */
  @FunctionalInterface
  interface Subqueries {
    Array<Summand> rowsOf(LogicalPlan plan, RowScope outer);
  }

  private final Summations sums;
  private final TermFactory terms;
  private final ValueTerms values;
  private final Subqueries subqueries;
  private final Map<Integer, Term> columns;
  private final IdentityHashMap<Expression, Term> knownValues = new IdentityHashMap<>();
  private final IdentityHashMap<Subquery, Array<Summand>> knownRows = new IdentityHashMap<>();

  RowScope(Summations sums, Subqueries subqueries, Map<Integer, Term> columns) {
    this.sums = sums;
    this.terms = sums.terms();
    this.values = new ValueTerms(terms);
    this.subqueries = subqueries;
    this.columns = columns;
  }

  /** A scope that also has these columns. Any further values are ignored. */
  RowScope with(Array<Column> more, Array<Term> row) {
    Map<Integer, Term> all = new HashMap<>(columns);
    more.forEachWithIndex((column, i) -> all.put(column.id(), row.get(i)));
    return new RowScope(sums, subqueries, all);
  }

  Term isTrue(Expression condition) {
    return has(condition, true);
  }

  Term isFalse(Expression condition) {
    return has(condition, false);
  }

  /** The value as comparisons, groupings and sorts see it. */
  Term key(Expression expression) {
    return values.comparable(value(expression), expression.type());
  }

  Term value(Expression expression) {
    Term value = knownValues.get(expression);
    if (value == null) {
      value = values.folded(expression).getOrElse(() -> translate(expression));
      knownValues.put(expression, value);
    }
    return value;
  }

  /** The boolean that is true, false or else NULL as two formulas say. */
  Term threeValued(Term isTrue, Term isFalse) {
    Term otherwise =
        isFalse.equals(terms.not(isTrue))
            ? terms.number(0)
            : terms.choose(isFalse, terms.number(0), terms.nullValue());
    return terms.choose(isTrue, terms.number(1), otherwise);
  }

  private Term translate(Expression expression) {
    if (expression instanceof Column column) {
      return Option.of(columns.get(column.id()))
          .getOrElseThrow(() -> new OutOfReach("a column is not defined"));
    } else if (expression instanceof Alias alias) {
      return value(alias.expression());
    } else if (isPredicate(expression)) {
      return threeValued(isTrue(expression), isFalse(expression));
    } else if (expression instanceof Case choice) {
      return Array.range(0, choice.branchCount())
          .foldRight(
              value(choice.otherwise()),
              (i, rest) ->
                  terms.choose(isTrue(choice.condition(i)), value(choice.result(i)), rest));
    } else if (expression instanceof Cast cast) {
      return cast(cast);
    } else if (expression instanceof Subquery scalar) {
      return onlyValue(rowsOf(scalar));
    } else if (expression instanceof Call call) {
      return call(call);
    } else if (expression instanceof Parameter) {
      return terms.apply(new Symbol(expression, expression.type(), true), Array.empty());
    }
    throw new OutOfReach("it does not know the meaning of " + expression);
  }

  /** A scalar subquery with two rows fails, so any of their values will do. */
  private Term onlyValue(Array<Summand> rows) {
    Array<Summand> present = rows.map(row -> sums.where(row, terms.noneIsNull(row.values())));
    return rows.forAll(Summand::isSingle)
        ? rows.foldRight(
            terms.nullValue(), (row, rest) -> terms.choose(row.condition(), row.value(), rest))
        : terms.choose(
            sums.exists(present), sums.extreme(Term.Kind.GREATEST, present), terms.nullValue());
  }

  private Term cast(Cast cast) {
    DataType source = cast.child().type();
    Term child = value(cast.child());
    boolean keepsNumber =
        ValueTerms.isExact(source)
            && ValueTerms.isExact(cast.type())
            && ValueTerms.scaleOf(source) <= ValueTerms.scaleOf(cast.type())
            && (cast.isLossless() || (cast.mode() != Cast.Mode.TRY && !cast.isVariant()));
    if (keepsNumber || source.equals(cast.type())) {
      return child;
    }
    // An integer becomes the same double whatever its type.
    boolean widens = source.isIntegral() && cast.type().is(TypeKind.DOUBLE);
    Expression model = widens ? Casts.cast(new Column(0, "", DataTypes.BIGINT), cast.type()) : cast;
    Object name = model.withChildren(Array.of(Literal.nullOf(model.children().head().type())));
    return values.call(
        name,
        model,
        cast.introducesNull() ? NullBehavior.PROPAGATES : NullBehavior.IFF_NULL_ARGUMENT,
        Array.of(child));
  }

  private Term call(Call call) {
    if (call.arguments().exists(Lambda.class::isInstance)) {
      return withLambda(call);
    }
    Array<Term> arguments = call.arguments().map(this::value);
    if (call.is(Operator.COALESCE)) {
      return arguments.reduceRight(
          (first, rest) -> terms.choose(terms.isNull(first), rest, terms.whereNotNull(first)));
    } else if (call.isBuiltin("positive")) {
      return arguments.head();
    } else if (isExactArithmetic(call)) {
      return values.nullIfAnyNull(arguments, operands -> arithmetic(call.operator(), operands));
    }
    boolean commutes = call.is(Operator.ADD) || call.is(Operator.MULTIPLY);
    if (commutes && call.type().isFloatingPoint()) {
      return values.nullIfAnyNull(arguments, operands -> inOrderOfValue(call, operands));
    }
    return values.call(call.routine(), call, call.routine().nulls(), arguments);
  }

  /** Floating-point sums and products commute, though they do not associate. */
  private Term inOrderOfValue(Call call, Array<Term> operands) {
    Function<Array<Term>, Term> apply =
        ordered ->
            terms.whereNotNull(
                values.call(call.routine(), call, NullBehavior.IFF_NULL_ARGUMENT, ordered));
    return terms.choose(
        terms.less(operands.last(), operands.head()),
        apply.apply(operands.reverse()),
        apply.apply(operands));
  }

  /** The call is a function of the columns in it. */
  private Term withLambda(Call call) {
    if (call.contains(Trait.SUBQUERY)) {
      throw new OutOfReach("a call has both a lambda and a subquery");
    }
    Array<Column> inputs = call.collect(Column.class).distinct();
    Expression shape =
        call.transformUp(
            part ->
                part instanceof Column column
                    ? new Column(inputs.indexOf(column), "", column.type())
                    : part);
    return terms.apply(
        new Symbol(List.of(shape, inputs.map(Column::type)), call.type(), true),
        inputs.map(this::value));
  }

  /** Whether the call gives the true sum, difference, product or negation unless it fails. */
  private static boolean isExactArithmetic(Call call) {
    if (!ValueTerms.isExact(call.type())
        || call.id().isVariant()
        || call.routine().nulls() != NullBehavior.IFF_NULL_ARGUMENT
        || !call.arguments().forAll(argument -> ValueTerms.isExact(argument.type()))) {
      return false;
    }
    Array<Integer> scales = call.arguments().map(argument -> ValueTerms.scaleOf(argument.type()));
    int scale = ValueTerms.scaleOf(call.type());
    return switch (call.operator()) {
      case ADD, SUBTRACT, NEGATE -> scales.forAll(own -> own <= scale);
      case MULTIPLY -> scales.sum().intValue() <= scale;
      default -> false;
    };
  }

  private Term arithmetic(Operator operator, Array<Term> operands) {
    return switch (operator) {
      case ADD -> terms.add(operands.head(), operands.last());
      case SUBTRACT -> terms.subtract(operands.head(), operands.last());
      case MULTIPLY -> terms.multiply(operands.head(), operands.last());
      default -> terms.subtract(terms.number(0), operands.head());
    };
  }

  private static boolean isPredicate(Expression expression) {
    if (expression instanceof Call call) {
      return switch (call.operator()) {
        case NOT, IS_NULL, IS_NOT_NULL, IN, NULL_SAFE_EQUAL -> true;
        default -> call.operator().isComparison();
      };
    }
    return expression instanceof Connective
        || (expression instanceof Subquery subquery && subquery.kind() != Subquery.Kind.SCALAR);
  }

  private Term has(Expression condition, boolean truth) {
    terms.step();
    if (!isPredicate(condition)) {
      return terms.same(value(condition), terms.number(truth ? 1 : 0));
    } else if (condition instanceof Connective connective) {
      Array<Term> operands = connective.operands().map(operand -> has(operand, truth));
      return connective.decidingValue() == truth ? terms.or(operands) : terms.and(operands);
    } else if (condition instanceof Subquery subquery) {
      Term found =
          sums.exists(rowsOf(subquery).map(row -> sums.where(row, matches(subquery, row, truth))));
      return truth ? found : terms.not(found);
    }
    Call call = (Call) condition;
    Expression first = call.argument(0);
    return switch (call.operator()) {
      case NOT -> has(first, !truth);
      case IS_NULL -> is(truth, terms.isNull(value(first)));
      case IS_NOT_NULL -> is(!truth, terms.isNull(value(first)));
      case NULL_SAFE_EQUAL -> is(truth, terms.same(key(first), key(call.argument(1))));
      case IN -> {
        Array<Term> tests =
            call.arguments()
                .tail()
                .map(item -> compare(Operator.EQUAL, key(first), key(item), truth));
        yield truth ? terms.or(tests) : terms.and(tests);
      }
      default -> {
        Array<Term> sides =
            call.arguments().forAll(this::isSmallInteger)
                ? call.arguments().map(this::asInteger)
                : call.arguments().map(this::key);
        yield compare(call.operator(), sides.head(), sides.last(), truth);
      }
    };
  }

  /** An IN is true if some row is equal, and false unless some row may be. */
  private Term matches(Subquery subquery, Summand row, boolean certainly) {
    return terms.and(
        subquery
            .operands()
            .zipWith(
                row.values(),
                (operand, value) ->
                    is(
                        certainly,
                        compare(
                            Operator.EQUAL,
                            key(operand),
                            values.comparable(value, operand.type()),
                            certainly))));
  }

  private Term compare(Operator operator, Term leftOrNull, Term rightOrNull, boolean truth) {
    Term left = terms.whereNotNull(leftOrNull);
    Term right = terms.whereNotNull(rightOrNull);
    Term test =
        switch (operator) {
          case LESS -> terms.less(left, right);
          case GREATER -> terms.less(right, left);
          case LESS_OR_EQUAL -> terms.not(terms.less(right, left));
          case GREATER_OR_EQUAL -> terms.not(terms.less(left, right));
          default -> terms.same(left, right);
        };
    return terms.and(terms.noneIsNull(Array.of(leftOrNull, rightOrNull)), is(truth, test));
  }

  /** Whether a double is a sum of 32-bit integers, as {@code a + 10 / 2} is, and so not rounded. */
  private boolean isSmallInteger(Expression expression) {
    if (!expression.type().is(TypeKind.DOUBLE) || expression.size() > LARGEST_EXACT_DOUBLE_SUM) {
      return false;
    } else if (expression.isFoldable()) {
      return values
          .folded(expression)
          .exists(
              term ->
                  term.label() instanceof Literal literal
                      && literal.value() instanceof Double number
                      && number == number.intValue());
    } else if (expression instanceof Cast cast) {
      return cast.child().type().isIntegral() && !cast.child().type().is(TypeKind.BIGINT);
    }
    return (expression.is(Operator.ADD) || expression.is(Operator.SUBTRACT))
        && expression.children().forAll(this::isSmallInteger);
  }

  private Term asInteger(Expression small) {
    if (small.isFoldable()) {
      return terms.number(((Number) requireNonNull(small.constantValue())).longValue());
    }
    return small instanceof Call call
        ? values.nullIfAnyNull(
            call.arguments().map(this::asInteger),
            operands -> arithmetic(call.operator(), operands))
        : value(small.children().head());
  }

  private Term is(boolean truth, Term formula) {
    return truth ? formula : terms.not(formula);
  }

  private Array<Summand> rowsOf(Subquery subquery) {
    return knownRows.computeIfAbsent(subquery, key -> subqueries.rowsOf(subquery.plan(), this));
  }
}
