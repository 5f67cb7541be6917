package dev.fixpoint.testkit.report;

import static dev.fixpoint.testkit.report.JavaValues.call;
import static dev.fixpoint.testkit.report.JavaValues.string;
import static dev.fixpoint.testkit.report.JavaValues.type;

import dev.fixpoint.builtin.Builtins;
import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Cast;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Connective;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.GeneratorCall;
import dev.fixpoint.expr.Lambda;
import dev.fixpoint.expr.LambdaVariable;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.RoutineCall;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.expr.WindowCall;
import dev.fixpoint.expr.WindowFrame;
import dev.fixpoint.expr.WindowOnlyCall;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Subquery;
import dev.fixpoint.settings.Settings;
import dev.fixpoint.type.StructType;
import io.vavr.collection.Array;
import java.util.function.Function;

/**
 * Writes the Java that builds an expression.
 *
 * @param columns gives the variable that holds a column
 * @param plans gives the variable that holds a subquery's plan
 */
record JavaExpressions(Function<Column, String> columns, Function<LogicalPlan, String> plans) {
  String all(Array<? extends Expression> expressions) {
    return JavaValues.array(expressions.map(this::of));
  }

  String of(Expression expression) {
    if (expression instanceof Column column) {
      return columns.apply(column);
    } else if (expression instanceof Literal literal) {
      return JavaValues.literal(literal);
    } else if (expression instanceof Alias alias) {
      return call("new Alias", of(alias.expression()), of(alias.column()));
    } else if (expression instanceof Call call) {
      return scalar(call);
    } else if (expression instanceof Cast cast && cast.isVariant()) {
      return call(
          "Casts.of",
          of(cast.child()),
          type(cast.type()),
          "Cast.Mode." + cast.mode(),
          settings(cast.settings()));
    } else if (expression instanceof Cast cast) {
      return call(
          cast.mode() == Cast.Mode.TRY ? "Casts.tryCast" : "Casts.cast",
          of(cast.child()),
          type(cast.type()));
    } else if (expression instanceof Connective) {
      return call(expression instanceof And ? "And.of" : "Or.of", all(expression.children()));
    } else if (expression instanceof SortOrder order) {
      return call("new SortOrder", of(order.key()), order.isAscending(), order.nullsFirst());
    } else if (expression instanceof Subquery subquery) {
      return call(
          "new Subquery",
          "Subquery.Kind." + subquery.kind(),
          all(subquery.operands()),
          plans.apply(subquery.plan()));
    } else if (expression instanceof Lambda lambda) {
      return call("new Lambda", all(lambda.parameters()), of(lambda.body()));
    } else if (expression instanceof LambdaVariable variable) {
      return call(
          "new LambdaVariable", variable.slot(), string(variable.name()), type(variable.type()));
    } else if (expression instanceof AggregateCall call) {
      return aggregate(call);
    } else if (expression instanceof WindowCall call) {
      return call(
          "new WindowCall",
          of(call.function()),
          all(call.partitionBy()),
          all(call.orderBy()),
          frame(call.frame()));
    } else if (expression instanceof WindowOnlyCall call) {
      return function(call.routine().name(), call.arguments());
    } else if (expression instanceof GeneratorCall call) {
      return "((GeneratorCall) %s).withOuter(%s)"
          .formatted(function(call.name(), call.arguments()), call.isOuter());
    }
    return call("new " + expression.getClass().getSimpleName(), all(expression.children()));
  }

  private String scalar(Call call) {
    Array<Expression> arguments = call.arguments();
    if (call.id().isVariant()) {
      return variant(call);
    }
    return switch (call.operator()) {
      case IS_NULL -> call("Expressions.isNull", of(arguments.head()));
      case IS_NOT_NULL -> call("Expressions.isNotNull", of(arguments.head()));
      case NOT -> call("Expressions.not", of(arguments.head()));
      case IN -> call("Expressions.in", of(arguments.head()), all(arguments.tail()));
      case NEGATE -> function("negative", arguments);
      case STRUCT_FIELD ->
          call("Expressions.field", of(arguments.head()), Expressions.positionOf(call));
      case MAKE_STRUCT ->
          call(
              "Expressions.struct",
              JavaValues.array(
                  ((StructType) call.type()).fields().map(field -> string(field.name()))),
              all(arguments));
      case ARRAY_ELEMENT, MAP_VALUE ->
          call("Extractions.extract", of(arguments.head()), of(arguments.last()), "Coercion.ANSI");
      default -> function(call.routine().name(), arguments);
    };
  }

  private String aggregate(AggregateCall call) {
    String clauses =
        (call.isDistinct() ? ".withDistinct(true)" : "")
            + (call.filter().isTrue() ? "" : call(".withFilter", of(call.filter())))
            + (call.orderBy().isEmpty() ? "" : call(".withOrderBy", all(call.orderBy())));
    String plain =
        call.id().isVariant() ? variant(call) : function(call.routine().name(), call.arguments());
    return clauses.isEmpty() ? plain : "((AggregateCall) " + plain + ")" + clauses;
  }

  /** An engine's function is taken from a variable of its name. */
  private String function(String name, Array<Expression> arguments) {
    return Builtins.table().lookup(name).isDefined()
        ? call("Builtins.call", arguments.map(this::of).prepend(string(name)).mkString(", "))
        : call(
            name + ".bind",
            call("CallSite.of", string(name), all(arguments), "CallContext.DEFAULT"));
  }

  private String variant(RoutineCall call) {
    String settings = settings(call.id().settings());
    Array<String> arguments = call.arguments().map(this::of);
    return call.id().name().equals("element")
        ? call(
            "Extractions.extract",
            arguments.head(),
            arguments.last(),
            call("Coercion.ANSI.under", settings))
        : call(
            "Builtins.call",
            arguments.prepend(string(call.id().name())).prepend(settings).mkString(", "));
  }

  private static String settings(Settings settings) {
    return Array.ofAll(settings.entries().entrySet())
        .map(entry -> call(".with", string(entry.getKey()), string(entry.getValue())))
        .mkString("Settings.DEFAULT", "", "");
  }

  private String frame(WindowFrame frame) {
    if (frame.equals(WindowFrame.WHOLE_PARTITION)) {
      return "WindowFrame.WHOLE_PARTITION";
    }
    return call(
        "new WindowFrame",
        "WindowFrame.Unit." + frame.unit(),
        bound(frame.start()),
        bound(frame.end()));
  }

  private String bound(WindowFrame.Bound bound) {
    return call("new WindowFrame.Bound", "WindowFrame.Side." + bound.side(), of(bound.offset()));
  }
}
