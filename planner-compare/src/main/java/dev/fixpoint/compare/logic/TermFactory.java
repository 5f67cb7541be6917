package dev.fixpoint.compare.logic;

import dev.fixpoint.compare.logic.Term.Kind;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.limit.Deadline;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Makes the terms of one proof, with the simplifications that need no look into a summand. */
public final class TermFactory {
  private static final int MOST_TERMS = 1_000_000;
  private static final int STEPS_PER_CHECK = 256;
  private static final String NO_LABEL = "";

  private record Key(Kind kind, Object label, Array<Term> operands) {}

  private record BoundPosition(int nesting, int position, boolean isIntegral) {}

  private final Map<Key, Term> known = new HashMap<>();
  private final Map<BoundPosition, Term> boundVariables = new HashMap<>();
  private final Map<Term, Term> nullTests = new HashMap<>();
  private final Map<Symbol, Function<Array<Term>, Option<Term>>> evaluators = new HashMap<>();
  private final Deadline deadline;
  private int variableCount;
  private long steps;

  public TermFactory(Deadline deadline) {
    this.deadline = deadline;
  }

  /** Counts a piece of work, and throws if the time is up. */
  public void step() {
    if (++steps % STEPS_PER_CHECK == 0) {
      deadline.check();
    }
  }

  public Term variable(boolean isIntegral) {
    return make(Kind.VARIABLE, new Term.VariableName(variableCount++, isIntegral), Array.empty());
  }

  public Term nullValue() {
    return make(Kind.NULL, Array.empty());
  }

  public Term number(long value) {
    return number(BigDecimal.valueOf(value));
  }

  public Term number(BigDecimal value) {
    return make(Kind.NUMBER, value.stripTrailingZeros(), Array.empty());
  }

  /** A constant that is neither NULL nor stands on the number line as itself. */
  public Term literal(Literal value) {
    return make(Kind.LITERAL, value, Array.empty());
  }

  /** Lets a function be computed where all its arguments are constants. */
  public void define(Symbol function, Function<Array<Term>, Option<Term>> evaluator) {
    evaluators.putIfAbsent(function, evaluator);
  }

  public Term apply(Symbol function, Array<Term> arguments) {
    Function<Array<Term>, Option<Term>> evaluator = evaluators.get(function);
    Option<Term> value =
        evaluator != null && arguments.forAll(Term::isConstant)
            ? evaluator.apply(arguments)
            : Option.none();
    return value.getOrElse(() -> make(Kind.APPLY, function, arguments));
  }

  public Term holds(Object predicate, Array<Term> arguments) {
    return make(Kind.HOLDS, predicate, arguments);
  }

  public Term choose(Term condition, Term then, Term otherwise) {
    if (isTrue(condition) || then.equals(otherwise)) {
      return then;
    }
    return condition.is(Kind.NOT)
        ? choose(condition.operand(0), otherwise, then)
        : make(Kind.IF, Array.of(condition, then, otherwise));
  }

  /** A simpler term that has the same value wherever the given one is not NULL. */
  public Term whereNotNull(Term value) {
    if (value.is(Kind.IF) && value.operand(1).is(Kind.NULL)) {
      return whereNotNull(value.operand(2));
    }
    return value.is(Kind.IF) && value.operand(2).is(Kind.NULL)
        ? whereNotNull(value.operand(1))
        : value;
  }

  public Term add(Term left, Term right) {
    if (left.label() instanceof BigDecimal first && right.label() instanceof BigDecimal second) {
      return number(first.add(second));
    } else if (isZero(left) && !right.isNullable()) {
      return right;
    }
    return isZero(right) && !left.isNullable() ? left : make(Kind.ADD, Array.of(left, right));
  }

  public Term subtract(Term left, Term right) {
    return add(left, multiply(number(-1), right));
  }

  public Term multiply(Term left, Term right) {
    if (isZero(left) || isZero(right)) {
      return number(0);
    } else if (left.label() instanceof BigDecimal first
        && right.label() instanceof BigDecimal second) {
      return number(first.multiply(second));
    } else if (left.equals(number(1)) && !right.isNullable()) {
      return right;
    }
    return right.equals(number(1)) && !left.isNullable()
        ? left
        : make(Kind.MULTIPLY, Array.of(left, right));
  }

  public Term sum(Array<Term> values) {
    return values.foldLeft(number(0), this::add);
  }

  boolean isZero(Term value) {
    return value.is(Kind.NULL)
        || (value.label() instanceof BigDecimal number && number.signum() == 0);
  }

  public Term truth(boolean value) {
    Term always = make(Kind.AND, Array.empty());
    return value ? always : not(always);
  }

  public boolean isTrue(Term formula) {
    return formula.is(Kind.AND) && formula.operands().isEmpty();
  }

  public boolean isFalse(Term formula) {
    return formula.is(Kind.NOT) && isTrue(formula.operand(0));
  }

  public Term not(Term formula) {
    return formula.is(Kind.NOT) ? formula.operand(0) : make(Kind.NOT, Array.of(formula));
  }

  public Term and(Term... formulas) {
    return and(Array.of(formulas));
  }

  public Term and(Array<Term> formulas) {
    Set<Term> all = new LinkedHashSet<>();
    formulas.forEach(formula -> conjuncts(formula).forEach(all::add));
    for (Term conjunct : all) {
      if (conjunct.is(Kind.NOT) && conjuncts(conjunct.operand(0)).forAll(all::contains)) {
        return truth(false);
      }
    }
    return all.size() == 1 ? all.iterator().next() : make(Kind.AND, Array.ofAll(all));
  }

  public Term or(Term... formulas) {
    return or(Array.of(formulas));
  }

  /** What all the alternatives share is taken out of them. */
  public Term or(Array<Term> formulas) {
    Array<Term> possible = formulas.reject(this::isFalse);
    if (possible.size() < 2) {
      return possible.isEmpty() ? truth(false) : possible.head();
    }
    Array<Term> shared = possible.map(TermFactory::conjuncts).reduce(Array::retainAll);
    return and(
        shared.append(not(and(possible.map(each -> not(and(conjuncts(each).removeAll(shared))))))));
  }

  public Term implies(Term premise, Term conclusion) {
    return not(and(premise, not(conclusion)));
  }

  public Term differ(Term formula, Term other) {
    return or(and(formula, not(other)), and(other, not(formula)));
  }

  public static Array<Term> conjuncts(Term formula) {
    return formula.is(Kind.AND) ? formula.operands() : Array.of(formula);
  }

  public Term isNull(Term value) {
    if (!value.isNullable() || value.is(Kind.NULL)) {
      return truth(value.is(Kind.NULL));
    }
    Term test = nullTests.get(value);
    if (test == null) {
      test =
          value.is(Kind.IF) ? inBranches(value, this::isNull) : make(Kind.IS_NULL, Array.of(value));
      nullTests.put(value, test);
    }
    return test;
  }

  public Term noneIsNull(Array<Term> values) {
    return and(values.map(value -> not(isNull(value))));
  }

  public Term same(Term left, Term right) {
    if (left.equals(right)) {
      return truth(true);
    } else if (left.is(Kind.NULL) || right.is(Kind.NULL)) {
      return isNull(left.is(Kind.NULL) ? right : left);
    } else if (orderOf(left, right).exists(order -> order != 0)) {
      return truth(false);
    } else if (left.isConstant() && !right.isConstant()) {
      return same(right, left);
    } else if (right.isConstant() && left.is(Kind.IF) && left.operands().exists(Term::isConstant)) {
      return inBranches(left, branch -> same(branch, right));
    }
    return make(Kind.SAME, Array.of(left, right));
  }

  public Term same(Array<Term> left, Array<Term> right) {
    return and(left.zipWith(right, this::same));
  }

  public Term less(Term left, Term right) {
    return left.equals(right)
        ? truth(false)
        : orderOf(left, right)
            .map(order -> truth(order < 0))
            .getOrElse(() -> make(Kind.LESS, Array.of(left, right)));
  }

  /** How two constants of one type compare; none for any other terms. */
  public static Option<Integer> orderOf(Term left, Term right) {
    if (left.label() instanceof BigDecimal first && right.label() instanceof BigDecimal second) {
      return Option.some(first.compareTo(second));
    } else if (left.label() instanceof Literal first
        && right.label() instanceof Literal second
        && first.type().equals(second.type())
        && first.type().isOrderable()
        && (first.type().equalMeansIdentical() || first.type().isFloatingPoint())) {
      return Option.some(first.type().compareNullsFirst(first.value(), second.value()));
    }
    return Option.none();
  }

  private Term inBranches(Term choice, UnaryOperator<Term> test) {
    Term condition = choice.operand(0);
    Term then = test.apply(choice.operand(1));
    Term otherwise = test.apply(choice.operand(2));
    if (isTrue(then) || isTrue(otherwise)) {
      return isTrue(then) ? or(condition, otherwise) : or(not(condition), then);
    }
    return or(and(condition, then), and(not(condition), otherwise));
  }

  /**
   * Binds a summand's variables. They are named by their position and by how many summands lie
   * within, so equal summands become one term, and none captures the variables of another.
   */
  Term close(Summand summand) {
    Array<Term> operands = summand.values().prepend(summand.condition());
    int nesting = operands.map(Term::nesting).max().get();
    Array<Term> bound =
        summand
            .variables()
            .zipWithIndex(
                (free, i) ->
                    boundVariables.computeIfAbsent(
                        new BoundPosition(nesting, i, free.isIntegral()),
                        position -> variable(position.isIntegral())));
    Summand renamed = assign(summand, bound);
    return make(
        Kind.SUMMAND,
        new Term.Binding(bound, nesting),
        renamed.values().prepend(renamed.condition()));
  }

  /** The summand of a closed term, with new variables. */
  public Summand open(Term closed) {
    return copy(
        new Summand(
            ((Term.Binding) closed.label()).variables(),
            closed.operand(0),
            closed.operands().tail()));
  }

  /** The same bag, with new variables. */
  public Summand copy(Summand summand) {
    return assign(summand, summand.variables().map(old -> variable(old.isIntegral())));
  }

  /** The summand with other terms in the place of its variables. */
  public Summand assign(Summand summand, Array<Term> replacements) {
    Map<Term, Term> done = new HashMap<>();
    summand.variables().zip(replacements).forEach(pair -> done.put(pair._1(), pair._2()));
    UnaryOperator<Term> replace = term -> replace(term, summand.variables(), done);
    return new Summand(
        replacements, replace.apply(summand.condition()), summand.values().map(replace));
  }

  private Term replace(Term term, Array<Term> variables, Map<Term, Term> done) {
    Term result = done.get(term);
    if (result == null) {
      result =
          term.dependsOn(variables)
              ? with(term, term.operands().map(each -> replace(each, variables, done)))
              : term;
      done.put(term, result);
    }
    return result;
  }

  /** A term like the given one, over other operands. */
  Term with(Term term, Array<Term> operands) {
    return switch (term.kind()) {
      case APPLY -> apply((Symbol) term.label(), operands);
      case IF -> choose(operands.get(0), operands.get(1), operands.get(2));
      case ADD -> add(operands.get(0), operands.get(1));
      case MULTIPLY -> multiply(operands.get(0), operands.get(1));
      case AND -> and(operands);
      case NOT ->
          operands.head().is(Kind.AND)
              ? or(operands.head().operands().map(this::not))
              : not(operands.head());
      case IS_NULL -> isNull(operands.head());
      case SAME -> same(operands.get(0), operands.get(1));
      case LESS -> less(operands.get(0), operands.get(1));
      default -> make(term.kind(), term.label(), operands);
    };
  }

  Term make(Kind kind, Array<Term> operands) {
    return make(kind, NO_LABEL, operands);
  }

  private Term make(Kind kind, Object label, Array<Term> operands) {
    step();
    if (known.size() > MOST_TERMS) {
      throw new OutOfReach("the formulas grew too large");
    }
    return known.computeIfAbsent(
        new Key(kind, label, operands), key -> new Term(known.size(), kind, label, operands));
  }
}
