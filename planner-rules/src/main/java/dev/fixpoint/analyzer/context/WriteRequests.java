package dev.fixpoint.analyzer.context;

import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.catalog.AccessControl;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.diagnostic.Span;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** The rights, other than to read, that a statement needs. */
public final class WriteRequests {
  private record Request(AccessControl.Kind kind, TableName table) {}

  private record Extent(Span span, Set<String> columns) {}

  private final Map<Request, Extent> requests = new LinkedHashMap<>();

  WriteRequests() {}

  /** Call it as soon as the target is known, so that a denial hides the faults found later. */
  public void add(AccessControl.Kind kind, TableName table, Array<String> columns, Span span) {
    Extent extent =
        requests.computeIfAbsent(
            new Request(kind, table), key -> new Extent(span, new LinkedHashSet<>()));
    columns.forEach(extent.columns()::add);
  }

  /** Asks once for each kind of access to each target. */
  void check(AccessControl control, String user, Faults denials) {
    requests.forEach(
        (request, extent) -> {
          Array<String> columns = Array.ofAll(extent.columns());
          if (!control.allows(
              new AccessControl.Access(
                  user, Option.none(), request.table(), columns, request.kind()))) {
            String who = user.isEmpty() ? "this user" : "the user " + user;
            denials.report(
                "ACCESS_DENIED",
                who + " is denied this " + request.kind() + " on " + request.table(),
                extent.span(),
                QueryScope.ROOT);
          }
        });
  }
}
