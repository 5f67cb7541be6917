package dev.fixpoint.sql.session;

import dev.fixpoint.catalog.AccessControl;
import dev.fixpoint.catalog.CatalogEntry;
import dev.fixpoint.catalog.Policy;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.catalog.View;
import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.diagnostic.SqlException;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The planner's access control, under which a session's view reads no more than its creator may.
 * Checking that only when the view is made is not enough: its names are resolved at each use, and
 * once the creator has dropped a table, they may mean another.
 */
final class SessionAccess implements AccessControl {
  private final AccessControl control;
  private final Map<TableName, String> creators = new ConcurrentHashMap<>();

  SessionAccess(AccessControl control) {
    this.control = control;
  }

  void addView(TableName view, String creator) {
    creators.put(view, creator);
  }

  String creatorOf(TableName view) {
    return creators.getOrDefault(view, "");
  }

  /** Fails unless the user may read all of a table's columns. */
  void requireReading(Table table, String user, Span where) {
    if (!control.allows(
        new Access(user, Option.none(), table.name(), table.columns().map(TableColumn::name)))) {
      throw new SqlException(
          "ACCESS_DENIED", "this user may not read all of " + table.name(), where);
    }
  }

  /**
   * Fails unless the user may make such a change. One who sees a table through a policy may make
   * none, since a new name would shed the policy, and a failed constraint tell of hidden rows.
   */
  void requireChange(Kind kind, CatalogEntry entry, String user, Span where) {
    Array<String> columns =
        entry instanceof Table table
            ? table.columns().map(TableColumn::name)
            : ((View) entry).columns().getOrElse(Array.empty()).map(View.ViewColumn::name);
    if (!control.allows(new Access(user, Option.none(), entry.name(), columns, kind))
        || !policyFor(user, entry.name()).isEmpty()) {
      throw new SqlException(
          "ACCESS_DENIED", "this user is denied " + kind + " on " + entry.name(), where);
    }
  }

  void forget(TableName name) {
    creators.remove(name);
  }

  boolean mayReveal(TableName name, String user) {
    return control.allows(new Access(user, Option.none(), name, Array.empty()));
  }

  /** The analyzer skips all its checks for {@code ALLOW_ALL} itself. */
  AccessControl forQueries() {
    return control == ALLOW_ALL ? control : this;
  }

  @Override
  public boolean allows(Access access) {
    String creator = access.view().isDefined() ? creators.get(access.view().get()) : null;
    return control.allows(access)
        && (creator == null
            || control.allows(
                new Access(creator, Option.none(), access.table(), access.columns())));
  }

  @Override
  public Policy policyFor(String user, TableName table) {
    return control.policyFor(user, table);
  }
}
