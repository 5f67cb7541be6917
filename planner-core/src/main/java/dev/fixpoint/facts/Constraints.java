package dev.fixpoint.facts;

import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Connective;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.limit.DeepStack;
import dev.fixpoint.tree.Trait;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is true of each row of a plan: some columns are not NULL, some have the same value, and some
 * predicates hold. The predicates are capped in number, and each is kept once, not once for each of
 * the equivalent columns that it could be stated on.
 */
public final class Constraints {
  /** Nothing is known. */
  public static final Constraints NONE =
      new Constraints(ColumnSet.EMPTY, Equivalences.NONE, List.of());

  private static final int MAX_PREDICATES = 32;

  private final ColumnSet notNull;
  private final Equivalences equivalences;
  private final List<Expression> predicates;

  private Constraints(ColumnSet notNull, Equivalences equivalences, List<Expression> predicates) {
    this.notNull = notNull;
    this.equivalences = equivalences;
    this.predicates = predicates;
  }

  /** The columns that are NULL in no row. */
  public ColumnSet notNull() {
    return notNull;
  }

  /**
   * The column and those that have the very same value in each row, NULL included. Floating-point
   * columns that only compare as equal are not among them: 0.0 is not -0.0.
   */
  public Array<Column> equivalentTo(Column column) {
    return Array.ofAll(equivalences.classOf(column));
  }

  /** Deterministic conditions that are true of each row, beyond the other two kinds of fact. */
  public Array<Expression> predicates() {
    return Array.ofAll(predicates);
  }

  /** The predicates on one column alone, also those that were stated on an equivalent one. */
  public Array<Expression> predicatesOn(Column column) {
    Array<Expression> found = Array.empty();
    for (int i = 0; i < predicates.size(); i++) {
      Expression restated = equivalences.restate(predicates.get(i), column.references());
      if (restated != null) {
        found = found.append(restated);
      }
    }
    return found;
  }

  /** The very value that a column has in each row, if there is one. */
  public Option<Literal> constantOf(Column column) {
    for (int i = 0; i < predicates.size(); i++) {
      Expression predicate = predicates.get(i);
      Column constant = constantColumnOf(predicate);
      if (constant != null
          && equivalences.areEquivalent(constant, column)
          && column.type().equalMeansIdentical()) {
        Literal value =
            predicate.is(Operator.IS_NULL)
                ? Literal.nullOf(column.type())
                : (Literal) predicate.children().get(1);
        return value.type().equals(column.type()) ? Option.some(value) : Option.none();
      }
    }
    return Option.none();
  }

  /** The columns that compare as equal, or are NULL, in all rows. */
  public ColumnSet constantColumns() {
    return determinedBy(ColumnSet.EMPTY);
  }

  /** Whether the condition is certain to be true of each row. */
  public boolean implies(Expression condition) {
    if (condition instanceof Connective connective) {
      return connective.decidingValue()
          ? isStated(condition)
              || DeepStack.callFor(
                  condition.height(), () -> connective.operands().exists(this::implies))
          : DeepStack.callFor(
              condition.height(), () -> connective.operands().forAll(this::implies));
    }
    if (condition.is(Operator.IS_NOT_NULL)
        && !Nulls.isNullable(condition.children().get(0), notNull)) {
      return true;
    }
    if (equatesColumns(condition)) {
      Column first = (Column) condition.children().get(0);
      return equivalences.areEquivalent(first, (Column) condition.children().get(1))
          && (condition.is(Operator.NULL_SAFE_EQUAL) || notNull.contains(first));
    }
    return condition.isTrue() || isStated(condition) || hasTestThat(condition, true);
  }

  /** Whether the condition is certain to be true of no row. */
  public boolean contradicts(Expression condition) {
    if (condition instanceof Literal) {
      return !condition.isTrue();
    }
    if (condition.is(Operator.IS_NULL) && !Nulls.isNullable(condition.children().get(0), notNull)) {
      return true;
    }
    for (int i = 0; i < predicates.size(); i++) {
      Expression known = predicates.get(i);
      if (negates(known, condition)
          || negates(condition, known)
          || (known.is(Operator.IS_NULL)
              && known.children().get(0) instanceof Column column
              && Nulls.rejects(condition, equivalences.closureOf(column.references())))) {
        return true;
      }
    }
    return hasTestThat(condition, false);
  }

  /** What is true of those rows for which a condition is. */
  public Constraints and(Expression condition) {
    Equivalences classes = equivalences;
    List<Expression> stated = predicates;
    Array<Expression> conjuncts = And.conjuncts(condition);
    for (int i = 0; i < conjuncts.size(); i++) {
      Expression conjunct = conjuncts.get(i);
      if (equatesColumns(conjunct)) {
        classes =
            classes.with((Column) conjunct.children().get(0), (Column) conjunct.children().get(1));
      } else if (stated.size() < MAX_PREDICATES && isWorthKeeping(conjunct)) {
        stated = Capped.concat(stated, List.of(conjunct));
      }
    }
    return new Constraints(
        classes.closureOf(notNull.union(Nulls.rejectedBy(condition))), classes, stated);
  }

  /** What is true of a row of this input beside a row of another. */
  Constraints plus(Constraints other) {
    return new Constraints(
        notNull.union(other.notNull),
        equivalences.plus(other.equivalences),
        Capped.latest(Capped.concat(predicates, other.predicates), MAX_PREDICATES));
  }

  Constraints withNotNull(ColumnSet columns) {
    return columns.isSubsetOf(notNull)
        ? this
        : new Constraints(equivalences.closureOf(notNull.union(columns)), equivalences, predicates);
  }

  /** Adds a column that is a copy of another. */
  Constraints withCopy(Column original, Column copy) {
    return new Constraints(
        notNull.contains(original) ? notNull.with(copy) : notNull,
        equivalences.with(original, copy),
        predicates);
  }

  Constraints restrictedTo(ColumnSet kept) {
    List<Expression> restated =
        predicates.isEmpty() ? predicates : new ArrayList<>(predicates.size());
    for (int i = 0; i < predicates.size(); i++) {
      Expression predicate = equivalences.restate(predicates.get(i), kept);
      if (predicate != null && (predicate == predicates.get(i) || !restated.contains(predicate))) {
        restated.add(predicate);
      }
    }
    return new Constraints(notNull.intersect(kept), equivalences.restrictedTo(kept), restated);
  }

  /** The columns in which two rows agree if they agree in the given ones. */
  ColumnSet determinedBy(ColumnSet columns) {
    ColumnSet determined = columns;
    for (int i = 0; i < predicates.size(); i++) {
      Column constant = constantColumnOf(predicates.get(i));
      determined = constant == null ? determined : determined.with(constant);
    }
    return equivalences.closureOf(determined);
  }

  private boolean isStated(Expression condition) {
    ColumnSet columns = condition.references();
    for (int i = 0; i < predicates.size(); i++) {
      Expression known = predicates.get(i);
      if (known.size() == condition.size()
          && condition.equals(equivalences.restate(known, columns))) {
        return true;
      }
    }
    return false;
  }

  /** Whether a known test of the condition's column implies it, or else whether one excludes it. */
  private boolean hasTestThat(Expression condition, boolean implies) {
    if (predicates.isEmpty()) {
      return false;
    }
    ColumnSet columns = equivalences.closureOf(condition.references());
    for (int i = 0; i < predicates.size(); i++) {
      ColumnTest known =
          predicates.get(i).references().intersects(columns)
              ? ColumnTest.of(predicates.get(i))
              : null;
      ColumnTest asked = known == null ? null : ColumnTest.of(condition);
      if (known != null
          && asked != null
          && (implies ? known.implies(asked) : known.excludes(asked))) {
        return true;
      }
    }
    return false;
  }

  private static boolean negates(Expression negation, Expression condition) {
    return negation.is(Operator.NOT) && negation.children().get(0).equals(condition);
  }

  private static boolean isWorthKeeping(Expression conjunct) {
    return conjunct.isDeterministic()
        && conjunct.contains(Trait.COLUMN)
        && !conjunct.contains(Trait.SUBQUERY)
        && !(conjunct.is(Operator.IS_NOT_NULL) && conjunct.children().get(0) instanceof Column);
  }

  private static boolean equatesColumns(Expression condition) {
    return (condition.is(Operator.EQUAL) || condition.is(Operator.NULL_SAFE_EQUAL))
        && condition.children().get(0) instanceof Column first
        && condition.children().get(1) instanceof Column second
        && first.type().equalMeansIdentical()
        && first.type().equals(second.type());
  }

  private static @Nullable Column constantColumnOf(Expression predicate) {
    boolean fixesValue =
        predicate.is(Operator.IS_NULL)
            || (predicate.is(Operator.EQUAL) && predicate.children().get(1) instanceof Literal);
    return fixesValue && predicate.children().get(0) instanceof Column column ? column : null;
  }
}
