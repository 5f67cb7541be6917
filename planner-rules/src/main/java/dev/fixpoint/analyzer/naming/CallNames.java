package dev.fixpoint.analyzer.naming;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Lambda;
import dev.fixpoint.expr.SortOrder;
import dev.fixpoint.name.NameIndex;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.unresolved.NamedArgument;
import dev.fixpoint.unresolved.UnresolvedAlias;
import dev.fixpoint.unresolved.UnresolvedAttribute;
import dev.fixpoint.unresolved.UnresolvedFunction;
import dev.fixpoint.unresolved.UnresolvedLambda;
import dev.fixpoint.unresolved.UnresolvedStar;
import dev.fixpoint.unresolved.Written;
import io.vavr.collection.Array;
import java.util.Locale;

/** Writes a function's call into a column's name. */
final class CallNames {
  private final UnresolvedFunction call;
  private final String name;
  private final Array<Expression> arguments;
  private final ColumnNames out;

  private CallNames(UnresolvedFunction call, ColumnNames out) {
    this.call = call;
    this.name = NameIndex.fold(call.name());
    this.arguments = call.arguments();
    this.out = out;
  }

  static void write(UnresolvedFunction call, ColumnNames out) {
    String sqlFunction = out.parts().spellingOf(call);
    if (sqlFunction != null) {
      out.text(sqlFunction).text("(").join(call.arguments(), ", ").text(")");
    } else if (call.name().endsWith("window")
        && out.parts().valueOf(call) instanceof Column column) {
      out.text(column.name());
    } else if (call.arguments().exists(NamedArgument.class::isInstance)) {
      out.text(out.parts().valueOf(call).displayName());
    } else if (!OperatorNames.write(call, out)) {
      new CallNames(call, out).writeWithClauses();
    }
  }

  /** {@code (a, 1)} shows as {@code named_struct(a, a, col2, 1)}. */
  static void namedStruct(Array<Expression> fields, String quote, ColumnNames out) {
    out.text("named_struct(");
    for (int i = 0; i < fields.size(); i++) {
      Expression field = fields.get(i);
      String name = "col" + (i + 1);
      if (field instanceof UnresolvedAttribute attribute) {
        name = attribute.nameParts().last();
      } else if (field instanceof UnresolvedAlias alias) {
        name = alias.name();
      }
      out.text(i == 0 ? "" : ", ").text(quote + name + quote).text(", ").write(field);
    }
    out.text(")");
  }

  private void writeWithClauses() {
    if (!writeOwnSyntax()) {
      writeCall(spelledName());
    }
    if (!call.withinGroup().isEmpty()) {
      withinGroup();
    }
    if (call.nullTreatment() == UnresolvedFunction.NullTreatment.IGNORE
        && name.equals("nth_value")) {
      out.text(" ignore nulls");
    } else if (call.nullTreatment() == UnresolvedFunction.NullTreatment.RESPECT
        && CallSpellings.nameOf(name).startsWith("collect_")) {
      out.text(" RESPECT NULLS");
    }
    call.filter().forEach(filter -> out.text(" FILTER (WHERE ").write(filter).text(")"));
    call.window().forEach(window -> WindowNames.write(call, window, out));
  }

  /** Some functions are other ones in Spark, depending on their arguments. */
  private String spelledName() {
    return switch (name) {
      case "ceil", "floor" -> arguments.size() == 1 ? name.toUpperCase(Locale.ROOT) : name;
      case "position" -> isWrittenWithKeyword() ? "locate" : name;
      case "to_char" -> isOf(0, TypeKind.BINARY) ? "decode" : name;
      case "to_varchar" -> isOf(0, TypeKind.BINARY) ? name : "to_char";
      case "make_timestamp_ltz", "try_make_timestamp_ltz" ->
          isOf(0, TypeKind.DATE) ? "make_timestamp" : name;
      default -> CallSpellings.nameOf(name);
    };
  }

  private boolean writeOwnSyntax() {
    int count = arguments.size();
    if (isCast()) {
      out.write(arguments.head());
    } else if (name.equals("count")
        && count == 1
        && arguments.head() instanceof UnresolvedStar star
        && !call.isDistinct()
        && star.except().isEmpty()) {
      out.text("count(1)");
    } else if (name.equals("struct") && OperatorNames.startsWith(call, '(')) {
      namedStruct(arguments, "", out);
    } else if (name.equals("if")) {
      out.text("(IF(").join(arguments, ", ").text("))");
    } else if (name.equals("extract") || name.equals("datepart")) {
      out.text(name).text("(").join(arguments, " FROM ").text(")");
    } else if (count == 2
        && (name.equals("trim") || name.equals("ltrim") || name.equals("rtrim"))) {
      String side = name.equals("trim") ? "BOTH " : name.equals("ltrim") ? "LEADING " : "TRAILING ";
      out.text("TRIM(").text(side).join(arguments, " FROM ").text(")");
    } else if (count == 3
        && (name.equals("timestampadd") || name.equals("timestampdiff"))
        && call.span().isKnown()) {
      out.text(name).text("(").text(Written.spanOf(arguments.head()).text());
      out.text(", ").join(arguments.tail(), ", ").text(")");
    } else if (name.equals("from_json") && out.parts().typeOf(call).is(TypeKind.MAP)) {
      out.text("entries");
    } else {
      return writeImpliedArguments(count);
    }
    return true;
  }

  private boolean writeImpliedArguments(int count) {
    if (name.equals("log") && count == 1) {
      out.text("LOG(E(), ").write(arguments.head()).text(")");
    } else if (name.equals("convert_timezone") && count == 2) {
      out.text("convert_timezone(current_timezone(), ").join(arguments, ", ").text(")");
    } else if (name.equals("assert_true") && count == 1) {
      out.text("assert_true(").write(arguments.head());
      out.text(", '").write(arguments.head()).text("' is not true!)");
    } else if ((name.equals("lpad") || name.equals("rpad"))
        && count == 2
        && isOf(0, TypeKind.BINARY)) {
      out.text(name).text("(").join(arguments, ", ").text(", X'00')");
    } else if (name.equals("mode")
        && count == 2
        && out.parts().valueOf(arguments.last()).isTrue()) {
      out.text("mode() WITHIN GROUP (ORDER BY ").write(arguments.head()).text(" DESC)");
    } else if (name.equals("try_make_timestamp_ntz") && count == 2) {
      out.text(name).text("(make_timestamp_ntz(").join(arguments, ", ").text("))");
    } else {
      return false;
    }
    return true;
  }

  private void writeCall(String spelled) {
    out.text(spelled).text(call.isDistinct() ? "(DISTINCT " : "(");
    Array<Expression> shown = arguments.take(CallSpellings.argumentsShown(name));
    boolean takesLambdas = !shown.isEmpty() && shown.last() instanceof UnresolvedLambda;
    Expression bound = out.parts().valueOf(call);
    for (int i = 0; i < shown.size(); i++) {
      out.text(i == 0 ? "" : ", ");
      if (!takesLambdas && bound instanceof Call higherOrder && isLambda(higherOrder, i)) {
        out.text("lambdafunction(").write(shown.get(i)).text(", namedlambdavariable())");
      } else {
        out.write(shown.get(i));
      }
    }
    Array<String> defaults = CallSpellings.defaults(name, arguments.size());
    out.text(defaults.isEmpty() || shown.isEmpty() ? "" : ", ").text(defaults.mkString(", "));
    out.text(")");
  }

  private static boolean isLambda(Call bound, int position) {
    return position < bound.arguments().size() && bound.argument(position) instanceof Lambda;
  }

  private void withinGroup() {
    out.text(" WITHIN GROUP (ORDER BY ");
    if (name.equals("listagg") || name.equals("string_agg")) {
      out.join(call.withinGroup(), ", ");
    } else {
      SortOrder key = call.withinGroup().head();
      // Spark's name of mode has the direction reversed.
      out.write(key.key()).text(key.isAscending() == name.equals("mode") ? " DESC" : "");
    }
    out.text(")");
  }

  /** A cast that is written as a function, like {@code int(a)}, does not show. */
  private boolean isCast() {
    return arguments.size() == 1
        && out.parts().typeOf(call).kind().name().equalsIgnoreCase(name)
        && out.parts().typeOf(call).depth() == 0;
  }

  private boolean isOf(int position, TypeKind kind) {
    return position < arguments.size() && out.parts().typeOf(arguments.get(position)).is(kind);
  }

  /** Whether no comma parts the first two arguments, as in {@code position(a IN b)}. */
  private boolean isWrittenWithKeyword() {
    Span first = Written.spanOf(arguments.head());
    Span second = Written.spanOf(arguments.last());
    return arguments.size() == 2
        && first.isKnown()
        && first.end() <= second.start()
        && !new Span(first.source(), first.end(), second.start()).text().contains(",");
  }
}
