package dev.fixpoint.sql.session;

import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Values;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.StructField;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes the plan of a command's answer, such as the rows of SHOW TABLES. */
final class Answers {
  private static final Pattern SECRET =
      Pattern.compile("(?i)secret|password|token|access[._-]?key");

  private final Array<Column> columns;
  private final List<Array<Expression>> rows = new ArrayList<>();

  /** An answer whose columns are all strings. */
  Answers(String... names) {
    this(Array.of(names).map(name -> new StructField(name, DataTypes.STRING)));
  }

  Answers(Array<StructField> fields) {
    ColumnIds ids = new ColumnIds(0);
    this.columns = fields.map(field -> ids.fresh(field.name(), field.type()));
  }

  /** The value of a setting or a property, unless it may be a credential. */
  static String redacted(String key, String value) {
    return SECRET.matcher(key).find() || SECRET.matcher(value).find()
        ? "*********(redacted)"
        : value;
  }

  Answers row(@Nullable Object... values) {
    rows.add(columns.zipWithIndex((column, i) -> new Literal(values[i], column.type())));
    return this;
  }

  LogicalPlan plan() {
    return Values.of(columns, Array.ofAll(rows));
  }
}
