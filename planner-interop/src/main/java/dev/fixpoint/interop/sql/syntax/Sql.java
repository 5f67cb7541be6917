package dev.fixpoint.interop.sql.syntax;

import dev.fixpoint.diagnostic.SqlException;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An expression. It knows what it holds, since that decides in which clauses it may stand. */
public final class Sql implements Fragment {
  /** What an expression can hold. */
  public enum Content {
    COLUMN,
    /** A column of an enclosing query. */
    OUTER_COLUMN,
    AGGREGATE,
    WINDOW,
    /** A computed key of GROUP BY, which no subquery may repeat. */
    GROUP_KEY,
    SUBQUERY,
    /** A {@code ?}. An engine does not know that two of them are the same. */
    PARAMETER,
    /** Something that fails for some rows and not for others. */
    MAY_FAIL,
    /** Something that gives another value each time, so that its text must not be repeated. */
    VOLATILE
  }

  /** The length up to which repeating an expression reads better than naming it. */
  private static final int SHORT = 80;

  private static final long MAX_LENGTH = 32 << 20;

  private final Fragment[] parts;
  private final Precedence precedence;
  private final int contents;
  private final long length;

  private Sql(Fragment[] parts, Precedence precedence, int ownContents) {
    int all = ownContents;
    long total = 0;
    for (Fragment part : parts) {
      all |= part instanceof Sql sql ? sql.contents : 0;
      total += part.length();
    }
    requireFits(total);
    this.parts = parts;
    this.precedence = precedence;
    this.contents = all;
    this.length = total;
  }

  private Sql(Sql text, int contents) {
    this.parts = text.parts;
    this.precedence = text.precedence;
    this.contents = contents;
    this.length = text.length;
  }

  static void requireFits(long length) {
    if (length > MAX_LENGTH) {
      throw SqlException.limitExceeded(
          "the SQL would be longer than " + MAX_LENGTH + " characters");
    }
  }

  public static Sql of(Precedence precedence, Fragment... parts) {
    return new Sql(parts, precedence, 0);
  }

  /** A word, a literal or a call, which needs parentheses nowhere unless it has a sign. */
  public static Sql atom(String text) {
    return of(text.startsWith("-") ? Precedence.SIGN : Precedence.ATOM, new Text(text));
  }

  public static Sql call(String name, List<Sql> arguments) {
    return of(Precedence.ATOM, new Text(name + "("), list(arguments), new Text(")"));
  }

  public static Sql list(List<Sql> items) {
    return joined(items, ", ", Precedence.OR, Precedence.ATOM);
  }

  /** Operands with AND or OR between them. */
  public static Sql connected(Precedence connective, List<Sql> operands) {
    return operands.size() == 1
        ? operands.get(0)
        : joined(operands, " " + connective + " ", Precedence.NOT, connective);
  }

  private static Sql joined(List<Sql> items, String separator, Precedence least, Precedence own) {
    Fragment[] parts = new Fragment[Math.max(2 * items.size() - 1, 0)];
    Arrays.fill(parts, new Text(separator));
    for (int i = 0; i < items.size(); i++) {
      parts[2 * i] = items.get(i).atLeast(least);
    }
    return of(own, parts);
  }

  /** This expression, in parentheses if it holds together less tightly. */
  public Sql atLeast(Precedence least) {
    return precedence.compareTo(least) >= 0
        ? this
        : of(Precedence.ATOM, new Text("("), this, new Text(")"));
  }

  public Sql followedBy(String words) {
    return words.isEmpty() ? this : of(Precedence.OR, this, new Text(words));
  }

  /** The same text as another object, which a select list does not merge with this one. */
  public Sql copy() {
    return new Sql(this, contents);
  }

  public Sql holding(Content content) {
    return holds(content) ? this : new Sql(this, contents | 1 << content.ordinal());
  }

  public Sql without(Content content) {
    return holds(content) ? new Sql(this, contents & ~(1 << content.ordinal())) : this;
  }

  public boolean holds(Content content) {
    return (contents & 1 << content.ordinal()) != 0;
  }

  public boolean holdsAny(Set<Content> some) {
    return some.stream().anyMatch(this::holds);
  }

  public boolean isConstant() {
    return contents == 0;
  }

  /** Whether it is just a column of the query that it stands in. */
  public boolean isColumn() {
    return column() != null && !holds(Content.OUTER_COLUMN);
  }

  public boolean isRepeatable() {
    return column() != null
        || (length <= SHORT && !holds(Content.VOLATILE) && !holds(Content.SUBQUERY));
  }

  /** The name of the column that it is, or else a default. */
  public String nameOr(String other) {
    FromSource.Reference column = column();
    return column == null ? other : column.name().value();
  }

  FromSource.@Nullable Reference column() {
    return parts.length == 1 && parts[0] instanceof FromSource.Reference column ? column : null;
  }

  @Override
  public void print(SqlPrinter out) {
    for (Fragment part : parts) {
      part.print(out);
    }
  }

  @Override
  public long length() {
    return length;
  }
}
