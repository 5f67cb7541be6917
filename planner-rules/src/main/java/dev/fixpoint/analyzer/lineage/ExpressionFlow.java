package dev.fixpoint.analyzer.lineage;

import static dev.fixpoint.analysis.LineageInput.Role.AGGREGATION;
import static dev.fixpoint.analysis.LineageInput.Role.CONDITIONAL;
import static dev.fixpoint.analysis.LineageInput.Role.TRANSFORMATION;
import static dev.fixpoint.analysis.LineageInput.Role.WINDOW;

import dev.fixpoint.analysis.LineageInput.Role;
import dev.fixpoint.analyzer.lineage.ValuePart.Kind;
import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Case;
import dev.fixpoint.expr.Cast;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.expr.WindowCall;
import dev.fixpoint.expr.WindowOnlyCall;
import dev.fixpoint.plan.Subquery;
import dev.fixpoint.plan.support.GroupingBit;
import dev.fixpoint.type.DataType;
import dev.fixpoint.write.NotNullCheck;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.Set;
import java.util.function.Consumer;

/** Takes one step of tracing: from a part of an expression to the parts of its operands. */
final class ExpressionFlow {
  /** Aggregate and window functions whose result is their first argument in one of the rows. */
  private static final Set<String> PICKING =
      Set.of(
          "any_value",
          "first",
          "first_value",
          "last",
          "last_value",
          "max_by",
          "min_by",
          "nth_value",
          "lag",
          "lead");

  private static final Set<String> COLLECTING = Set.of("array_agg", "collect_list");

  private final ColumnDefinitions definitions;
  private final Consumer<WantedPart> next;

  ExpressionFlow(ColumnDefinitions definitions, Consumer<WantedPart> next) {
    this.definitions = definitions;
    this.next = next;
  }

  void follow(WantedPart wanted) {
    Expression value = wanted.value();
    if (value instanceof Alias || value instanceof SortOrder) {
      next.accept(wanted.from(value.children().head(), wanted.part()));
    } else if (value instanceof Cast cast) {
      followCast(wanted, cast);
    } else if (value instanceof Case choice) {
      followCase(wanted, choice);
    } else if (value instanceof Call call) {
      followCall(wanted, call);
    } else if (value instanceof AggregateCall call) {
      followAggregate(wanted, call);
    } else if (value instanceof WindowOnlyCall call) {
      followOverRows(wanted, call, call.arguments(), TRANSFORMATION);
    } else if (value instanceof WindowCall call) {
      next.accept(wanted.from(call.function(), wanted.part()));
      dependOnAll(wanted, call.partitionBy().appendAll(call.orderBy()), WINDOW);
    } else if (value instanceof Subquery subquery) {
      followSubquery(wanted, subquery);
    } else {
      dependOnAll(wanted, value.children(), TRANSFORMATION);
    }
  }

  /** A cast between nested types converts their parts by position. */
  private void followCast(WantedPart wanted, Cast cast) {
    DataType from = cast.child().type();
    ValuePart part = from.kind() == cast.type().kind() ? wanted.part().anywhere() : ValuePart.WHOLE;
    next.accept(
        from.equals(cast.type())
            ? wanted.from(cast.child(), wanted.part())
            : wanted.on(cast.child(), part, TRANSFORMATION));
  }

  private void followCase(WantedPart wanted, Case choice) {
    for (int i = 0; i < choice.branchCount(); i++) {
      next.accept(wanted.on(choice.condition(i), CONDITIONAL));
      next.accept(wanted.on(choice.result(i), wanted.part(), TRANSFORMATION));
    }
    next.accept(wanted.on(choice.otherwise(), wanted.part(), TRANSFORMATION));
  }

  private void followCall(WantedPart wanted, Call call) {
    Option<Alias> groupingKey = keyTestedBy(call);
    if (groupingKey.isDefined()) {
      next.accept(wanted.on(groupingKey.get().column(), TRANSFORMATION));
    } else if (NotNullCheck.isCheck(call)) {
      next.accept(wanted.from(call.argument(0), wanted.part()));
    } else if (call.is(Operator.COALESCE)) {
      call.arguments().forEach(each -> next.accept(wanted.on(each, wanted.part(), TRANSFORMATION)));
    } else if (!new NestedValueFlow(wanted, call, next).follow()) {
      dependOnAll(wanted, call.arguments(), TRANSFORMATION);
    }
  }

  /** The key of {@code grouping(key)}. */
  private Option<Alias> keyTestedBy(Call call) {
    GroupingBit bit = GroupingBit.readBy(call);
    return bit == null
        ? Option.none()
        : Option.of(definitions.groupingSetsOf(bit.id()))
            .flatMap(sets -> bit.among(sets.keys().asJava()));
  }

  private void followAggregate(WantedPart wanted, AggregateCall call) {
    next.accept(wanted.on(call.filter(), CONDITIONAL));
    dependOnAll(wanted, call.orderBy(), AGGREGATION);
    if (call.isDistinct()) {
      dependOnAll(wanted, call.arguments(), AGGREGATION);
    } else if (COLLECTING.contains(BuiltInNames.of(call))
        && wanted.part().startsWith(Kind.ELEMENT)) {
      next.accept(wanted.on(call.arguments().head(), wanted.part().rest(), AGGREGATION));
    } else {
      followOverRows(wanted, call, call.arguments(), AGGREGATION);
    }
  }

  private void followOverRows(
      WantedPart wanted, Expression call, Array<Expression> arguments, Role role) {
    if (PICKING.contains(BuiltInNames.of(call)) && arguments.head().type().equals(call.type())) {
      next.accept(wanted.on(arguments.head(), wanted.part(), role));
      dependOnAll(wanted, arguments.tail(), role);
    } else {
      dependOnAll(wanted, arguments, role);
    }
  }

  /** A subquery contributes what it selects. What it is filtered by is an input of the rows. */
  private void followSubquery(WantedPart wanted, Subquery subquery) {
    Array<Column> selected = subquery.plan().output();
    switch (subquery.kind()) {
      case SCALAR -> next.accept(wanted.from(selected.head(), wanted.part()));
      case IN -> dependOnAll(wanted, subquery.operands().appendAll(selected), TRANSFORMATION);
      case EXISTS -> {}
    }
  }

  private void dependOnAll(WantedPart wanted, Array<? extends Expression> operands, Role role) {
    operands.forEach(operand -> next.accept(wanted.on(operand, role)));
  }
}
