package dev.fixpoint.analyzer.context;

import static java.util.stream.Collectors.toSet;

import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.analyzer.scope.ViewFrame;
import dev.fixpoint.catalog.AccessControl;
import dev.fixpoint.catalog.CatalogEntry;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.plan.CombiningPlan;
import dev.fixpoint.plan.CteRef;
import dev.fixpoint.plan.Distinct;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.type.CharType;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Which tables and views a query uses, and which of their columns it reads. */
public final class Usage {
  /**
   * One mention of a table or view.
   *
   * @param columns its columns at this mention, in the order in which it declares them
   */
  public record Use(CatalogEntry entry, Array<Column> columns, Span span, QueryScope scope) {
    Option<TableName> view() {
      ViewFrame frame = scope.view();
      return frame == null ? Option.none() : Option.some(frame.view().name());
    }
  }

  private final AccessControl accessControl;
  private final String user;
  private final List<Use> uses = new ArrayList<>();
  private final BitSet read = new BitSet();
  private final Map<Integer, Column> renamedFrom = new HashMap<>();
  private final Map<Integer, CharType> fixedLengths = new HashMap<>();

  Usage(AccessControl accessControl, String user) {
    this.accessControl = accessControl;
    this.user = user;
  }

  public void add(Use use) {
    uses.add(use);
    if (use.entry() instanceof Table table) {
      for (int i = 0; i < use.columns().size(); i++) {
        if (table.columns().get(i).type() instanceof CharType type && !type.isVarying()) {
          fixedLengths.put(use.columns().get(i).id(), type);
        }
      }
    }
  }

  /** Notes the tables of a plan that was resolved before, and all that it reads of them. */
  public void addResolved(LogicalPlan plan, QueryScope scope) {
    plan.forEachWithSubqueries(
        node -> {
          if (node instanceof Relation relation) {
            add(new Use(relation.table(), relation.output(), Span.NONE, scope));
          }
          boolean readsWholeRows = node instanceof CombiningPlan || node instanceof Distinct;
          Arrays.stream((readsWholeRows ? node.inputSet() : node.references()).ids())
              .forEach(read::set);
          node.subqueries().forEach(subquery -> subquery.output().forEach(this::read));
          if (node instanceof CteRef ref) {
            ref.sources().forEach(this::read);
          }
        });
  }

  public List<Use> uses() {
    return uses;
  }

  /** Notes that a column is read. It fails if Fixpoint lacks the column's type. */
  public void read(Column column) {
    if (column.type().contains(TypeKind.UNSUPPORTED)) {
      throw SqlException.unsupported(
          "the type " + column.type() + " of column `" + column.name() + "`");
    }
    for (Column each = column;
        each != null && !read.get(each.id());
        each = renamedFrom.isEmpty() ? null : renamedFrom.get(each.id())) {
      read.set(each.id());
    }
  }

  public boolean isRead(Column column) {
    return read.get(column.id());
  }

  /** Notes that one column is another under a new name, and so is read only if the new one is. */
  public void rename(Column original, Column renamed) {
    renamedFrom.put(renamed.id(), original);
    handOnLength(original, renamed);
  }

  /** Notes that columns hand on others, by position, so that a CHAR(n) among them stays one. */
  public void handOnLengths(Array<Column> sources, Array<Column> columns) {
    for (int i = 0; !fixedLengths.isEmpty() && i < Math.min(sources.size(), columns.size()); i++) {
      handOnLength(sources.get(i), columns.get(i));
    }
  }

  private void handOnLength(Column source, Column column) {
    if (!fixedLengths.isEmpty() && fixedLengths.containsKey(source.id())) {
      fixedLengths.put(column.id(), fixedLengths.get(source.id()));
    }
  }

  /** The length of a column that its table declares as CHAR(n); 0 for any other expression. */
  public int fixedLengthOf(Expression expression) {
    CharType type =
        !fixedLengths.isEmpty() && expression instanceof Column column
            ? fixedLengths.get(column.id())
            : null;
    return type == null ? 0 : type.length();
  }

  /** Asks access control once for each table or view, in the query and in each view. */
  public void checkAccess(Faults faults, Notes notes) {
    if (accessControl == AccessControl.ALLOW_ALL) {
      return;
    }
    Map<List<Object>, List<Use>> byReader = new LinkedHashMap<>();
    uses.forEach(
        use ->
            byReader
                .computeIfAbsent(List.of(use.view(), use.entry().name()), key -> new ArrayList<>())
                .add(use));
    for (List<Use> mentions : byReader.values()) {
      Use first = mentions.get(0);
      Array<String> columns =
          Array.range(0, first.columns().size())
              .filter(
                  position ->
                      mentions.stream()
                          .anyMatch(
                              use ->
                                  position < use.columns().size()
                                      && isRead(use.columns().get(position))))
              .map(position -> first.columns().get(position).name());
      if (!allows(first, columns)) {
        faults.report(
            "ACCESS_DENIED",
            readerOf(first) + " may not read " + refused(first, columns, notes),
            first.span(),
            first.scope());
      }
    }
  }

  /** A view's text, and the columns that * stands for, are not for a user who is refused. */
  private String refused(Use use, Array<String> columns, Notes notes) {
    String table = use.entry().name().toString();
    if (use.view().isDefined() || !allows(use, Array.empty())) {
      return table;
    }
    Set<String> written =
        notes.references().stream().map(reference -> reference.entry().name()).collect(toSet());
    Array<String> named =
        columns.filter(column -> written.contains(column) && !allows(use, Array.of(column)));
    return (named.isEmpty() ? "some columns" : named.mkString("`", "`, `", "`")) + " of " + table;
  }

  /** Whether a column's name may be suggested. */
  public boolean mayReveal(Column column) {
    if (accessControl == AccessControl.ALLOW_ALL) {
      return true;
    }
    // By name, since a * hands names on through CTEs and set operations, under new ids.
    return uses.stream()
        .filter(use -> use.view().isEmpty() || use.columns().contains(column))
        .filter(use -> use.columns().exists(own -> own.name().equals(column.name())))
        .allMatch(use -> allowsUser(use.entry().name(), Array.of(column.name())));
  }

  /** Whether a table's or view's name may be suggested. */
  public boolean mayReveal(TableName name) {
    return allowsUser(name, Array.empty());
  }

  private boolean allowsUser(TableName table, Array<String> columns) {
    return accessControl.allows(new AccessControl.Access(user, Option.none(), table, columns));
  }

  private boolean allows(Use use, Array<String> columns) {
    return accessControl.allows(
        new AccessControl.Access(user, use.view(), use.entry().name(), columns));
  }

  private String readerOf(Use use) {
    return use.view()
        .map(view -> "the view " + view)
        .getOrElse(user.isEmpty() ? "this user" : "the user " + user);
  }
}
