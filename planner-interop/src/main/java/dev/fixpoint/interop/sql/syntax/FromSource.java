package dev.fixpoint.interop.sql.syntax;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A table, subquery or table function in FROM. Its alias is unique in the whole statement, and is
 * left out, with the qualifiers of its columns, where nothing could be mistaken.
 */
public final class FromSource implements Fragment {
  private enum Form {
    TABLE,
    SUBQUERY,
    WITH_COLUMN_LIST,
    LATERAL_VIEW
  }

  private final Form form;
  private final Fragment body;
  private final String stem;
  private final List<Name> columns;
  private final Set<String> namesInUse = new HashSet<>();
  private boolean qualified;
  private @Nullable Name alias;

  private FromSource(Form form, Fragment body, String stem, List<Name> columns) {
    this.form = form;
    this.body = body;
    this.stem = stem;
    this.columns = columns;
  }

  /** Its alias is made of the initials of its name. */
  public static FromSource table(String sql, String name) {
    String initials = name.replaceAll("([A-Za-z])[A-Za-z]*|[^A-Za-z]", "$1");
    return new FromSource(
        Form.TABLE, new Text(sql), initials.isEmpty() ? "t" : initials, List.of());
  }

  public static FromSource subquery(SqlQuery query, List<Name> columns) {
    return new FromSource(Form.SUBQUERY, query.parenthesized(columns), "q", columns);
  }

  /** What gets its column names from its alias: VALUES, or a table function. */
  public static FromSource withColumnList(Fragment body, List<Name> columns) {
    return new FromSource(Form.WITH_COLUMN_LIST, body, "v", columns);
  }

  public static FromSource lateralView(Sql generator, List<Name> columns) {
    return new FromSource(Form.LATERAL_VIEW, generator, "v", columns);
  }

  public Sql column(Name name) {
    // Alone, a quoted keyword may still be taken for one, and spellings keep "_" for their names.
    qualified |= !name.sql().equals(name.value()) || name.value().startsWith("_");
    namesInUse.add(name.folded());
    return Sql.of(Precedence.ATOM, new Reference(this, name)).holding(Sql.Content.COLUMN);
  }

  void qualify() {
    qualified = true;
  }

  boolean hasColumn(Name name) {
    return namesInUse.contains(name.folded());
  }

  @Override
  public void print(SqlPrinter out) {
    out.add(body);
    if (form == Form.LATERAL_VIEW) {
      out.text(" ").text(alias(out)).text(" AS");
      out.list(columns.stream().map(name -> new Text(name.sql())).toList());
    } else if (form != Form.TABLE || (qualified && !body.equals(new Text(alias(out))))) {
      out.text(" AS ")
          .text(alias(out))
          .text(form == Form.WITH_COLUMN_LIST ? Name.list(columns) : "");
    }
  }

  @Override
  public long length() {
    return body.length() + " AS ".length() + stem.length();
  }

  private String alias(SqlPrinter out) {
    if (alias == null) {
      alias = out.alias(stem);
    }
    return alias.sql();
  }

  /** A column of a source. */
  record Reference(FromSource source, Name name) implements Fragment {
    @Override
    public void print(SqlPrinter out) {
      if (source.qualified) {
        out.text(source.alias(out)).text(".");
      }
      out.text(name.sql());
    }

    @Override
    public long length() {
      return name.sql().length() + 2L;
    }
  }
}
