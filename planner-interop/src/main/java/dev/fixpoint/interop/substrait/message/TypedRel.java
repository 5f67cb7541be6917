package dev.fixpoint.interop.substrait.message;

import static dev.fixpoint.type.DataTypes.INT;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import io.substrait.proto.AggregateRel;
import io.substrait.proto.CrossRel;
import io.substrait.proto.Expression;
import io.substrait.proto.FetchRel;
import io.substrait.proto.FilterRel;
import io.substrait.proto.JoinRel;
import io.substrait.proto.ProjectRel;
import io.substrait.proto.ReadRel;
import io.substrait.proto.Rel;
import io.substrait.proto.RelCommon;
import io.substrait.proto.SetRel;
import io.substrait.proto.SortRel;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * A Substrait relation, with the types of its fields. Choosing among the fields adds no relation,
 * but goes into the one that is there: readers of protobuf limit how deep messages may nest.
 */
public final class TypedRel {
  private record Field(DataType type, boolean nullable) {
    static Field of(Value value) {
      return new Field(value.type(), value.nullable());
    }

    Field orNullIf(boolean condition) {
      return new Field(type, nullable || condition);
    }
  }

  /** Consumers cannot hold rows without fields, so those get one that nothing reads. */
  private static final Column FILLER = new Column(0, "filler", INT);

  private final Function<RelCommon, Rel.Builder> relation;
  private final boolean canChoose;
  private final Option<Array<Integer>> chosen;
  private final Array<Field> fields;

  private TypedRel(
      Function<RelCommon, Rel.Builder> relation,
      boolean canChoose,
      Option<Array<Integer>> chosen,
      Array<Field> fields) {
    this.relation = relation;
    this.canChoose = canChoose;
    this.chosen = chosen;
    this.fields = fields;
  }

  private TypedRel(Array<Field> fields, Function<RelCommon, Rel.Builder> relation) {
    this(relation, true, Option.none(), fields);
  }

  public static TypedRel table(Array<String> name, Array<Column> columns, Array<Boolean> nullable) {
    ReadRel.Builder read = ReadRel.newBuilder();
    read.getNamedTableBuilder().addAllNames(name);
    return read(read, columns, nullable);
  }

  /** Rows of constants, each with a value for every column. */
  public static TypedRel constants(
      Array<Column> columns, Array<Array<Literal>> rows, boolean inOlderField) {
    if (columns.isEmpty()) {
      return constants(Array.of(FILLER), rows.map(row -> Array.of(Literal.of(0))), inOlderField);
    }
    Array<Boolean> nullable =
        columns.zipWithIndex((column, i) -> rows.exists(row -> row.get(i).isNull()));
    return read(
        ReadRel.newBuilder().setVirtualTable(virtualTable(rows, nullable, inOlderField)),
        columns,
        nullable);
  }

  /** A consumer takes a table that has only the field that it does not know for an empty one. */
  @SuppressWarnings("deprecation")
  private static ReadRel.VirtualTable.Builder virtualTable(
      Array<Array<Literal>> rows, Array<Boolean> nullable, boolean inOlderField) {
    ReadRel.VirtualTable.Builder table = ReadRel.VirtualTable.newBuilder();
    for (Array<Literal> row : rows) {
      Array<Expression.Literal> cells =
          row.zipWith(
              nullable, (cell, orNull) -> LiteralMessages.of(cell.value(), cell.type(), orNull));
      if (inOlderField) {
        table.addValuesBuilder().addAllFields(cells);
      } else {
        table
            .addExpressionsBuilder()
            .addAllFields(cells.map(cell -> Expression.newBuilder().setLiteral(cell).build()));
      }
    }
    return table;
  }

  private static TypedRel read(
      ReadRel.Builder read, Array<Column> columns, Array<Boolean> nullable) {
    Array<Field> fields = columns.map(Column::type).zipWith(nullable, Field::new);
    read.setBaseSchema(TypeMessages.schemaOf(columns, nullable));
    // Isthmus overlooks a choice among the fields of a virtual table.
    return new TypedRel(
        common -> Rel.newBuilder().setRead(read.setCommon(common)),
        read.hasNamedTable(),
        Option.none(),
        fields);
  }

  public int width() {
    return fields.size();
  }

  public Value field(int position) {
    return field(position, 0);
  }

  /** A field as a subquery reads it that is nested so many levels deep. */
  public Value field(int position, int stepsOut) {
    Field field = fields.get(position);
    return Value.field(position, stepsOut, field.type(), field.nullable());
  }

  /** Just these values for each row, or at least one field if there are none. */
  public TypedRel project(Array<Value> values) {
    if (values.isEmpty()) {
      return choose(Array.of(0));
    }
    List<Value> computed = new ArrayList<>();
    List<Integer> positions = new ArrayList<>();
    for (Value value : values) {
      positions.add(value.position() >= 0 ? value.position() : width() + computed.size());
      if (value.position() < 0) {
        computed.add(value);
      }
    }
    return (computed.isEmpty() ? this : append(Array.ofAll(computed)))
        .choose(Array.ofAll(positions));
  }

  /** These fields, read through a reference, which cannot choose among them by itself. */
  TypedRel behind(Rel reference) {
    return new TypedRel(common -> reference.toBuilder(), false, Option.none(), fields);
  }

  private TypedRel append(Array<Value> values) {
    Sizes.requireFit(values.map(Value::message));
    ProjectRel.Builder project =
        ProjectRel.newBuilder().setInput(message()).addAllExpressions(values.map(Value::message));
    return new TypedRel(
        fields.appendAll(values.map(Field::of)),
        common -> Rel.newBuilder().setProject(project.setCommon(common)));
  }

  private TypedRel choose(Array<Integer> positions) {
    if (positions.equals(Array.range(0, width()))) {
      return this;
    }
    if (!canChoose) {
      return append(positions.map(this::field))
          .choose(Array.range(width(), width() + positions.size()));
    }
    Array<Integer> composed = chosen.isEmpty() ? positions : positions.map(chosen.get()::get);
    return new TypedRel(relation, true, Option.some(composed), positions.map(fields::get));
  }

  public TypedRel filter(Value condition) {
    FilterRel.Builder filter =
        FilterRel.newBuilder().setInput(message()).setCondition(condition.message());
    return new TypedRel(fields, common -> Rel.newBuilder().setFilter(filter.setCommon(common)));
  }

  public TypedRel sort(Array<SortKey> keys) {
    SortRel.Builder sort =
        SortRel.newBuilder().setInput(message()).addAllSorts(keys.map(SortKey::message));
    return new TypedRel(fields, common -> Rel.newBuilder().setSort(sort.setCommon(common)));
  }

  /**
   * The older and the newer fields exclude each other, so a plan cannot serve both kinds of reader.
   */
  @SuppressWarnings("deprecation")
  public TypedRel fetch(long offset, Option<Long> count, boolean inOlderFields) {
    FetchRel.Builder fetch = FetchRel.newBuilder().setInput(message());
    if (inOlderFields) {
      fetch.setOffset(offset).setCount(count.getOrElse(-1L));
    } else {
      fetch.setOffsetExpr(Value.literal(offset, DataTypes.BIGINT).message());
      count.forEach(most -> fetch.setCountExpr(Value.literal(most, DataTypes.BIGINT).message()));
    }
    return new TypedRel(fields, common -> Rel.newBuilder().setFetch(fetch.setCommon(common)));
  }

  /** Also the row that a join's condition sees. */
  public TypedRel cross(TypedRel right) {
    CrossRel.Builder cross = CrossRel.newBuilder().setLeft(message()).setRight(right.message());
    return new TypedRel(
        fields.appendAll(right.fields),
        common -> Rel.newBuilder().setCross(cross.setCommon(common)));
  }

  public TypedRel join(JoinType type, TypedRel right, Value condition) {
    JoinRel.Builder join =
        JoinRel.newBuilder()
            .setLeft(message())
            .setRight(right.message())
            .setExpression(condition.message())
            .setType(kindOf(type));
    Array<Field> fromLeft = fields.map(field -> field.orNullIf(type.padsLeft()));
    Array<Field> fromRight = right.fields.map(field -> field.orNullIf(type.padsRight()));
    return new TypedRel(
        type.outputsRight() ? fromLeft.appendAll(fromRight) : fromLeft,
        common -> Rel.newBuilder().setJoin(join.setCommon(common)));
  }

  private static JoinRel.JoinType kindOf(JoinType type) {
    return switch (type) {
      case INNER -> JoinRel.JoinType.JOIN_TYPE_INNER;
      case LEFT -> JoinRel.JoinType.JOIN_TYPE_LEFT;
      case RIGHT -> JoinRel.JoinType.JOIN_TYPE_RIGHT;
      case FULL -> JoinRel.JoinType.JOIN_TYPE_OUTER;
      case SEMI -> JoinRel.JoinType.JOIN_TYPE_LEFT_SEMI;
      case ANTI -> JoinRel.JoinType.JOIN_TYPE_LEFT_ANTI;
      case SINGLE -> JoinRel.JoinType.JOIN_TYPE_LEFT_SINGLE;
      case MARK -> throw SqlException.internal("a mark join was not lowered");
    };
  }

  public static TypedRel unionAll(Array<TypedRel> inputs) {
    return combine(
        SetRel.SetOp.SET_OP_UNION_ALL,
        inputs,
        i -> inputs.exists(input -> input.fields.get(i).nullable()));
  }

  public TypedRel intersect(TypedRel right, boolean all) {
    return combine(
        all
            ? SetRel.SetOp.SET_OP_INTERSECTION_MULTISET_ALL
            : SetRel.SetOp.SET_OP_INTERSECTION_MULTISET,
        Array.of(this, right),
        i -> fields.get(i).nullable() && right.fields.get(i).nullable());
  }

  public TypedRel except(TypedRel right, boolean all) {
    return combine(
        all ? SetRel.SetOp.SET_OP_MINUS_PRIMARY_ALL : SetRel.SetOp.SET_OP_MINUS_PRIMARY,
        Array.of(this, right),
        i -> fields.get(i).nullable());
  }

  private static TypedRel combine(
      SetRel.SetOp operation, Array<TypedRel> inputs, Predicate<Integer> isNullable) {
    SetRel.Builder set =
        SetRel.newBuilder().setOp(operation).addAllInputs(inputs.map(TypedRel::message));
    return new TypedRel(
        inputs
            .head()
            .fields
            .zipWithIndex((field, i) -> new Field(field.type(), isNullable.test(i))),
        common -> Rel.newBuilder().setSet(set.setCommon(common)));
  }

  /**
   * The keys, then the measures, for each group of each set.
   *
   * @param keys all different, in the order in which the sets first name them
   * @param sets positions among the keys
   */
  public TypedRel aggregate(
      Array<Value> keys, Array<Array<Integer>> sets, Array<RelMeasure> measures) {
    AggregateRel.Builder aggregate =
        AggregateRel.newBuilder()
            .setInput(message())
            .addAllGroupingExpressions(keys.map(Value::message))
            .addAllMeasures(measures.map(RelMeasure::message));
    sets.forEach(set -> aggregate.addGroupingsBuilder().addAllExpressionReferences(set));
    Array<Field> all =
        keys.zipWithIndex((key, i) -> Field.of(key).orNullIf(!sets.forAll(set -> set.contains(i))))
            .appendAll(measures.map(measure -> new Field(measure.type(), measure.nullable())));
    // With several sets, a last field would tell which one a row is from.
    return new TypedRel(
        common -> Rel.newBuilder().setAggregate(aggregate.setCommon(common)),
        true,
        Option.when(sets.size() > 1, () -> Array.range(0, all.size())),
        all);
  }

  Rel message() {
    RelCommon.Builder common = RelCommon.newBuilder();
    if (chosen.isEmpty()) {
      common.setDirect(RelCommon.Direct.getDefaultInstance());
    } else {
      common.getEmitBuilder().addAllOutputMapping(chosen.get());
    }
    Rel message = relation.apply(common.build()).build();
    Sizes.requireFit(List.of(message));
    return message;
  }
}
