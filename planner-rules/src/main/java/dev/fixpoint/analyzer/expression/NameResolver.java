package dev.fixpoint.analyzer.expression;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.context.AssumedColumns;
import dev.fixpoint.analyzer.context.Faults;
import dev.fixpoint.analyzer.context.Notes;
import dev.fixpoint.analyzer.context.Suggestions;
import dev.fixpoint.analyzer.naming.ColumnNames;
import dev.fixpoint.analyzer.scope.Entry;
import dev.fixpoint.analyzer.scope.Namespace;
import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.diagnostic.Diagnostic;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Lambda;
import dev.fixpoint.expr.LambdaVariable;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.function.CallSite;
import dev.fixpoint.name.NameIndex;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.UnknownType;
import dev.fixpoint.unresolved.Names;
import dev.fixpoint.unresolved.UnresolvedAttribute;
import dev.fixpoint.unresolved.UnresolvedLambda;
import dev.fixpoint.unresolved.UnresolvedSubqueryAlias;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Finds what a name means. Lambda variables come first, then the input and the select list in an
 * order that depends on the clause, then functions without parentheses, then enclosing queries and
 * the parameters of a SQL function, then variables.
 */
final class NameResolver {
  private static final int MOST_CANDIDATES_NAMED = 10;
  private static final Set<String> FUNCTIONS_WITHOUT_PARENTHESES =
      Set.of(
          "current_date",
          "current_time",
          "current_timestamp",
          "current_user",
          "localtime",
          "session_user",
          "user");

  private final AnalysisState state;
  private final QueryScope scope;
  private final Clause clause;
  private final SelectNames selectNames;
  private final List<LambdaVariable> lambdaVariables = new ArrayList<>(0);
  private boolean inputFirst;
  private @Nullable Entry lastEntry;
  private @Nullable String lastSpelling;

  NameResolver(AnalysisState state, QueryScope scope, Clause clause, SelectNames selectNames) {
    this.state = state;
    this.scope = scope;
    this.clause = clause;
    this.selectNames = selectNames;
  }

  Expression resolve(UnresolvedAttribute name) {
    lastEntry = null;
    lastSpelling = null;
    Expression found = find(name);
    found = found != null ? found : variable(name.nameParts());
    if (found != null) {
      return found;
    }
    if (couldBeInFailedRelation(name.nameParts())) {
      return Faults.failedExpression();
    }
    throw clause == Clause.IDENTIFIER
        ? ComputedNames.notConstant("is neither a variable nor a parameter", name)
        : unknownColumn(name, state, scope);
  }

  @Nullable Expression find(UnresolvedAttribute name) {
    Expression found = lambdaVariable(name.nameParts());
    found = found != null ? found : local(name);
    found = found != null ? found : functionWithoutParentheses(name.nameParts());
    if (found == null) {
      stopAtAssumedTable(scope, name);
    }
    for (QueryScope outer = scope.enclosing();
        found == null && outer != null;
        outer = outer.enclosing()) {
      found = column(outer.row(), name);
      found = found != null ? found : column(outer.aliases(), name);
      if (found == null) {
        stopAtAssumedTable(outer, name);
      }
      if (lastEntry != null) {
        lastSpelling = "outer(" + lastEntry.asField().qualifiedName() + ")";
      }
      lastEntry = null;
    }
    return found;
  }

  /** Ends the search for a name that an assumed table of this level can be asked for. */
  private void stopAtAssumedTable(QueryScope level, UnresolvedAttribute name) {
    Array<String> parts = name.nameParts();
    if (state.catalogs().assumptions().isEmpty()
        || state.context().variable(parts.head()).isDefined()) {
      return;
    }
    for (QueryScope outer = level.enclosing();
        outer != null && parts.size() > 1;
        outer = outer.enclosing()) {
      if (!outer.row().qualifiedBy(parts.take(1), state.caseSensitive()).isEmpty()
          && level.row().qualifiedBy(parts.take(1), state.caseSensitive()).isEmpty()) {
        return;
      }
    }
    if (AssumedColumns.request(level.row(), parts, state)) {
      // The analysis is repeated with the column, unless it cannot be had, as after * EXCEPT.
      throw unknownColumn(name, state, scope);
    }
  }

  @Nullable Entry lastEntry() {
    return lastEntry;
  }

  /** How the name resolved last shows in a made-up name, if it was not that of a column. */
  @Nullable String lastSpelling() {
    return lastSpelling;
  }

  /** Resolves something with the input's names before the select list's, as inside an aggregate. */
  <T> T preferringInput(Supplier<T> resolution) {
    boolean before = inputFirst;
    inputFirst = true;
    try {
      return resolution.get();
    } finally {
      inputFirst = before;
    }
  }

  /** Whether a name here can mean either an input column or an item of the select list. */
  boolean seesSelectList() {
    return scope.aliases().width() > 0;
  }

  boolean isInLambda() {
    return !lambdaVariables.isEmpty();
  }

  /** Resolves a lambda's body with its parameters in scope. */
  Lambda lambda(
      UnresolvedLambda lambda, Array<DataType> types, UnaryOperator<Expression> resolver) {
    Array<String> parameters = lambda.parameters();
    if (parameters.distinctBy(name -> state.caseSensitive() ? name : NameIndex.fold(name)).size()
        < parameters.size()) {
      throw new SqlException(
          "INVALID_LAMBDA_FUNCTION_CALL",
          "two parameters of the lambda have one name",
          lambda.span());
    }
    int firstSlot = lambdaVariables.size();
    Array<LambdaVariable> variables =
        Array.tabulate(
            parameters.size(),
            i -> new LambdaVariable(firstSlot + i, parameters.get(i), types.get(i)));
    variables.forEach(lambdaVariables::add);
    Expression body = resolver.apply(lambda.body());
    lambdaVariables.subList(firstSlot, lambdaVariables.size()).clear();
    return new Lambda(variables, body);
  }

  private @Nullable Expression lambdaVariable(Array<String> parts) {
    for (int i = lambdaVariables.size() - 1; i >= 0; i--) {
      if (state.settings().sameName(lambdaVariables.get(i).name(), parts.get(0))) {
        return withFields(lambdaVariables.get(i), parts, 1);
      }
    }
    return null;
  }

  private @Nullable Expression local(UnresolvedAttribute name) {
    if ((clause == Clause.ORDER_BY || clause == Clause.QUALIFY) && !inputFirst) {
      return firstThatResolves(scope.aliases(), scope.row(), name);
    }
    if (clause == Clause.HAVING && !inputFirst) {
      Namespace.Match input = scope.row().find(name.nameParts(), state.caseSensitive());
      boolean isKey =
          input != null && selectNames.isGroupingKey(input.candidates().get(0).column());
      if (isKey) {
        return firstThatResolves(scope.row(), scope.aliases(), name);
      }
      Namespace.Match alias = scope.aliases().find(name.nameParts(), state.caseSensitive());
      return alias != null && alias.candidates().size() > 1
          ? column(scope.aliases(), name)
          : firstThatResolves(scope.aliases(), scope.row(), name);
    }

    Expression input = column(scope.row(), name);
    if (input != null) {
      return input;
    }
    Namespace.Match alias = selectAlias(name.nameParts());
    Expression value =
        alias == null ? null : valueOf(alias.candidates().get(0), alias.partsUsed(), name);
    lastEntry = null;
    if (alias != null && !seesSelectList()) {
      lastSpelling = "lateralAliasReference(" + name.nameParts().last() + ")";
    }
    return value;
  }

  private Namespace.@Nullable Match selectAlias(Array<String> parts) {
    if (clause == Clause.GROUP_BY) {
      return parts.size() == 1 ? scope.aliases().find(parts, state.caseSensitive()) : null;
    }
    Namespace.Match match =
        seesSelectList()
            ? scope.aliases().find(parts, state.caseSensitive())
            : selectNames.lateralAlias(parts);
    if (match != null && match.candidates().size() > 1) {
      String errorClass =
          seesSelectList() ? "AMBIGUOUS_REFERENCE" : "AMBIGUOUS_LATERAL_COLUMN_ALIAS";
      throw new SqlException(
          errorClass, "the select list has more than one `" + parts.get(0) + "`");
    }
    return match;
  }

  /**
   * A name that is ambiguous in the first namespace, or lacks a field there, may suit the second.
   */
  private @Nullable Expression firstThatResolves(
      Namespace first, Namespace second, UnresolvedAttribute name) {
    try {
      Expression found = column(first, name);
      if (found != null) {
        return found;
      }
    } catch (SqlException unsuitable) {
      if (second.find(name.nameParts(), state.caseSensitive()) == null) {
        throw unsuitable;
      }
    }
    return column(second, name);
  }

  private @Nullable Expression column(Namespace namespace, UnresolvedAttribute name) {
    Namespace.Match match =
        namespace.width() == 0 ? null : namespace.find(name.nameParts(), state.caseSensitive());
    if (match == null) {
      return null;
    }
    // An assumed table may have got the column by a guess, so that is no ambiguity.
    if (match.candidates().size() > 1
        && !(state.catalogs().assumptions().isDefined()
            && match.candidates().stream()
                .allMatch(entry -> entry.column().type() instanceof UnknownType))) {
      throw ambiguous(name, match, namespace);
    }
    return valueOf(match.candidates().get(0), match.partsUsed(), name);
  }

  private SqlException ambiguous(
      UnresolvedAttribute name, Namespace.Match match, Namespace namespace) {
    String written = "`" + String.join(".", name.nameParts()) + "`";
    Array<String> candidates =
        Array.ofAll(match.candidates().stream().limit(MOST_CANDIDATES_NAMED))
            .map(entry -> entry.asField().qualifiedName())
            .distinct()
            .take(10);
    if (candidates.size() > 1) {
      String message = written + " could be " + candidates.mkString("`", "` or `", "`");
      return new SqlException(
          new Diagnostic("AMBIGUOUS_REFERENCE", message, name.span()).withSuggestions(candidates));
    }
    // Spark overlooks the aliases of an ORDER BY that it cannot tell apart.
    boolean isSortAlias =
        clause == Clause.ORDER_BY && namespace == scope.aliases() && namespace != scope.row();
    return new SqlException(
        isSortAlias ? "UNRESOLVED_COLUMN" : "AMBIGUOUS_REFERENCE",
        "more than one column is called " + written + "; give each its own alias",
        name.span());
  }

  private Expression valueOf(Entry entry, int partsUsed, UnresolvedAttribute name) {
    Column column = entry.column();
    state.usage().read(column);
    if (scope.view() == null) {
      state.notes().references().add(new Notes.Reference(name.span(), entry));
    }
    lastEntry = partsUsed == name.nameParts().size() ? entry : null;
    // A node of its own, so that the notes can tell this reference from others to the column.
    return withFields(
        new Column(column.id(), column.name(), column.type()), name.nameParts(), partsUsed);
  }

  private Expression withFields(Expression base, Array<String> parts, int firstField) {
    Expression value = base;
    for (int i = firstField; i < parts.size() && !Faults.hasFailed(value); i++) {
      value = UnknownValues.extract(value, Literal.of(parts.get(i)), state.coercion());
    }
    return value;
  }

  private @Nullable Expression functionWithoutParentheses(Array<String> parts) {
    String name = parts.size() == 1 ? NameIndex.fold(parts.get(0)) : "";
    if (name.equals("grouping__id")) {
      lastSpelling = "grouping_id()";
      return GroupingCall.id(Array.empty());
    }
    if (!FUNCTIONS_WITHOUT_PARENTHESES.contains(name)) {
      return null;
    }
    lastSpelling = ColumnNames.ofFunctionWithoutParentheses(name);
    CallSite call = CallSite.of(name, Array.empty(), new BindingContext(state, scope));
    return state
        .settings()
        .functions()
        .lookup(name)
        .map(function -> function.bind(call))
        .getOrNull();
  }

  /**
   * A variable is {@code v}, {@code session.v} or {@code system.session.v}, and may have fields.
   */
  private @Nullable Expression variable(Array<String> parts) {
    for (int at = Math.min(parts.size() - 1, 2); at >= 0 && scope.seesSession(); at--) {
      Option<Expression> value =
          Names.isSessionQualifier(parts.take(at))
              ? state.context().variable(parts.get(at))
              : Option.none();
      if (value.isDefined()) {
        state.notes().addVariable(NameIndex.fold(parts.get(at)));
        lastSpelling = ColumnNames.ofVariable(parts.get(at), value.get(), parts.drop(at + 1));
        // A node of its own, as for a column.
        Expression own =
            value.get() instanceof Literal literal
                ? new Literal(literal.value(), literal.type())
                : value.get();
        return withFields(own, parts, at + 1);
      }
    }
    return null;
  }

  private boolean couldBeInFailedRelation(Array<String> parts) {
    boolean incomplete = false;
    for (QueryScope each = scope; each != null; each = each.enclosing()) {
      Array<Entry> ofTable =
          parts.size() > 1
              ? each.row().qualifiedBy(parts.init(), state.caseSensitive())
              : Array.empty();
      if (!ofTable.isEmpty() && !each.row().isIncompleteAround(ofTable.head().column())) {
        return false;
      }
      incomplete |= each.row().isIncomplete() || each.aliases().isIncomplete();
    }
    return incomplete;
  }

  /** The fault of a name that means nothing, with the names that it may have meant. */
  static SqlException unknownColumn(
      UnresolvedAttribute name, AnalysisState state, QueryScope scope) {
    Array<String> parts = name.nameParts();
    Diagnostic fault =
        new Diagnostic(
            "UNRESOLVED_COLUMN", "no column `" + String.join(".", parts) + "` here", name.span());
    if (!state.faults().wantsSuggestions()) {
      return new SqlException(fault);
    }
    List<Entry> candidates = new ArrayList<>();
    if (parts.size() > 1) {
      scope.row().qualifiedBy(parts.init(), state.caseSensitive()).forEach(candidates::add);
    }
    for (QueryScope each = scope; each != null; each = each.enclosing()) {
      each.row().entries().appendAll(each.aliases().entries()).forEach(candidates::add);
    }
    Array<Entry> closest =
        Suggestions.closest(
            parts.last(),
            Array.ofAll(candidates).distinctBy(Entry::column),
            Entry::name,
            entry -> !Faults.hasFailed(entry.column()) && state.access().mayReveal(entry.column()));
    return new SqlException(fault.withSuggestions(closest.map(NameResolver::shortName)));
  }

  private static String shortName(Entry entry) {
    Array<String> table = entry.qualifier().takeRight(1).remove(UnresolvedSubqueryAlias.UNNAMED);
    return Names.qualified(table.append(entry.name()));
  }
}
