package dev.fixpoint.interop.sql.writer;

import dev.fixpoint.expr.Parameter;
import dev.fixpoint.interop.sql.spelling.Dialect;
import dev.fixpoint.interop.sql.syntax.Fragment;
import dev.fixpoint.interop.sql.syntax.Precedence;
import dev.fixpoint.interop.sql.syntax.Sql;
import dev.fixpoint.interop.sql.syntax.SqlPrinter;
import dev.fixpoint.interop.sql.syntax.Text;
import dev.fixpoint.type.StructField;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;

/**
 * The {@code ?} of one statement. They are listed as they are printed, because the writers build
 * clauses in another order than that of the text, and repeat or drop expressions.
 */
public final class Markers {
  private static final Text MARK = new Text("?");

  private final List<StructField> printed = new ArrayList<>();

  public Array<StructField> inOrderOfText() {
    return Array.ofAll(printed);
  }

  Sql of(Parameter parameter) {
    Fragment marker =
        new Fragment() {
          @Override
          public void print(SqlPrinter out) {
            printed.add(new StructField(parameter.name(), parameter.type()));
            MARK.print(out);
          }

          @Override
          public long length() {
            return MARK.length();
          }
        };
    return Sql.of(Precedence.ATOM, marker).holding(Sql.Content.PARAMETER);
  }

  /** Without the cast, the engine would infer a type of its own, or take that of the value. */
  Sql typed(Parameter parameter, Dialect dialect) {
    return Sql.of(
        Precedence.ATOM,
        new Text("CAST("),
        of(parameter),
        new Text(" AS " + dialect.typeName(parameter.type()) + ")"));
  }
}
