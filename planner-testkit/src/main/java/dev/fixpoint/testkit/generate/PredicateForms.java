package dev.fixpoint.testkit.generate;

import dev.fixpoint.builtin.Builtins;
import dev.fixpoint.cast.Casts;
import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Case;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.expr.Or;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;
import java.util.function.Function;

/** The forms of condition. */
final class PredicateForms {
  private static final Array<String> LIKE_PATTERNS =
      Array.of(
          "a%",
          "%a", "%b%", "a", "%", "_", "a_", "a%a", "a%b", "", "_%", "a_%", "%_b", "a\\%", "a\\_b",
          "%\\%", "%%", "a%b%");

  private PredicateForms() {}

  static Array<ExpressionForm> all() {
    return Array.of(
        form(80, terms -> compare(terms, terms.key())),
        form(16, PredicateForms::compareCast),
        form(16, PredicateForms::compareOperation),
        form(10, PredicateForms::range),
        form(4, terms -> testsOfOnePair(terms, terms.leaf(terms.anyType()))),
        form(16, terms -> Expressions.isNull(terms.key())),
        form(16, terms -> Expressions.isNotNull(terms.key())),
        form(24, terms -> Expressions.not(terms.predicate())),
        form(16, terms -> And.of(operands(terms))),
        form(24, terms -> Or.of(operands(terms))),
        form(6, PredicateForms::disjunctionOfConjunctions),
        form(20, PredicateForms::inList),
        form(9, PredicateForms::like),
        form(
            5,
            terms ->
                Case.of(
                    terms.predicate(),
                    terms.literal(DataTypes.BOOLEAN),
                    terms.literal(DataTypes.BOOLEAN))),
        form(4, terms -> compare(terms, terms.predicate())),
        form(6, PredicateForms::guardedDivision),
        form(6, terms -> terms.allowsSubquery() ? Subqueries.predicate(terms) : terms.predicate()),
        form(
            6,
            terms ->
                Expressions.compare(Operator.LESS, ValueForms.chance(terms), Literal.of(0.5))));
  }

  static Operator comparison(Dice dice) {
    return dice.oneOf(
        Operator.EQUAL,
        Operator.EQUAL,
        Operator.EQUAL,
        Operator.NULL_SAFE_EQUAL,
        Operator.LESS,
        Operator.LESS_OR_EQUAL,
        Operator.GREATER,
        Operator.GREATER_OR_EQUAL);
  }

  /** Some condition on a value of any type. */
  static Expression test(ExpressionDraw terms, Expression value) {
    if (value.type().is(TypeKind.BOOLEAN)) {
      return value;
    }
    return value.type().isOrderable() && terms.percent(80)
        ? compare(terms, value)
        : Expressions.isNull(value);
  }

  private static ExpressionForm form(int weight, Function<ExpressionDraw, Expression> make) {
    return ExpressionForm.of(DataTypes.BOOLEAN, weight, make);
  }

  private static Expression compare(ExpressionDraw terms, Expression first) {
    Expression second = terms.partnerOf(first);
    return terms.percent(85)
        ? Expressions.compare(comparison(terms), first, second)
        : Expressions.compare(comparison(terms), second, first);
  }

  /** What rules solve for the column: {@code a + 1 > 3}, {@code year(d) = 2020}. */
  static Expression compareOperation(ExpressionDraw terms) {
    Expression operation = terms.simpleOperation();
    return Expressions.compare(comparison(terms), operation, terms.constantFor(operation));
  }

  static Expression compareCast(ExpressionDraw terms) {
    Expression value = terms.key();
    Array<Domain> targets =
        terms
            .vocabulary()
            .domains()
            .filter(
                domain ->
                    !domain.type().equals(value.type())
                        && (ValueForms.isUsualCast(value.type(), domain.type())
                            || ValueForms.isUsualCast(domain.type(), value.type()))
                        && Casts.canCast(value.type(), domain.type()));
    if (targets.isEmpty()) {
      return compare(terms, value);
    }
    DataType type = terms.weighted(targets, Domain::weight).type();
    Expression cast = Casts.cast(value, type);
    return switch (terms.below(8)) {
      case 0 -> Expressions.in(cast, Array.fill(2, () -> terms.literal(type, 35)));
      case 1 ->
          Expressions.compare(comparison(terms), cast, Casts.cast(terms.leaf(value.type()), type));
      default -> Expressions.compare(comparison(terms), cast, terms.literal(type, 35));
    };
  }

  /** Two tests of one value, which may overlap, contradict each other or cover everything. */
  private static Expression range(ExpressionDraw terms) {
    Expression value = terms.leaf(terms.anyType());
    Array<Expression> tests =
        Array.fill(
            2,
            () ->
                terms.percent(75)
                    ? Expressions.compare(comparison(terms), value, terms.literal(value.type()))
                    : inList(terms, value));
    return terms.percent(55) ? And.of(tests) : Or.of(tests);
  }

  private static Expression testsOfOnePair(ExpressionDraw terms, Expression first) {
    return testsOfOnePair(terms, first, terms.leaf(first.type()));
  }

  /** A comparison beside another of the same two values, or beside their NULL tests. */
  static Expression testsOfOnePair(Dice dice, Expression first, Expression second) {
    Expression comparison = Expressions.compare(comparison(dice), first, second);
    Array<Expression> nullTests = Array.of(Expressions.isNull(first), Expressions.isNull(second));
    Expression other =
        dice.oneOf(
            And.of(nullTests),
            And.of(nullTests),
            Or.of(nullTests),
            nullTests.head(),
            Expressions.compare(comparison(dice), second, first));
    return dice.percent(70) ? Or.of(comparison, other) : And.of(comparison, other);
  }

  private static Array<Expression> operands(ExpressionDraw terms) {
    Expression first = terms.predicate();
    Expression second =
        switch (terms.canRepeat(first) && !first.contains(Trait.SUBQUERY) ? terms.below(12) : -1) {
          case 0 -> first;
          case 1 -> Expressions.not(first);
          case 2 -> terms.literal(DataTypes.BOOLEAN);
          default -> terms.predicate();
        };
    return terms.percent(15) ? Array.of(first, second, terms.predicate()) : Array.of(first, second);
  }

  private static Expression disjunctionOfConjunctions(ExpressionDraw terms) {
    Expression shared = terms.withoutSubqueries().predicate();
    return Or.of(
        Array.fill(
            terms.oneOf(2, 2, 3),
            () ->
                terms.percent(15)
                    ? shared
                    : And.of(terms.percent(70) ? shared : terms.predicate(), terms.predicate())));
  }

  private static Expression inList(ExpressionDraw terms) {
    return inList(terms, terms.key());
  }

  private static Expression inList(ExpressionDraw terms, Expression value) {
    DataType type = value.type();
    Array<Expression> list =
        Array.fill(
            Constants.size(terms.oneOf(1, 2, 2, 3, 3, 12), terms.vocabulary(), terms),
            () -> terms.percent(88) ? terms.literal(type) : terms.leaf(type));
    Expression test =
        Expressions.in(value, terms.percent(20) ? list.append(Literal.nullOf(type)) : list);
    return terms.percent(25) ? Expressions.not(test) : test;
  }

  private static Expression like(ExpressionDraw terms) {
    return Builtins.call(
        "like",
        terms.of(DataTypes.STRING),
        terms.percent(90)
            ? Literal.of(terms.forConstant().pick(LIKE_PATTERNS))
            : terms.leaf(DataTypes.STRING));
  }

  private static Expression guardedDivision(ExpressionDraw terms) {
    Expression divisor = terms.leaf(DataTypes.INT);
    Expression test =
        compare(terms, Builtins.call(terms.oneOf("/", "%"), terms.leaf(DataTypes.INT), divisor));
    Expression guard = ValueForms.isNotZero(divisor);
    return switch (terms.below(4)) {
      case 0 -> test;
      case 1 -> Case.of(guard, test, terms.literal(DataTypes.BOOLEAN));
      default -> And.of(guard, test);
    };
  }
}
