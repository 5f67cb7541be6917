package dev.fixpoint.interop.substrait.message;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Column;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.type.DataType;
import io.substrait.proto.AggregateRel;
import io.substrait.proto.AggregationPhase;
import io.substrait.proto.Expression;
import io.substrait.proto.Plan;
import io.substrait.proto.PlanRel;
import io.substrait.proto.ReferenceRel;
import io.substrait.proto.Rel;
import io.substrait.proto.RelRoot;
import io.substrait.proto.Version;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A plan that is being written. It lists each function that is called, and each shared subplan. */
public final class Document {
  /** The release of the specification that substrait-java's messages and extensions are from. */
  private static final Version VERSION =
      Version.newBuilder().setMinorNumber(87).setProducer("fixpoint").build();

  /** Copies of CTEs and subqueries count too. Each part takes some hundred bytes of heap. */
  private static final int MAX_PARTS = 500_000;

  private final Plan.Builder plan = Plan.newBuilder().setVersion(VERSION);
  private final Map<String, Integer> extensionAnchors = new HashMap<>();
  private final Map<List<String>, Integer> functionAnchors = new HashMap<>();

  private final boolean usesOlderFields;
  private final Deadline deadline;
  private long parts;

  public Document(boolean usesOlderFields, Deadline deadline) {
    this.usesOlderFields = usesOlderFields;
    this.deadline = deadline;
  }

  /** Whether LIMIT and VALUES go into the fields that the specification has deprecated. */
  public boolean usesOlderFields() {
    return usesOlderFields;
  }

  /** Counts expressions and fields before they are built, and checks the deadline. */
  public void spend(int moreParts) {
    deadline.check();
    parts += moreParts;
    if (parts > MAX_PARTS) {
      throw SqlException.limitExceeded(
          "the plan has more than " + MAX_PARTS + " expressions and fields in Substrait");
    }
  }

  public Value call(Declared function, DataType type, Value... arguments) {
    return call(function, type, Array.of(arguments));
  }

  public Value call(Declared function, DataType type, Array<Value> arguments) {
    boolean nullable = function.isNullableFor(arguments);
    Expression.Builder call = Expression.newBuilder();
    call.getScalarFunctionBuilder()
        .setFunctionReference(anchorOf(function, arguments))
        .addAllArguments(function.argumentsFor(arguments))
        .addAllOptions(function.options())
        .setOutputType(TypeMessages.of(type, nullable));
    return new Value(call.build(), type, nullable);
  }

  public RelMeasure measure(Invocation call, Option<Value> filter) {
    AggregateRel.Measure.Builder measure = AggregateRel.Measure.newBuilder();
    filter.forEach(condition -> measure.setFilter(condition.message()));
    measure
        .getMeasureBuilder()
        .setFunctionReference(anchorOf(call.function(), call.arguments()))
        .addAllArguments(call.function().argumentsFor(call.arguments()))
        .addAllOptions(call.function().options())
        .setOutputType(TypeMessages.of(call.type(), call.nullable()))
        .setPhase(AggregationPhase.AGGREGATION_PHASE_INITIAL_TO_RESULT)
        .setInvocation(call.quantifier());
    return new RelMeasure(measure.build(), call.type(), call.nullable());
  }

  public Value over(Invocation call, Frame frame) {
    Expression.WindowFunction.Builder window =
        frame
            .message()
            .setFunctionReference(anchorOf(call.function(), call.arguments()))
            .addAllArguments(call.function().argumentsFor(call.arguments()))
            .addAllOptions(call.function().options())
            .setOutputType(TypeMessages.of(call.type(), call.nullable()))
            .setPhase(AggregationPhase.AGGREGATION_PHASE_INITIAL_TO_RESULT)
            .setInvocation(call.quantifier());
    return new Value(
        Expression.newBuilder().setWindowFunction(window).build(), call.type(), call.nullable());
  }

  /** Makes the rows a subplan of their own, and gives a reference to it. */
  public TypedRel share(TypedRel rows) {
    ReferenceRel.Builder reference =
        ReferenceRel.newBuilder().setSubtreeOrdinal(plan.getRelationsCount());
    plan.addRelations(PlanRel.newBuilder().setRel(rows.message()));
    return rows.behind(Rel.newBuilder().setReference(reference).build());
  }

  public Plan finish(TypedRel rows, Array<Column> columns) {
    RelRoot.Builder root =
        RelRoot.newBuilder().setInput(rows.message()).addAllNames(TypeMessages.namesOf(columns));
    return finish(root);
  }

  /** A statement, which gives no rows. */
  public Plan finish(Rel statement) {
    return finish(RelRoot.newBuilder().setInput(statement));
  }

  private Plan finish(RelRoot.Builder root) {
    Plan whole = plan.addRelations(PlanRel.newBuilder().setRoot(root)).build();
    Sizes.requireFit(whole.getRelationsList());
    return whole;
  }

  private int anchorOf(Declared function, Array<Value> arguments) {
    String signature = function.signatureFor(arguments);
    return functionAnchors.computeIfAbsent(
        List.of(function.urn(), signature),
        unknown -> {
          int anchor = plan.getExtensionsCount() + 1;
          plan.addExtensionsBuilder()
              .getExtensionFunctionBuilder()
              .setExtensionUrnReference(
                  extensionAnchors.computeIfAbsent(function.urn(), this::declare))
              .setFunctionAnchor(anchor)
              .setName(signature);
          return anchor;
        });
  }

  private int declare(String urn) {
    int anchor = plan.getExtensionUrnsCount() + 1;
    plan.addExtensionUrnsBuilder().setExtensionUrnAnchor(anchor).setUrn(urn);
    return anchor;
  }
}
