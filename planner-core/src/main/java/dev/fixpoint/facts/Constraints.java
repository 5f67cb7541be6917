package dev.fixpoint.facts;

import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.expr.Or;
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
  private static final int MAX_SIZE_OF_CASES = 200;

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
    return new Prover(notNull, equivalences, predicates).implies(condition)
        || impliesInEachCase(condition);
  }

  /** Whether the condition is certain to be true of no row. */
  public boolean contradicts(Expression condition) {
    return new Prover(notNull, equivalences, predicates).contradicts(condition);
  }

  /** What is true of those rows for which a condition is. */
  public Constraints and(Expression condition) {
    Equivalences classes = equivalences;
    List<Expression> stated = predicates;
    Array<Expression> conjuncts = And.conjuncts(condition);
    for (int i = 0; i < conjuncts.size(); i++) {
      Expression conjunct = conjuncts.get(i);
      if (Equivalences.isStatedBy(conjunct)) {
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

  /** Whether the condition follows from each alternative of one of the known disjunctions. */
  private boolean impliesInEachCase(Expression condition) {
    boolean hasRoomForAssumption = predicates.size() < MAX_PREDICATES;
    if (!hasRoomForAssumption
        || condition.is(Operator.IS_NOT_NULL)
        || condition.size() > MAX_SIZE_OF_CASES) {
      return false;
    }
    for (int i = 0; i < predicates.size(); i++) {
      if (predicates.get(i) instanceof Or cases
          && cases.size() <= MAX_SIZE_OF_CASES
          && cases.references().intersects(condition.references())
          && cases.operands().forAll(alternative -> impliesIf(alternative, condition))) {
        return true;
      }
    }
    return false;
  }

  private boolean impliesIf(Expression assumption, Expression condition) {
    Constraints known = and(assumption);
    return new Prover(known.notNull, known.equivalences, known.predicates).implies(condition);
  }

  private static boolean isWorthKeeping(Expression conjunct) {
    return conjunct.isDeterministic()
        && conjunct.contains(Trait.COLUMN)
        && !conjunct.contains(Trait.SUBQUERY)
        && !(conjunct.is(Operator.IS_NOT_NULL) && conjunct.children().get(0) instanceof Column);
  }

  private static @Nullable Column constantColumnOf(Expression predicate) {
    boolean fixesValue =
        predicate.is(Operator.IS_NULL)
            || (predicate.is(Operator.EQUAL) && predicate.children().get(1) instanceof Literal);
    return fixesValue && predicate.children().get(0) instanceof Column column ? column : null;
  }
}
