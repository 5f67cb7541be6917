package dev.fixpoint.interop.sql.writer;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Case;
import dev.fixpoint.expr.Cast;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Connective;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Lambda;
import dev.fixpoint.expr.LambdaVariable;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.expr.Parameter;
import dev.fixpoint.expr.RoutineId;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.expr.Volatility;
import dev.fixpoint.facts.Nulls;
import dev.fixpoint.interop.sql.spelling.Constructs;
import dev.fixpoint.interop.sql.spelling.Feature;
import dev.fixpoint.interop.sql.spelling.Spellings;
import dev.fixpoint.interop.sql.spelling.TypeFamilies;
import dev.fixpoint.interop.sql.syntax.Fragment;
import dev.fixpoint.interop.sql.syntax.Name;
import dev.fixpoint.interop.sql.syntax.Precedence;
import dev.fixpoint.interop.sql.syntax.Sql;
import dev.fixpoint.interop.sql.syntax.Sql.Content;
import dev.fixpoint.interop.sql.syntax.Text;
import dev.fixpoint.plan.Subquery;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DecimalType;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Scalar expressions. Each gets the engine's type for its own, so literals and casts are typed,
 * except where a neighbour makes the engine arrive at the same result without that.
 */
final class ExpressionWriter {
  /** Some engines read a longer number as a double. */
  private static final int MAX_BARE_DIGITS = 18;

  private static final int MAX_FOLDED_HEIGHT = 4;
  private static final String LAMBDA_NAMES = "xyz";

  private final QueryWriter writer;
  private final List<Name> variables = new ArrayList<>();

  ExpressionWriter(QueryWriter writer) {
    this.writer = writer;
  }

  Sql value(Expression expression, Block scope) {
    if (expression instanceof Column column) {
      return scope.valueOf(column);
    } else if (expression instanceof Literal literal) {
      return writer.speller.literal(literal);
    } else if (expression instanceof Call call) {
      return call(call, scope);
    } else if (expression instanceof Cast cast) {
      return cast(cast, scope);
    } else if (expression instanceof Connective connective) {
      return writer.conditions.connected(connective, scope);
    } else if (expression instanceof Case choice) {
      return choice(choice, scope);
    } else if (expression instanceof Subquery subquery) {
      return writer.subqueries.expression(subquery, scope, false);
    } else if (expression instanceof Lambda lambda) {
      scope.qualify();
      return writer.speller.lambda(
          lambda.parameters().map(this::variable).asJava(), value(lambda.body(), scope));
    } else if (expression instanceof LambdaVariable variable) {
      return variable(variable);
    } else if (expression instanceof Parameter parameter) {
      return writer.markers.typed(parameter, writer.dialect);
    }
    throw writer.dialect.refusal("the expression " + expression);
  }

  Block.SortKey sortKey(SortOrder key, ColumnSet notNull, Block scope) {
    boolean nullsAreImplied =
        ((writer.dialect.has(Feature.NULLS_LEAST) || writer.dialect.has(Feature.OWN_ORDER))
                && key.nullsFirst() == key.isAscending())
            || !Nulls.isNullable(key.key(), notNull);
    String nulls = nullsAreImplied ? "" : key.nullsFirst() ? " NULLS FIRST" : " NULLS LAST";
    return new Block.SortKey(
        value(key.key(), scope),
        value -> comparable(key, value),
        (key.isAscending() ? "" : " DESC") + nulls);
  }

  /** Whether ORDER BY can name the key as it stands in the select list. */
  boolean sortsByPlainColumn(SortOrder key) {
    return key.key() instanceof Column && comparable(key, Block.FILLER) == Block.FILLER;
  }

  private Sql comparable(SortOrder key, Sql value) {
    return writer.speller.spell(
        Constructs.SORT_KEY, Array.of(key.key()), List.of(value), key.type());
  }

  private Sql variable(LambdaVariable variable) {
    while (variables.size() <= variable.slot()) {
      int letter = variables.size() % LAMBDA_NAMES.length();
      variables.add(writer.aliases.fresh(LAMBDA_NAMES.substring(letter, letter + 1)));
    }
    return Sql.atom(variables.get(variable.slot()).sql());
  }

  private Sql call(Call call, Block scope) {
    writer.deadline.check();
    if (call.is(Operator.NOT) && call.argument(0) instanceof Call negated) {
      String name = Constructs.NOT + Spellings.keyOf(negated.id());
      if (writer.speller.canSpell(name, negated.arguments(), call.type())) {
        return writer.speller.spell(
            name, negated.arguments(), arguments(negated, scope), call.type());
      }
    }
    Sql sql = writer.speller.spellWritten(call, call.id(), () -> arguments(call, scope));
    // A constant pattern that is invalid has no spelling.
    boolean isPatternTest =
        Array.of("like", "ilike", "rlike").exists(call::isBuiltin)
            && call.argument(1) instanceof Literal;
    sql =
        failingIf(
            call.canFail() && call.routine().canFail(call.arguments()) && !isPatternTest, sql);
    return call.routine().volatility() == Volatility.NONDETERMINISTIC
        ? sql.holding(Content.VOLATILE)
        : sql;
  }

  private static Sql failingIf(boolean canFail, Sql value) {
    return canFail && !value.isConstant() ? value.holding(Content.MAY_FAIL) : value;
  }

  /** DuckDB adds up the constants of {@code (a + 5) + (b + 10)} first, which can overflow. */
  private Sql ungrouped(Expression operand, Block scope) {
    Sql value = value(operand, scope);
    boolean isAtRisk =
        writer.dialect.has(Feature.STRICT)
            && value.holds(Content.MAY_FAIL)
            && writer.speller.canSpell(Constructs.UNGROUPED, Array.of(operand), operand.type());
    return isAtRisk
        ? writer.speller.spell(
            Constructs.UNGROUPED, Array.of(operand), List.of(value), operand.type())
        : value;
  }

  private List<Sql> arguments(Call call, Block scope) {
    Array<Expression> arguments = call.arguments();
    if (call.operator().isComparison()
        || call.is(Operator.NULL_SAFE_EQUAL)
        || call.is(Operator.IN)) {
      List<Sql> bare = writer.bareColumns.operandsOf(call, scope);
      return bare != null ? bare : arguments.map(each -> compared(each, scope)).asJava();
    }
    return switch (call.operator()) {
      case COALESCE -> alike(arguments, scope);
      case ADD, SUBTRACT, MULTIPLY ->
          arguments.forAll(Expression::isFoldable) || arguments.exists(Expression::isNull)
              ? typed(call, scope)
              : arguments
                  .map(each -> isPlainNumber(each) ? bare(each) : ungrouped(each, scope))
                  .asJava();
      default -> typed(call, scope);
    };
  }

  /** Keeps a constant expression that fails from failing while the engine plans. */
  private List<Sql> typed(Expression parent, Block scope) {
    List<Sql> values = new ArrayList<>(parent.children().map(each -> value(each, scope)).asJava());
    if (parent.canFail()
        && !values.isEmpty()
        && parent.height() <= MAX_FOLDED_HEIGHT
        && parent.isFoldable()) {
      Expression last = parent.children().last();
      int at = values.size() - 1;
      if (writer.speller.canSpell(Constructs.OPAQUE, Array.of(last), last.type())
          && fails(parent)) {
        values.set(
            at,
            writer.speller.spell(
                Constructs.OPAQUE, Array.of(last), List.of(values.get(at)), last.type()));
      }
    }
    return values;
  }

  private static boolean fails(Expression constant) {
    try {
      constant.constantValue();
      return false;
    } catch (SqlException e) {
      return true;
    }
  }

  /** Exact numbers compare by value in every engine, whatever their types. */
  private Sql compared(Expression operand, Block scope) {
    Expression plain = withoutWidening(folded(operand));
    return digitsOf(plain) != null ? bare(plain) : value(plain, scope);
  }

  private static Expression withoutWidening(Expression operand) {
    return operand instanceof Cast cast
            && cast.isLossless()
            && TypeFamilies.isExact(cast.child().type())
            && TypeFamilies.isExact(cast.type())
            && !(cast.type() instanceof DecimalType wide
                && wide.precision() == DecimalType.MAX_PRECISION
                && wide.scale() > MAX_BARE_DIGITS)
        ? cast.child()
        : operand;
  }

  /** Whether a number, written bare beside an operand of its kind, gives the same result type. */
  private static boolean isPlainNumber(Expression operand) {
    BigDecimal digits = digitsOf(withoutWidening(operand));
    return digits != null
        && (operand.type().is(TypeKind.BIGINT) || Literal.of(digits).type().equals(operand.type()));
  }

  /** Values of one type, which literals get from any of the others. */
  private List<Sql> alike(Array<Expression> values, Block scope) {
    boolean hasTyped = values.exists(each -> !each.isNull() && !isTypedByNeighbour(each));
    return values
        .map(
            each ->
                hasTyped && isTypedByNeighbour(each)
                    ? bare(each)
                    : hasTyped && each.isNull() ? Sql.atom("NULL") : value(each, scope))
        .asJava();
  }

  private static boolean isTypedByNeighbour(Expression value) {
    BigDecimal digits = digitsOf(value);
    return digits != null
        && (value.type().is(TypeKind.BIGINT)
            || (value.type() instanceof DecimalType type
                && type.scale() > 0
                && type.scale() < type.precision()));
  }

  private static Sql bare(Expression number) {
    return Sql.atom(Objects.requireNonNull(digitsOf(withoutWidening(number))).toPlainString());
  }

  /** The value of a literal that is a short exact number; otherwise null. */
  private static @Nullable BigDecimal digitsOf(Expression expression) {
    if (expression instanceof Literal literal
        && TypeFamilies.isExact(literal.type())
        && literal.value() != null) {
      BigDecimal digits = new BigDecimal(literal.value().toString());
      return Math.max(digits.precision(), digits.scale()) <= MAX_BARE_DIGITS ? digits : null;
    }
    return null;
  }

  private Sql cast(Cast cast, Block scope) {
    Expression child = cast.child();
    if (child.type().equals(cast.type())) {
      return value(child, scope);
    }
    if (child.isNull() || (child.type().is(TypeKind.NULL) && child instanceof Column)) {
      return writer.speller.literal(Literal.nullOf(cast.type()));
    }
    if (folded(cast) instanceof Literal constant) {
      return writer.speller.literal(constant);
    }
    Sql grouping = writer.groupingIds.bitOf(child, scope);
    if (grouping != null && cast.type().is(TypeKind.TINYINT)) {
      return writer.speller.spell(
          Constructs.STORED, cast.children(), List.of(grouping), cast.type());
    }
    boolean isTry = cast.mode() == Cast.Mode.TRY && cast.rejectsSomeValues();
    Sql sql =
        writer.speller.spellWritten(
            cast,
            RoutineId.builtin(isTry ? Constructs.TRY_CAST : Constructs.CAST).under(cast.settings()),
            () -> typed(cast, scope));
    return failingIf(!isTry && cast.rejectsSomeValues(), sql);
  }

  /**
   * The literal that a cast of a literal comes to, if that is a number, a date, a string or an
   * array.
   */
  private static Expression folded(Expression value) {
    if (!(value instanceof Cast cast) || !cast.isFoldable() || cast.height() > MAX_FOLDED_HEIGHT) {
      return value;
    }
    DataType type = cast.type();
    boolean isPlain = type.isNumeric() || type.is(TypeKind.DATE) || type.is(TypeKind.STRING);
    boolean isListed =
        cast.child().is(Operator.MAKE_ARRAY)
            && cast.child().children().forAll(each -> folded(each) instanceof Literal);
    return (isListed || (isPlain && folded(cast.child()) instanceof Literal)) && !fails(cast)
        ? new Literal(cast.constantValue(), type)
        : value;
  }

  private static boolean isNullIf(Case choice) {
    return choice.branchCount() == 1
        && choice.isDeterministic()
        && choice.result(0).isNull()
        && choice.condition(0).is(Operator.EQUAL)
        && choice.condition(0).children().head().equals(choice.otherwise());
  }

  private Sql choice(Case choice, Block scope) {
    int branches = choice.branchCount();
    if (isNullIf(choice)
        && writer.speller.canSpell("nullif", choice.condition(0).children(), choice.type())) {
      Array<Expression> operands = choice.condition(0).children();
      return writer.speller.spell(
          "nullif", operands, operands.map(each -> value(each, scope)).asJava(), choice.type());
    }
    List<Sql> results =
        alike(Array.tabulate(branches, choice::result).append(choice.otherwise()), scope);
    List<Fragment> parts = new ArrayList<>(List.of(new Text("CASE")));
    for (int i = 0; i < branches; i++) {
      parts.addAll(
          List.of(
              new Text(" WHEN "),
              writer.conditions.write(choice.condition(i), scope),
              new Text(" THEN "),
              results.get(i)));
    }
    if (!choice.otherwise().isNull()) {
      parts.addAll(List.of(new Text(" ELSE "), results.get(branches)));
    }
    parts.add(new Text(" END"));
    return Sql.of(Precedence.ATOM, parts.toArray(Fragment[]::new));
  }
}
