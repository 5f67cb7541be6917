package dev.fixpoint.sql.session;

import dev.fixpoint.catalog.AccessControl;
import dev.fixpoint.catalog.Policy;
import dev.fixpoint.catalog.TableName;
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
