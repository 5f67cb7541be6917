package dev.fixpoint.sql.command.syntax;

import dev.fixpoint.expr.Expression;
import dev.fixpoint.sql.command.Mentions;
import dev.fixpoint.sql.command.PartitionSpec;
import dev.fixpoint.sql.command.PassiveCommand;
import dev.fixpoint.sql.parser.CommandCursor;
import dev.fixpoint.sql.parser.ParsedStatement.Name;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads a {@link SyntaxPattern}, and keeps what must be checked. Besides the {@link Placeholders},
 * it knows:
 *
 * <ul>
 *   <li>{@code table}, {@code relation} (a table or a view) and {@code namespace};
 *   <li>the table's {@code column}, {@code partition} and {@code condition};
 *   <li>{@code newRows}, which reads nothing, and says that the table gets rows from outside, and
 *       {@code onlyNewRows}, which adds that it loses its own.
 * </ul>
 */
final class MentionReader implements SyntaxPattern.Reader {
  /** What was read at a position; a later alternative that starts before it takes it back. */
  private record Mention(int position, String placeholder, Object value) {}

  private final List<Mention> found = new ArrayList<>();

  private MentionReader() {}

  static Option<PassiveCommand> read(SyntaxPattern pattern, CommandCursor cursor) {
    MentionReader reader = new MentionReader();
    return Option.when(pattern.accept(cursor, reader), reader::command);
  }

  @Override
  public boolean accept(String placeholder, CommandCursor cursor) {
    int start = cursor.position();
    Option<?> value =
        switch (placeholder) {
          case "table", "relation", "namespace", "column" ->
              Option.when(cursor.seesName(), cursor::name);
          case "partition" -> CommandClauses.optionalPartition(cursor);
          case "condition" -> Option.some(cursor.expression());
          case "newRows", "onlyNewRows" -> Option.some(true);
          default -> Option.when(Placeholders.accept(placeholder, cursor), true);
        };
    value.forEach(each -> found.add(new Mention(start, placeholder, each)));
    return value.isDefined();
  }

  @Override
  public void rewound(int position) {
    while (!found.isEmpty() && found.get(found.size() - 1).position() >= position) {
      found.remove(found.size() - 1);
    }
  }

  private PassiveCommand command() {
    Option<Name> table = all("table", Name.class).headOption();
    return new PassiveCommand(
        table.orElse(all("relation", Name.class).headOption()),
        table.isEmpty(),
        all("namespace", Name.class).headOption(),
        new Mentions(
            all("column", Name.class),
            all("partition", PartitionSpec.class),
            all("condition", Expression.class),
            !all("newRows", Boolean.class).isEmpty(),
            !all("onlyNewRows", Boolean.class).isEmpty()));
  }

  private <T> Array<T> all(String placeholder, Class<T> type) {
    return Array.ofAll(found)
        .filter(each -> each.placeholder().equals(placeholder))
        .map(each -> type.cast(each.value()));
  }
}
