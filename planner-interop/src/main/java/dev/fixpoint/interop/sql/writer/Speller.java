package dev.fixpoint.interop.sql.writer;

import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.RoutineId;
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
import org.jspecify.annotations.Nullable;

/** Fills a dialect's templates, or refuses the uses for which it has none. */
final class Speller {
  /** An argument from this length on is not repeated, or nested calls would double the text. */
  private static final int LONG_ARGUMENT = 400;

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
    Template template = templateOf(use);
    List<Sql> all = new ArrayList<>(values);
    all.addAll(use.extras());
    return evaluatingOnce(use, template, all, 0);
  }

  /** Spells an aggregate or window function, with its FILTER and OVER clauses. */
  Sql spellCall(Use use, List<Sql> values, String opening, Sql clauses) {
    Template template = templateOf(use);
    if (!template.hasBraces() || use.dropsOrdering()) {
      throw dialect.refusal(
          describe(use)
              + (template.hasBraces() ? " WITHIN GROUP" : ", whose template has no braces,"));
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

  /** Hands a random or long argument that the template repeats to a lambda around it. */
  private Sql evaluatingOnce(Use use, Template template, List<Sql> values, int from) {
    for (int i = from; i < use.size(); i++) {
      Sql value = values.get(i);
      boolean isVolatile = value.holds(Content.VOLATILE);
      if (template.usesOf(i) > 1 && (isVolatile || value.length() > LONG_ARGUMENT)) {
        Sql variable = Sql.atom("_v" + ++variables);
        values.set(i, variable);
        Array<Expression> operands = Array.of(use.arguments().get(i), Literal.NULL);
        if (values.stream().noneMatch(Speller::cannotBeInLambda)
            && canSpell(Constructs.APPLY, operands, use.type())) {
          Sql body = evaluatingOnce(use, template, values, i + 1);
          return spell(
              Constructs.APPLY,
              operands,
              List.of(value, lambda(List.of(variable), body)),
              use.type());
        }
        if (isVolatile) {
          throw dialect.refusal(describe(use) + " of a nondeterministic value");
        }
        values.set(i, value);
      }
    }
    return template.fill(values, use.size(), OPENING, CLOSING);
  }

  private static boolean cannotBeInLambda(Sql value) {
    return value.holds(Content.SUBQUERY)
        || value.holds(Content.AGGREGATE)
        || value.holds(Content.WINDOW);
  }

  private @Nullable String find(Use use) {
    return dialect.spellings().find(use.key()).template(use);
  }

  private Template templateOf(Use use) {
    String text = find(use);
    Template template = text == null ? null : templates.computeIfAbsent(text, Template::new);
    if (template == null || template.arity() > use.size() + use.extras().size()) {
      throw dialect.refusal(describe(use));
    }
    return template;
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
