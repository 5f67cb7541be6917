package dev.fixpoint.unresolved;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.NodeWriter;
import dev.fixpoint.expr.SortOrder;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** A call of a function or an operator. AND, OR and IN take any number of arguments. */
public final class UnresolvedFunction extends UnresolvedExpression {
  /** The name under which {@code SELECT TRANSFORM (…) USING 'command'} is a call. */
  public static final String SCRIPT = "script transform";

  private static final Set<String> INFIX_WORDS =
      Set.of("and", "or", "div", "like", "ilike", "rlike");

  /** IGNORE NULLS or RESPECT NULLS. */
  public enum NullTreatment {
    UNSPECIFIED,
    IGNORE,
    RESPECT
  }

  /** What a call may have besides its arguments. */
  public record Clauses(
      boolean distinct,
      NullTreatment nullTreatment,
      Array<SortOrder> withinGroup,
      Option<Expression> filter,
      Option<UnresolvedWindow> window) {
    public static final Clauses NONE =
        new Clauses(false, NullTreatment.UNSPECIFIED, Array.empty(), Option.none(), Option.none());

    private Array<Expression> after(Array<Expression> arguments) {
      return this == NONE
          ? arguments
          : arguments.appendAll(withinGroup).appendAll(filter).appendAll(window);
    }
  }

  private final Array<String> nameParts;
  private final Array<Expression> arguments;
  private final Clauses clauses;

  public UnresolvedFunction(String name, Array<Expression> arguments, Span span) {
    this(Array.of(name), arguments, Clauses.NONE, span);
  }

  public UnresolvedFunction(
      Array<String> nameParts, Array<Expression> arguments, Clauses clauses, Span span) {
    super(clauses.after(arguments), span);
    this.nameParts = nameParts;
    this.arguments = arguments;
    this.clauses = clauses;
  }

  /** The name as written, with its qualifier. */
  public Array<String> nameParts() {
    return nameParts;
  }

  /** The name as written, without its qualifier. */
  public String name() {
    return nameParts.get(nameParts.size() - 1);
  }

  public Array<Expression> arguments() {
    return arguments;
  }

  public Clauses clauses() {
    return clauses;
  }

  public boolean isDistinct() {
    return clauses.distinct();
  }

  public NullTreatment nullTreatment() {
    return clauses.nullTreatment();
  }

  public Array<SortOrder> withinGroup() {
    return clauses.withinGroup();
  }

  public Option<Expression> filter() {
    return clauses.filter();
  }

  public Option<UnresolvedWindow> window() {
    return clauses.window();
  }

  @Override
  protected Expression copy(Array<Expression> children) {
    if (clauses == Clauses.NONE) {
      return new UnresolvedFunction(nameParts, children, clauses, span());
    }
    Slices slices = new Slices(children);
    return new UnresolvedFunction(
        nameParts,
        slices.next(arguments),
        new Clauses(
            isDistinct(),
            nullTreatment(),
            slices.next(withinGroup()),
            slices.next(filter()),
            slices.next(window())),
        span());
  }

  @Override
  protected Object details() {
    return List.of(
        nameParts, arguments.size(), isDistinct(), nullTreatment().name(), filter().isDefined());
  }

  @Override
  protected void write(NodeWriter out) {
    if (isInfix()) {
      out.text("(").join(arguments, " " + name().toUpperCase(Locale.ROOT) + " ").text(")");
      return;
    }
    out.text(isSymbol() ? name() : Names.qualified(nameParts))
        .text(isDistinct() ? "(DISTINCT " : "(");
    out.join(arguments, ", ").text(")");
    if (!withinGroup().isEmpty()) {
      out.text(" WITHIN GROUP (ORDER BY ").join(withinGroup(), ", ").text(")");
    }
    filter().forEach(condition -> out.text(" FILTER (WHERE ").expression(condition).text(")"));
    if (nullTreatment() != NullTreatment.UNSPECIFIED) {
      out.text(" ").text(nullTreatment().name()).text(" NULLS");
    }
    window().forEach(window -> out.text(" OVER ").expression(window));
  }

  private boolean isInfix() {
    boolean takesThisMany =
        arguments.size() == 2 || (arguments.size() > 2 && !name().endsWith("like"));
    return takesThisMany && clauses == Clauses.NONE && (isSymbol() || INFIX_WORDS.contains(name()));
  }

  private boolean isSymbol() {
    return !name().isEmpty() && "+-*/%|&^~<>=!".indexOf(name().charAt(0)) >= 0;
  }
}
