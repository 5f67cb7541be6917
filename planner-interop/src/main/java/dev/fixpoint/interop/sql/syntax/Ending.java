package dev.fixpoint.interop.sql.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * ORDER BY and LIMIT.
 *
 * @param limit the whole clause
 */
public record Ending(List<Key> order, @Nullable Sql limit) {
  public static final Ending NONE = new Ending(List.of(), null);

  /**
   * A key of ORDER BY.
   *
   * @param position where in the select list the key stands, or -1
   * @param direction what follows the key, with its leading space
   */
  public record Key(Sql value, int position, String direction) {}

  boolean isEmpty() {
    return order.isEmpty() && limit == null;
  }

  public boolean sortsBySelectedColumns() {
    return order.stream().allMatch(key -> key.position() >= 0);
  }

  long length() {
    return order.stream().mapToLong(key -> key.value().length() + key.direction().length()).sum()
        + (limit == null ? 0 : limit.length());
  }

  /** A selected key goes by its name if that is unique, and else by its number. */
  void print(SqlPrinter out, List<Name> columns) {
    if (!order.isEmpty()) {
      Map<String, Long> counts =
          columns.stream().collect(Collectors.groupingBy(Name::folded, Collectors.counting()));
      List<Sql> keys = new ArrayList<>();
      for (Key key : order) {
        Sql written = key.position() < 0 ? key.value() : Sql.atom(label(key, columns, counts));
        keys.add(written.followedBy(key.direction()));
      }
      out.newLine().text("ORDER BY").list(keys);
    }
    if (limit != null) {
      out.newLine().add(limit);
    }
  }

  private static String label(Key key, List<Name> columns, Map<String, Long> counts) {
    Name name = columns.isEmpty() ? null : columns.get(key.position());
    return name != null
            && name.sql().equals(name.value())
            && counts.getOrDefault(name.folded(), 0L) == 1
        ? name.sql()
        : Integer.toString(key.position() + 1);
  }
}
