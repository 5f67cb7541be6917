package dev.fixpoint.analyzer.context;

import dev.fixpoint.diagnostic.Source;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.settings.Settings;
import dev.fixpoint.type.DataType;

/** The parser, which the analyzer needs for views and for types that are given as strings. */
public interface SqlReader {
  /** The same parser under other settings. */
  SqlReader under(Settings settings);

  LogicalPlan parseQuery(Source source);

  /** An expression that a table keeps as text, such as a column's default. */
  Expression parseExpression(Source source);

  /** A type like {@code array<int>}, or columns like {@code a INT, b DATE} as a struct. */
  DataType parseSchema(String text);
}
