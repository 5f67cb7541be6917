package dev.fixpoint.interop.sql.writer;

import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Cast;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.GeneratorCall;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.RoutineCall;
import dev.fixpoint.expr.RoutineId;
import dev.fixpoint.expr.WindowCall;
import dev.fixpoint.interop.sql.spelling.Constructs;
import dev.fixpoint.interop.sql.spelling.Dialect;
import dev.fixpoint.interop.sql.spelling.Template;
import dev.fixpoint.interop.sql.spelling.Use;
import dev.fixpoint.interop.sql.syntax.Precedence;
import dev.fixpoint.interop.sql.syntax.Sql;
import dev.fixpoint.interop.sql.syntax.Sql.Content;
import dev.fixpoint.interop.sql.syntax.Text;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Fills a dialect's templates, or refuses the uses for which it has none. */
final class Speller {
  /** An argument from this length on is not repeated, or nested calls would double the text. */
  private static final int LONG_ARGUMENT = 400;

  /** From this height on, an expression may have such an argument. */
  private static final int HEIGHT_OF_LONG_TEXT = 7;

  private static final int LONGEST_QUOTATION = 100;

  /**
   * An aggregate could pass for the subquery's own, and an uncorrelated subquery runs only once.
   */
  private static final Set<Content> NOT_IN_SUBQUERIES =
      Set.of(Content.AGGREGATE, Content.WINDOW, Content.GROUP_KEY, Content.VOLATILE);

  private static final Set<Content> NOT_IN_LAMBDAS =
      Set.of(Content.AGGREGATE, Content.WINDOW, Content.GROUP_KEY, Content.SUBQUERY);

  private static final Text OPENING = new Text("(");
  private static final Text CLOSING = new Text(")");

  private final Dialect dialect;
  private final Map<String, Template> templates = new HashMap<>();
  private int variables;

  Speller(Dialect dialect) {
    this.dialect = dialect;
  }

  Sql literal(Literal literal) {
    return Sql.atom(dialect.literal(literal));
  }

  boolean canSpell(String name, Array<Expression> arguments, DataType type) {
    return find(new Use(dialect, name, arguments, type)) != null;
  }

  Sql spell(String name, Array<Expression> arguments, List<Sql> values, DataType type) {
    return spell(RoutineId.builtin(name), arguments, values, type);
  }

  Sql spell(RoutineId routine, Array<Expression> arguments, List<Sql> values, DataType type) {
    Use use = new Use(dialect, routine, arguments, type);
    return filled(null, use, templateOf(null, use), values);
  }

  /** Spells a call or cast of the query. It is refused before its arguments could be. */
  Sql spellWritten(Expression written, RoutineId routine, Supplier<List<Sql>> arguments) {
    Use use = new Use(dialect, routine, written.children(), written.type());
    Template template = templateOf(written, use);
    List<Sql> values = arguments.get();
    if (template.hasSubquery()
        && !(written instanceof GeneratorCall)
        && values.stream().anyMatch(value -> value.holdsAny(NOT_IN_SUBQUERIES))) {
      throw dialect.refusal(
          describe(written, use),
          "it needs a subquery, where a nondeterministic argument would be drawn only once");
    }
    return filled(written, use, template, values);
  }

  /** Whether the spelling of an expression may put its arguments into a lambda or a subquery. */
  boolean mayOpenScope(Expression expression) {
    if (expression instanceof AggregateCall
        || expression instanceof WindowCall
        || expression instanceof Alias) {
      return expression.children().exists(this::mayOpenScope);
    }
    if (expression.height() > HEIGHT_OF_LONG_TEXT) {
      return canSpell(Constructs.APPLY, Array.of(expression), expression.type());
    }
    RoutineId routine =
        expression instanceof RoutineCall call
            ? call.id()
            : expression instanceof Cast cast
                ? RoutineId.builtin(
                    cast.mode() == Cast.Mode.TRY ? Constructs.TRY_CAST : Constructs.CAST)
                : null;
    String text =
        routine == null
            ? null
            : find(new Use(dialect, routine, expression.children(), expression.type()));
    Template template = text == null ? null : templates.computeIfAbsent(text, Template::new);
    return (template != null && (template.hasSubquery() || template.hasLambda()))
        || expression.children().exists(this::mayOpenScope);
  }

  private Sql filled(@Nullable Expression written, Use use, Template template, List<Sql> values) {
    List<Sql> all = new ArrayList<>(values);
    all.addAll(use.extras());
    return evaluatingOnce(written, use, template, all, 0);
  }

  /** Spells an aggregate or window function, with its FILTER and OVER clauses. */
  Sql spellCall(Expression written, Use use, List<Sql> values, String opening, Sql clauses) {
    Template template = templateOf(written, use);
    if (!template.hasBraces() || use.dropsOrdering()) {
      throw dialect.refusal(
          describe(written, use),
          template.hasBraces() ? "it has no WITHIN GROUP there" : "its template has no braces");
    }
    List<Sql> all = new ArrayList<>(values);
    all.addAll(use.extras());
    Sql end = Sql.of(Precedence.ATOM, new Text(")" + use.nullTreatment()), clauses);
    return template.fill(all, use.size(), new Text(opening), end);
  }

  Sql lambda(List<Sql> parameters, Sql body) {
    List<Sql> values = new ArrayList<>(List.of(body));
    values.addAll(parameters);
    return spell(
        Constructs.LAMBDA, Array.fill(values.size(), Literal.NULL), values, DataTypes.NULL);
  }

  /** Gives a name to a random or long argument that the template repeats. */
  private Sql evaluatingOnce(
      @Nullable Expression written, Use use, Template template, List<Sql> values, int from) {
    for (int i = from; i < use.size(); i++) {
      Sql value = values.get(i);
      boolean isVolatile = value.holds(Content.VOLATILE);
      if (template.usesOf(i) > 1 && (isVolatile || value.length() > LONG_ARGUMENT)) {
        Sql variable = Sql.atom("_v" + ++variables);
        values.set(i, variable);
        Use naming =
            new Use(
                dialect,
                Constructs.APPLY,
                Array.of(use.arguments().get(i), Literal.NULL, Literal.NULL),
                use.type());
        String text = find(naming);
        Template apply = text == null ? null : templates.computeIfAbsent(text, Template::new);
        // A generator's template is a table, which cannot stand in a value's place.
        if (apply != null && !(written instanceof GeneratorCall) && canName(value, values, apply)) {
          Sql body = evaluatingOnce(written, use, template, values, i + 1);
          return apply.fill(List.of(value, variable, body), naming.size(), OPENING, CLOSING);
        }
        if (isVolatile) {
          throw dialect.refusal(
              describe(written, use), "it would draw a nondeterministic argument more than once");
        }
        values.set(i, value);
      }
    }
    return template.fill(values, use.size(), OPENING, CLOSING);
  }

  private static boolean canName(Sql value, List<Sql> others, Template apply) {
    Set<Content> forbidden = apply.hasSubquery() ? NOT_IN_SUBQUERIES : NOT_IN_LAMBDAS;
    return others.stream().noneMatch(other -> other.holdsAny(forbidden))
        && !(apply.hasSubquery() && value.holdsAny(forbidden));
  }

  private @Nullable String find(Use use) {
    return dialect.spellings().find(use.key()).template(use);
  }

  private Template templateOf(@Nullable Expression written, Use use) {
    String text = find(use);
    Template template = text == null ? null : templates.computeIfAbsent(text, Template::new);
    if (template == null || template.arity() > use.size() + use.extras().size()) {
      throw dialect.refusal(
          describe(written, use), written == null ? use.reason() : reasonFor(use));
    }
    return template;
  }

  private static String reasonFor(Use use) {
    if (!use.reason().isEmpty()) {
      return use.reason();
    }
    if (!use.key().equals(use.name())) {
      return use.key().startsWith("user:")
          ? describe(use) + " is not built in, and has been given no spelling"
          : "it depends on a setting, such as the time zone or ANSI mode";
    }
    return "the engine has no "
        + describe(use)
        + (use.isWindowed() ? " over a window" : "")
        + " that gives Spark's values";
  }

  private static String describe(@Nullable Expression written, Use use) {
    if (written == null) {
      return describe(use);
    }
    String text = written.size() > LONGEST_QUOTATION ? use.name() + "(…)" : written.displayName();
    return "`"
        + (text.length() > LONGEST_QUOTATION ? text.substring(0, LONGEST_QUOTATION) + "…" : text)
        + "`";
  }

  private static String describe(Use use) {
    return switch (use.name()) {
      case Constructs.CAST, Constructs.TRY_CAST ->
          use.name() + " from " + use.type(0) + " to " + use.type();
      case Constructs.SORT_KEY -> "sorting by " + use.type();
      case Constructs.RANGE_OFFSET -> "a RANGE frame of " + use.type(1) + " over " + use.type(0);
      case Constructs.LAMBDA -> "a lambda";
      case Constructs.BARRIER -> "a security barrier";
      case Constructs.NO_COLUMNS -> "a result without columns";
      default -> use.name() + use.arguments().map(Expression::type).mkString("(", ", ", ")");
    };
  }
}
