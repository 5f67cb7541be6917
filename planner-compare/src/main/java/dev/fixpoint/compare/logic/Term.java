package dev.fixpoint.compare.logic;

import io.vavr.collection.Array;
import java.math.BigDecimal;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A value or a two-valued formula. {@link TermFactory} makes each only once, so {@code ==} compares
 * them.
 *
 * <p>A value is NULL or a point on one number line. Exact numbers, dates (as days) and booleans (as
 * 0 and 1) stand for themselves. The values of any other type lie on it in their order, at points
 * that are not known.
 */
public final class Term {
  /** What a term is, and what its operands are. */
  public enum Kind {
    /** Ranges over NULL and all points, or NULL and the integers. */
    VARIABLE,
    NULL,
    /** Its label is a BigDecimal. */
    NUMBER,
    /** Its label is a Literal of a type that is not a number. */
    LITERAL,
    /** A function of which nothing is known but its label, a {@link Symbol}. */
    APPLY,
    /** A formula, the value if it holds, and the value if not. */
    IF,
    /** Arithmetic is exact, and takes NULL for 0. */
    ADD,
    MULTIPLY,
    /** The sum of the values of one summand. */
    TOTAL,
    /** The least of the values of some summands, none of which is NULL; unknown without any. */
    LEAST,
    GREATEST,
    /** The bag of some summands as one value, for a function to take. */
    BAG,
    /** A {@link Summand} with its variables bound: they are its label. */
    SUMMAND,
    /** True if it has no operands. */
    AND,
    NOT,
    IS_NULL,
    /** Identity, under which NULL is NULL. */
    SAME,
    LESS,
    /** A predicate of which nothing is known but its label, such as being a row of a table. */
    HOLDS,
    /** Whether one summand has a row. */
    EXISTS
  }

  private final int id;
  private final Kind kind;
  private final Object label;
  private final Array<Term> operands;
  private final BitSet variables = new BitSet();
  private final int nesting;
  private final boolean integral;
  private final boolean nullable;

  /** The label of a variable. */
  record VariableName(int number, boolean isIntegral) {}

  /** The label of a closed summand. Its level is above that of each summand within it. */
  record Binding(Array<Term> variables, int level) {}

  Term(int id, Kind kind, Object label, Array<Term> operands) {
    this.id = id;
    this.kind = kind;
    this.label = label;
    this.operands = operands;
    int deepest = 0;
    for (Term operand : operands) {
      variables.or(operand.variables);
      deepest = Math.max(deepest, operand.nesting);
    }
    if (label instanceof VariableName name) {
      variables.set(name.number());
    } else if (label instanceof Binding binding) {
      binding.variables().forEach(bound -> variables.andNot(bound.variables));
    }
    this.nesting =
        label instanceof Binding binding ? Math.max(deepest, binding.level() + 1) : deepest;
    this.integral =
        switch (kind) {
          case VARIABLE -> ((VariableName) label).isIntegral();
          case NUMBER -> ((BigDecimal) label).scale() <= 0;
          case APPLY -> ((Symbol) label).isIntegral();
          case IF, SUMMAND -> operands.tail().forAll(Term::isIntegral);
          case NULL, ADD, MULTIPLY, TOTAL, LEAST, GREATEST -> operands.forAll(Term::isIntegral);
          default -> false;
        };
    this.nullable =
        switch (kind) {
          case VARIABLE, NULL -> true;
          case APPLY -> ((Symbol) label).isNullable();
          case IF -> operands.tail().exists(Term::isNullable);
          default -> false;
        };
  }

  public Kind kind() {
    return kind;
  }

  public boolean is(Kind other) {
    return kind == other;
  }

  public Object label() {
    return label;
  }

  public Array<Term> operands() {
    return operands;
  }

  public Term operand(int position) {
    return operands.get(position);
  }

  /** Whether it is an integer wherever it is not NULL. */
  public boolean isIntegral() {
    return integral;
  }

  public boolean isNullable() {
    return nullable;
  }

  public boolean isConstant() {
    return kind == Kind.NULL || kind == Kind.NUMBER || kind == Kind.LITERAL;
  }

  /** Whether the two have a free variable in common. */
  public boolean sharesVariableWith(Term other) {
    return variables.intersects(other.variables);
  }

  public boolean hasVariablesOf(Term other) {
    return variables.equals(other.variables);
  }

  public boolean dependsOn(Array<Term> some) {
    return some.exists(this::sharesVariableWith);
  }

  /** The term and all that is in it, each once. */
  public Set<Term> parts() {
    Set<Term> found = new LinkedHashSet<>();
    addParts(found);
    return found;
  }

  private void addParts(Set<Term> found) {
    if (found.add(this)) {
      operands.forEach(operand -> operand.addParts(found));
    }
  }

  /** A level above that of every summand in it. */
  int nesting() {
    return nesting;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other;
  }

  @Override
  public int hashCode() {
    return id;
  }

  @Override
  public String toString() {
    return switch (kind) {
      case VARIABLE -> "x" + ((VariableName) label).number();
      case NUMBER, LITERAL -> label.toString();
      case APPLY, HOLDS -> label + operands.mkString("(", ", ", ")");
      case SUMMAND ->
          ((Binding) label).variables().mkString(" ") + operands.mkString(": ", ", ", "");
      default -> kind + operands.mkString("(", ", ", ")");
    };
  }
}
