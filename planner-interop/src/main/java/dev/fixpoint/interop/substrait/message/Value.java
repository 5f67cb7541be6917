package dev.fixpoint.interop.substrait.message;

import static dev.fixpoint.type.DataTypes.BOOLEAN;
import static dev.fixpoint.type.DataTypes.decimal;

import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DecimalType;
import dev.fixpoint.type.TypeKind;
import io.substrait.proto.Expression;
import io.vavr.collection.Array;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A Substrait expression, with the type that Substrait's own rules give it. */
public record Value(Expression message, DataType type, boolean nullable) {

  public Value {
    Sizes.requireFit(List.of(message));
  }

  private Value(Expression.Builder message, DataType type, boolean nullable) {
    this(message.build(), type, nullable);
  }

  public static Value literal(@Nullable Object value, DataType type) {
    boolean isNull = value == null;
    return new Value(
        Expression.newBuilder().setLiteral(LiteralMessages.of(value, type, isNull)), type, isNull);
  }

  /** A field of the current row, or of the row that is so many subqueries further out. */
  static Value field(int position, int stepsOut, DataType type, boolean nullable) {
    Expression.FieldReference.Builder reference = referenceTo(position);
    if (stepsOut == 0) {
      reference.setRootReference(Expression.FieldReference.RootReference.getDefaultInstance());
    } else {
      reference.getOuterReferenceBuilder().setStepsOut(stepsOut);
    }
    return new Value(Expression.newBuilder().setSelection(reference), type, nullable);
  }

  /** A field of this struct. */
  public Value field(int position) {
    return new Value(
        Expression.newBuilder().setSelection(referenceTo(position).setExpression(message)),
        TypeMessages.partsOf(type).get(position),
        true);
  }

  private static Expression.FieldReference.Builder referenceTo(int position) {
    Expression.FieldReference.Builder reference = Expression.FieldReference.newBuilder();
    reference.getDirectReferenceBuilder().getStructFieldBuilder().setField(position);
    return reference;
  }

  /** A struct or an array of the parts. */
  public static Value nested(DataType type, Array<Value> parts) {
    Array<Expression> messages =
        parts.map(part -> (part.nullable ? part : part.cast(part.type, true, false)).message);
    Expression.Nested.Builder nested = Expression.Nested.newBuilder();
    if (type.is(TypeKind.STRUCT)) {
      nested.getStructBuilder().addAllFields(messages);
    } else {
      nested.getListBuilder().addAllValues(messages);
    }
    return new Value(Expression.newBuilder().setNested(nested), type, false);
  }

  /** The result for the first of the conditions that is true. */
  public static Value choice(Array<Value> conditions, Array<Value> results, Value otherwise) {
    Expression.IfThen.Builder choice = Expression.IfThen.newBuilder().setElse(otherwise.message);
    for (int i = 0; i < conditions.size(); i++) {
      choice.addIfsBuilder().setIf(conditions.get(i).message).setThen(results.get(i).message);
    }
    return new Value(
        Expression.newBuilder().setIfThen(choice),
        otherwise.type,
        otherwise.nullable || results.exists(Value::nullable));
  }

  /** The result if this condition is true. */
  public Value thenElse(Value result, Value otherwise) {
    return choice(Array.of(this), Array.of(result), otherwise);
  }

  /** The result if this condition is true, and else NULL. */
  public Value thenOrNull(Value result) {
    return thenElse(result, literal(null, result.type));
  }

  public Value in(Array<Value> options) {
    Expression.Builder test = Expression.newBuilder();
    test.getSingularOrListBuilder().setValue(message).addAllOptions(options.map(Value::message));
    return new Value(test, BOOLEAN, nullable || options.exists(Value::nullable));
  }

  /** Whether this is among the values of the rows' only column. */
  public Value in(TypedRel rows) {
    Expression.Builder test = Expression.newBuilder();
    test.getSubqueryBuilder()
        .getInPredicateBuilder()
        .addNeedles(message)
        .setHaystack(rows.message());
    return new Value(test, BOOLEAN, nullable || rows.field(0).nullable);
  }

  public static Value exists(TypedRel rows) {
    Expression.Builder test = Expression.newBuilder();
    test.getSubqueryBuilder()
        .getSetPredicateBuilder()
        .setPredicateOp(Expression.Subquery.SetPredicate.PredicateOp.PREDICATE_OP_EXISTS)
        .setTuples(rows.message());
    return new Value(test, BOOLEAN, false);
  }

  /** The only column of the only row. */
  public static Value scalar(TypedRel rows) {
    Expression.Builder subquery = Expression.newBuilder();
    subquery.getSubqueryBuilder().getScalarBuilder().setInput(rows.message());
    return new Value(subquery, rows.field(0).type, true);
  }

  /** Substrait's own cast, which fails on a value that does not fit; nothing if it has the type. */
  public Value as(DataType target) {
    return type.equals(target) ? this : readyFor(target, false).cast(target, nullable, false);
  }

  /** Substrait's own cast, with NULL for a value that does not fit. */
  public Value asOrNull(DataType target) {
    return type.equals(target) ? this : readyFor(target, true).cast(target, true, true);
  }

  /**
   * DataFusion 44 adds one to the last digit of a decimal whose cast only lowers its precision. The
   * way through one more place is exact, and overflows for the same values.
   */
  private Value readyFor(DataType target, boolean isLenient) {
    return type instanceof DecimalType from
            && target instanceof DecimalType to
            && from.scale() == to.scale()
            && from.precision() > to.precision()
        ? cast(decimal(to.precision() + 1, to.scale() + 1), nullable || isLenient, isLenient)
        : this;
  }

  private Value cast(DataType target, boolean givesNull, boolean isLenient) {
    Expression.Builder cast = Expression.newBuilder();
    cast.getCastBuilder()
        .setInput(message)
        .setType(TypeMessages.of(target, givesNull))
        .setFailureBehavior(
            isLenient
                ? Expression.Cast.FailureBehavior.FAILURE_BEHAVIOR_RETURN_NULL
                : Expression.Cast.FailureBehavior.FAILURE_BEHAVIOR_THROW_EXCEPTION);
    return new Value(cast, target, givesNull);
  }

  /** This value, or an error for NULL. */
  public Value required() {
    return nullable ? cast(type, false, false) : this;
  }

  /** The same value under a type that Substrait does not tell from its own. */
  public Value regardedAs(DataType alike) {
    return new Value(message, alike, nullable);
  }

  /** The position of the field of the current row that this is; -1 for any other expression. */
  int position() {
    return message.getSelection().hasRootReference()
        ? message.getSelection().getDirectReference().getStructField().getField()
        : -1;
  }
}
