package dev.fixpoint.sql.parser;

import dev.fixpoint.catalog.ReadOptions;
import dev.fixpoint.catalog.TimeTravel;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.grammar.SqlGrammar.QualifiedNameContext;
import dev.fixpoint.sql.grammar.SqlGrammar.TimeTravelContext;
import dev.fixpoint.sql.grammar.SqlGrammar.WriteOptionsContext;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.unresolved.UnresolvedLiteral;
import dev.fixpoint.unresolved.UnresolvedRelation;
import io.vavr.control.Option;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Map;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Builds a table's name with its time travel and its read options. */
final class TableReferences {
  private static final String DELTA_TIMESTAMP = "uuuuMMddHHmmssSSS";

  private TableReferences() {}

  static LogicalPlan build(
      QualifiedNameContext name,
      @Nullable TimeTravelContext travel,
      @Nullable WriteOptionsContext settings,
      AstBuilder ast) {
    if (travel == null && settings == null) {
      return RelationBuilder.table(name);
    }
    Option<TimeTravel> version = Option.none();
    Option<Expression> timestamp = Option.none();
    if (travel != null && travel.mark != null) {
      String mark = travel.mark.getText();
      version =
          Option.when(mark.matches("[vV][0-9]+"), () -> new TimeTravel.Version(mark.substring(1)));
      timestamp = Option.when(version.isEmpty(), () -> deltaTimestamp(travel.mark));
    } else if (travel != null) {
      Expression point = ast.operators().value(travel.point);
      boolean isVersion = travel.kind.getText().toUpperCase(Locale.ROOT).endsWith("VERSION");
      version = Option.when(isVersion, () -> versionOf(point, travel));
      timestamp = Option.when(!isVersion, point);
    }
    Map<String, String> options = WriteBuilder.options(settings == null ? null : settings.entries);
    return new UnresolvedRelation(
        Syntax.names(name), new ReadOptions(version, options), timestamp, Syntax.span(name));
  }

  private static TimeTravel versionOf(Expression point, TimeTravelContext travel) {
    Object value = point instanceof UnresolvedLiteral constant ? constant.literal().value() : null;
    if (value instanceof String || value instanceof Integer || value instanceof Long) {
      return new TimeTravel.Version(value.toString());
    }
    throw Syntax.error("a version is a whole number or a string", Syntax.span(travel.point));
  }

  /** Delta's {@code t@20240501000000000}, which is a time in the session's zone. */
  private static Expression deltaTimestamp(Token mark) {
    try {
      LocalDateTime time =
          LocalDateTime.parse(
              mark.getText(), DateTimeFormatter.ofPattern(DELTA_TIMESTAMP, Locale.ROOT));
      return new UnresolvedLiteral(new Literal(time, DataTypes.TIMESTAMP_NTZ), Syntax.span(mark));
    } catch (DateTimeException e) {
      throw Syntax.error(
          "after @ comes v and a version, or a time as yyyyMMddHHmmssSSS", Syntax.span(mark));
    }
  }
}
