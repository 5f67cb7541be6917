package dev.fixpoint.builtin.string;

import static dev.fixpoint.expr.NullBehavior.IFF_NULL_ARGUMENT;
import static dev.fixpoint.expr.NullBehavior.PROPAGATES;
import static dev.fixpoint.function.ScalarFunction.named;
import static dev.fixpoint.function.Signature.takes;
import static dev.fixpoint.type.DataTypes.BOOLEAN;
import static dev.fixpoint.type.DataTypes.INT;
import static dev.fixpoint.type.DataTypes.STRING;

import dev.fixpoint.builtin.support.PatternEvaluator;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.function.Arguments;
import dev.fixpoint.function.CallSite;
import dev.fixpoint.function.ScalarFunction.Binder;
import dev.fixpoint.function.Signature;
import dev.fixpoint.function.SqlFunction;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.value.text.Regex;
import io.vavr.collection.Array;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Functions of a string and a Java regular expression. */
public final class RegexFunctions {
  private static final DataType STRINGS = DataTypes.array(STRING);

  private RegexFunctions() {}

  public static Array<SqlFunction> functions() {
    Signature pair = takes(STRING, STRING);
    Signature withGroup = pair.optional(INT, Literal.of(1));
    return Array.of(
        named("rlike", "regexp", "regexp_like")
            .overload(pair, search(BOOLEAN, (regex, values) -> regex.occursIn(values.string(0)))),
        named("regexp_count")
            .overload(pair, search(INT, (regex, values) -> regex.count(values.string(0)))),
        named("regexp_instr")
            .overload(
                pair.optional(INT),
                search(INT, (regex, values) -> regex.position(values.string(0)))),
        named("regexp_substr")
            .overload(
                pair,
                PatternEvaluator.binder(
                    PROPAGATES, STRING, Regex::new, RegexFunctions::nonEmptyMatch)),
        named("regexp_extract").overload(withGroup, search(STRING, RegexFunctions::extract)),
        named("regexp_extract_all")
            .overload(
                withGroup,
                search(
                    STRINGS,
                    (regex, values) -> regex.extractAll(values.string(0), values.intValue(2)))),
        named("regexp_replace")
            .check(RegexFunctions::checkPosition)
            .overload(
                takes(STRING, STRING, STRING).optional(INT, Literal.of(1)),
                search(STRING, RegexFunctions::replace)),
        named("split")
            .overload(
                pair.optional(INT, Literal.of(-1)),
                search(
                    STRINGS,
                    (regex, values) -> regex.split(values.string(0), values.intValue(2)))));
  }

  private static Binder search(DataType type, PatternEvaluator.Body<Regex> body) {
    return PatternEvaluator.binder(IFF_NULL_ARGUMENT, type, Regex::new, body);
  }

  private static String extract(Regex regex, Arguments values) {
    return Objects.requireNonNullElse(regex.extract(values.string(0), values.intValue(2)), "");
  }

  private static @Nullable String nonEmptyMatch(Regex regex, Arguments values) {
    String match = regex.extract(values.string(0), 0);
    return match == null || match.isEmpty() ? null : match;
  }

  private static String replace(Regex regex, Arguments values) {
    return regex.replace(values.string(0), values.string(2), values.intValue(3));
  }

  private static void checkPosition(CallSite call) {
    if (call.constant(3) instanceof Integer position && position <= 0) {
      throw call.mismatch("the position must be positive");
    }
  }
}
