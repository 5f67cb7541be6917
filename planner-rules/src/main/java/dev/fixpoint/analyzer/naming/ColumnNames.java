package dev.fixpoint.analyzer.naming;

import dev.fixpoint.cast.Casts;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.LambdaVariable;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.name.NameIndex;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Subquery;
import dev.fixpoint.type.ArrayType;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.unresolved.NamedArgument;
import dev.fixpoint.unresolved.Names;
import dev.fixpoint.unresolved.UnresolvedAlias;
import dev.fixpoint.unresolved.UnresolvedAttribute;
import dev.fixpoint.unresolved.UnresolvedCase;
import dev.fixpoint.unresolved.UnresolvedCast;
import dev.fixpoint.unresolved.UnresolvedExtractValue;
import dev.fixpoint.unresolved.UnresolvedFunction;
import dev.fixpoint.unresolved.UnresolvedLambda;
import dev.fixpoint.unresolved.UnresolvedSubquery;
import io.vavr.collection.Array;
import java.util.Locale;

/**
 * Names a select item that has no alias, as Spark does: {@code substr(s, 2)} is called {@code
 * substr(s, 2, 2147483647)}. Outer queries, PIVOT and {@code to_json} make these names part of a
 * result. They follow the expression as it was written, because binding rewrites many functions
 * into others.
 */
public final class ColumnNames {
  private final ResolvedParts parts;
  private final StringBuilder text = new StringBuilder();

  private ColumnNames(ResolvedParts parts) {
    this.parts = parts;
  }

  public static String of(Expression written, ResolvedParts parts) {
    Expression named = written instanceof UnresolvedCast cast ? cast.child() : written;
    if (named instanceof UnresolvedAlias path) {
      return path.name();
    }
    if (named instanceof UnresolvedAttribute name) {
      String spelling = parts.spellingOf(name);
      boolean isFunction = spelling != null && spelling.startsWith("current_");
      if (parts.valueOf(name) instanceof Column || (named == written && !isFunction)) {
        return name.nameParts().last();
      }
    }
    return textOf(written, parts);
  }

  /** How {@code current_date} and its like show. */
  public static String ofFunctionWithoutParentheses(String name) {
    return name.endsWith("user")
        ? "current_user()"
        : CallSpellings.nameOf(name) + CallSpellings.defaults(name, 0).mkString("(", ", ", ")");
  }

  /** How a variable shows: with its value as SQL would have it. */
  public static String ofVariable(String name, Expression value, Array<String> fields) {
    String type = value.type().name().toUpperCase(Locale.ROOT);
    String text =
        value.isNull() && !value.type().is(TypeKind.NULL)
            ? "CAST(NULL AS " + type + ")"
            : value.toString();
    return fields
        .prepend(
            "variablereference(system.session."
                + NameIndex.fold(name)
                + "="
                + text
                + suffixOf(value)
                + ")")
        .mkString(".");
  }

  private static String suffixOf(Expression value) {
    return value.isNull()
        ? ""
        : switch (value.type().kind()) {
          case TINYINT -> "Y";
          case SMALLINT -> "S";
          case BIGINT -> "L";
          case DOUBLE -> "D";
          case DECIMAL -> "BD";
          default -> "";
        };
  }

  /** The text of an expression as it shows inside a name. */
  public static String textOf(Expression written, ResolvedParts parts) {
    return new ColumnNames(parts).write(written).text.toString();
  }

  ResolvedParts parts() {
    return parts;
  }

  ColumnNames text(String more) {
    text.append(more);
    return this;
  }

  ColumnNames join(Array<? extends Expression> expressions, String separator) {
    for (int i = 0; i < expressions.size(); i++) {
      text(i == 0 ? "" : separator).write(expressions.get(i));
    }
    return this;
  }

  ColumnNames write(Expression written) {
    String spelling = parts.spellingOf(written);
    if (written instanceof UnresolvedFunction call) {
      CallNames.write(call, this);
    } else if (spelling != null) {
      text(spelling);
    } else if (written instanceof UnresolvedAttribute name) {
      reference(parts.valueOf(name), name.nameParts(), name.nameParts().size() - 1);
    } else if (written instanceof UnresolvedCast cast) {
      cast(cast);
    } else if (written instanceof UnresolvedCase choice) {
      choice(choice);
    } else if (written instanceof UnresolvedExtractValue access) {
      extraction(access);
    } else if (written instanceof UnresolvedSubquery subquery) {
      subquery(subquery);
    } else if (written instanceof UnresolvedLambda lambda) {
      text("lambdafunction(").write(lambda.body());
      text(", namedlambdavariable()".repeat(lambda.parameters().size())).text(")");
    } else if (written instanceof UnresolvedAlias alias) {
      write(alias.child()).text(" AS ").text(Names.quoted(alias.name()));
    } else if (written instanceof NamedArgument argument) {
      text(argument.name()).text(" => ").write(argument.value());
    } else if (written instanceof SortOrder key) {
      write(key.key()).text(key.isAscending() ? " ASC" : " DESC");
      text(key.nullsFirst() ? " NULLS FIRST" : " NULLS LAST");
    } else {
      Expression value = parts.valueOf(written);
      text(value instanceof Literal literal ? constant(literal) : value.displayName());
    }
    return this;
  }

  /** A dotted name shows its column and its fields, but not its table. */
  private void reference(Expression value, Array<String> name, int last) {
    if (value instanceof LambdaVariable) {
      text("namedlambdavariable()");
    } else if (last > 0 && value instanceof Call access && access.arguments().size() == 2) {
      reference(access.argument(0), name, last - 1);
      text(access.is(Operator.MAP_VALUE) ? "[" + name.get(last) + "]" : "." + name.get(last));
    } else {
      text(name.get(last));
    }
  }

  private void cast(UnresolvedCast cast) {
    if (cast.target().depth() > 0) {
      write(cast.child());
      return;
    }
    text(cast.isTry() ? "TRY_CAST(" : "CAST(").write(cast.child());
    text(" AS ").text(cast.target().inQueries().name().toUpperCase(Locale.ROOT)).text(")");
  }

  private void choice(UnresolvedCase choice) {
    text("CASE");
    for (int i = 0; i < choice.branchCount(); i++) {
      text(" WHEN ");
      if (choice.operand().isDefined()) {
        text("(").write(choice.operand().get()).text(" = ").write(choice.condition(i)).text(")");
      } else {
        write(choice.condition(i));
      }
      text(" THEN ").write(choice.result(i));
    }
    choice.otherwise().forEach(otherwise -> text(" ELSE ").write(otherwise));
    text(" END");
  }

  private void extraction(UnresolvedExtractValue access) {
    DataType base = parts.typeOf(access.base());
    boolean isField =
        base.is(TypeKind.STRUCT)
            || (base instanceof ArrayType array
                && array.element().is(TypeKind.STRUCT)
                && parts.typeOf(access.key()).is(TypeKind.STRING));
    write(access.base()).text(isField ? "." : "[").write(access.key()).text(isField ? "" : "]");
  }

  private void subquery(UnresolvedSubquery written) {
    String outer =
        parts.valueOf(written) instanceof Subquery subquery ? outerColumns(subquery.plan()) : "";
    switch (written.kind()) {
      case SCALAR -> text("scalarsubquery(" + outer + ")");
      case EXISTS -> text("exists(" + outer + ")");
      case IN -> {
        text("(");
        if (written.operands().size() == 1) {
          write(written.operands().head());
        } else {
          CallNames.namedStruct(written.operands(), "'", this);
        }
        text(" IN (listquery(" + outer + ")))");
      }
    }
  }

  /** Each mention of a column of the enclosing query, from the top of the subquery down. */
  private static String outerColumns(LogicalPlan plan) {
    ColumnSet outer = plan.outerReferences();
    if (outer.isEmpty()) {
      return "";
    }
    return plan.collect(LogicalPlan.class)
        .flatMap(LogicalPlan::expressions)
        .flatMap(expression -> expression.collect(Column.class))
        .filter(outer::contains)
        .map(Column::name)
        .mkString(", ");
  }

  /** A string shows without quotes, and a number without its suffix. */
  private String constant(Literal literal) {
    Object value = literal.value();
    if (value == null) {
      return "NULL";
    }
    DataType type = literal.type();
    return switch (type.kind()) {
      case STRING, DECIMAL -> value.toString();
      case DATE, TIME, TIMESTAMP, TIMESTAMP_NTZ ->
          type.kind() + " '" + Casts.text(value, type, parts.settings()) + "'";
      case YEAR_MONTH_INTERVAL, DAY_TIME_INTERVAL -> Casts.text(value, type);
      case CALENDAR_INTERVAL -> "INTERVAL '" + Casts.text(value, type) + "'";
      default -> literal.displayName();
    };
  }
}
