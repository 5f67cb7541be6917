package dev.fixpoint.analyzer.context;

import dev.fixpoint.catalog.AccessControl;
import dev.fixpoint.catalog.Policy;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.catalog.View;
import dev.fixpoint.diagnostic.Diagnostic;
import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.expr.Column;
import dev.fixpoint.tree.support.EngineCode;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** Asks the access hook about one query, and keeps what it denies out of the messages. */
public final class AccessCheck {
  private final AccessControl control;
  private final String user;
  private final Usage usage;
  private final Notes notes;
  private final WriteRequests writes = new WriteRequests();
  private final Map<TableName, Policy> policies = new HashMap<>();

  /** The positions among the uses of those that a policy makes, which need no right. */
  private final BitSet usesOfPolicies = new BitSet();

  private boolean isInPolicy;
  private boolean hasUnreadText;

  AccessCheck(AccessControl control, String user, Usage usage, Notes notes) {
    this.control = control;
    this.user = user;
    this.usage = usage;
    this.notes = notes;
  }

  public WriteRequests writes() {
    return writes;
  }

  /** Whether there is a hook. */
  public boolean isControlled() {
    return control != AccessControl.ALLOW_ALL;
  }

  /** Notes that a view's text was not analyzed to its end, so that it may name anything. */
  public void noteUnreadText() {
    hasUnreadText = true;
  }

  /** Asks once for each name. No policy applies to what a policy reads. */
  public Policy policyOf(TableName table) {
    if (!isControlled() || isInPolicy) {
      return Policy.NONE;
    }
    return policies.computeIfAbsent(
        table,
        name ->
            EngineCode.call(
                "INTERNAL_ERROR", () -> "the access hook", () -> control.policyFor(user, name)));
  }

  /** Whether part of a policy is being analyzed. What results must not be reused for the user. */
  public boolean isInPolicy() {
    return isInPolicy;
  }

  /** Analyzes part of a policy, whose tables the hook is not asked about. */
  public <T> T asPolicy(Supplier<T> analysis) {
    int firstUse = usage.uses().size();
    isInPolicy = true;
    try {
      return analysis.get();
    } finally {
      isInPolicy = false;
      usesOfPolicies.set(firstUse, usage.uses().size());
    }
  }

  /** Asks once for each table or view, in the query and in each view. */
  public Array<Diagnostic> denials() {
    if (!isControlled()) {
      return Array.empty();
    }
    Faults denials = new Faults();
    Map<List<Object>, List<Usage.Use>> byReader = new LinkedHashMap<>();
    for (int i = usesOfPolicies.nextClearBit(0);
        i < usage.uses().size();
        i = usesOfPolicies.nextClearBit(i + 1)) {
      Usage.Use use = usage.uses().get(i);
      byReader
          .computeIfAbsent(List.of(use.view(), use.entry().name()), key -> new ArrayList<>())
          .add(use);
    }
    for (List<Usage.Use> mentions : byReader.values()) {
      Usage.Use first = mentions.get(0);
      Array<String> columns = columnsRead(mentions);
      if (!allows(first, columns)) {
        String message = readerOf(first) + " may not read " + refused(first, columns);
        denials.report("ACCESS_DENIED", message, first.span(), first.scope());
      }
    }
    writes.check(this::ask, user, denials);
    return denials.inSourceOrder();
  }

  /** By name, since a catalog may give two tables one name. */
  private Array<String> columnsRead(List<Usage.Use> mentions) {
    Set<String> declared = new LinkedHashSet<>();
    Set<String> read = new HashSet<>();
    for (Usage.Use use : mentions) {
      for (Column column : use.columns()) {
        declared.add(column.name());
        if (usage.isRead(column)) {
          read.add(column.name());
        }
      }
    }
    return Array.ofAll(declared).filter(read::contains);
  }

  /** Names only the columns that the user wrote, not those that a star stands for. */
  private String refused(Usage.Use use, Array<String> columns) {
    String table = use.entry().name().toString();
    if (use.view().isDefined() || !allows(use, Array.empty())) {
      return table;
    }
    Set<String> written = new HashSet<>();
    notes.references().forEach(reference -> written.add(reference.entry().name()));
    Array<String> named =
        columns.filter(column -> written.contains(column) && !allows(use, Array.of(column)));
    return (named.isEmpty() ? "some columns" : named.mkString("`", "`, `", "`")) + " of " + table;
  }

  /**
   * The faults as the user may see them. One inside a view quotes the view's text, which is only
   * for a user who may read all that the query's views use. Others learn where the view is used.
   */
  public Array<Diagnostic> redacted(Array<Diagnostic> faults) {
    if (!isControlled() || !faults.exists(this::isInView) || mayRevealViews()) {
      return faults;
    }
    return faults
        .map(fault -> isInView(fault) ? withoutViewText(fault) : fault)
        .distinctBy(Diagnostic::toString);
  }

  private boolean isInView(Diagnostic fault) {
    return !fault.viewUses().isEmpty() || notes.isInView(fault.span());
  }

  private Diagnostic withoutViewText(Diagnostic fault) {
    Span use = fault.spanInStatement();
    return new Diagnostic(
        fault.errorClass(),
        fault.errorClass().equals("ACCESS_DENIED")
            ? "this view may not read all that it uses"
            : "this view has a fault, which only a user who may read all that it uses is shown",
        notes.isInView(use) ? Span.NONE : use);
  }

  private boolean mayRevealViews() {
    return !hasUnreadText
        && usage.uses().stream()
            .filter(use -> use.view().isDefined() || use.entry() instanceof View)
            .allMatch(use -> allowsUser(use.entry().name(), allColumnsOf(use)));
  }

  private static Array<String> allColumnsOf(Usage.Use use) {
    return use.entry() instanceof View view && view.columns().isDefined()
        ? view.columns().get().map(View.ViewColumn::name)
        : use.columns().map(Column::name);
  }

  /**
   * Whether a column's name and type may be shown. One that the query reads may, because a denial
   * hides every answer.
   */
  public boolean mayReveal(Column column) {
    if (!isControlled() || usage.isRead(column)) {
      return true;
    }
    for (Column each = column; each != null; each = usage.originalOf(each)) {
      for (Usage.Use use : usage.uses()) {
        int position = use.columns().indexOf(each);
        if (position >= 0) {
          return allowsUser(use.entry().name(), Array.of(use.columns().get(position).name()));
        }
      }
    }
    // A copy of a plan has new ids, and is known by its names.
    return usage.uses().stream()
        .filter(use -> use.view().isEmpty())
        .filter(use -> use.columns().exists(own -> own.name().equals(column.name())))
        .allMatch(use -> allowsUser(use.entry().name(), Array.of(column.name())));
  }

  /** Whether a table's or view's name may be suggested. */
  public boolean mayReveal(TableName name) {
    return allowsUser(name, Array.empty());
  }

  private boolean allowsUser(TableName table, Array<String> columns) {
    return ask(new AccessControl.Access(user, Option.none(), table, columns));
  }

  private boolean allows(Usage.Use use, Array<String> columns) {
    return ask(new AccessControl.Access(user, use.view(), use.entry().name(), columns));
  }

  /** A hook that fails has not allowed anything, so the analysis ends without a result. */
  private boolean ask(AccessControl.Access access) {
    return EngineCode.call("INTERNAL_ERROR", () -> "the access hook", () -> control.allows(access));
  }

  private String readerOf(Usage.Use use) {
    return use.view()
        .map(view -> "the view " + view)
        .getOrElse(user.isEmpty() ? "this user" : "the user " + user);
  }
}
