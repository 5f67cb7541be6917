package dev.fixpoint.analyzer.select;

import static java.util.Objects.requireNonNull;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.context.Faults;
import dev.fixpoint.analyzer.expression.ExpressionResolver;
import dev.fixpoint.analyzer.expression.StarExpansion;
import dev.fixpoint.analyzer.expression.TableFunctions;
import dev.fixpoint.analyzer.expression.UnknownValues;
import dev.fixpoint.analyzer.naming.ColumnNames;
import dev.fixpoint.analyzer.naming.ResolvedParts;
import dev.fixpoint.analyzer.scope.Entry;
import dev.fixpoint.analyzer.scope.Namespace;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Alias;
import dev.fixpoint.expr.Cast;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.GeneratorCall;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.NamedExpression;
import dev.fixpoint.name.NameIndex;
import dev.fixpoint.plan.Renumbering;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.unresolved.UnresolvedAlias;
import dev.fixpoint.unresolved.UnresolvedAttribute;
import dev.fixpoint.unresolved.UnresolvedCast;
import dev.fixpoint.unresolved.UnresolvedExtractValue;
import dev.fixpoint.unresolved.UnresolvedLiteral;
import dev.fixpoint.unresolved.UnresolvedStar;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds a select list item by item, so that no column stands in it twice or under two names. */
final class SelectList {
  private final AnalysisState state;
  private final List<NamedExpression> items = new ArrayList<>();
  private final List<Entry> entries = new ArrayList<>();
  private final Map<String, List<Entry>> aliases = new HashMap<>();
  private final List<Expression> generators = new ArrayList<>(0);
  private final List<Array<Column>> generated = new ArrayList<>(0);
  private final Map<Integer, Expression> definitions = new HashMap<>();
  private final ColumnSet.Builder handedOn = ColumnSet.builder();
  private final ColumnSet.Builder selected = ColumnSet.builder();
  private boolean incomplete;

  SelectList(AnalysisState state) {
    this.state = state;
  }

  /** Resolves and adds an item as it was written. */
  void add(Expression written, ExpressionResolver resolver, Namespace input) {
    if (written instanceof UnresolvedStar star) {
      incomplete |= input.isIncomplete();
      for (StarExpansion.Item item : resolver.expand(star)) {
        incomplete |= item.entry() == null && Faults.hasFailed(item.value());
        add(item.value(), item.name(), item.entry());
      }
      state.requireModestWidth(items.size());
      return;
    }
    UnresolvedAlias alias = written instanceof UnresolvedAlias named ? named : null;
    ResolvedParts parts = alias == null ? new ResolvedParts(state.coercion().settings()) : null;
    Expression value =
        parts != null
            ? resolver.resolveForNaming(written, parts)
            : resolver.resolveOrGenerator(written.children().head());
    if (alias != null && alias.names().size() > 1) {
      value = UnknownValues.asGenerator(value, alias.names(), state);
    }
    if (value instanceof GeneratorCall generator) {
      addGenerator(generator, alias, resolver);
    } else if (alias != null && alias.names().size() > 1) {
      addUnknown(
          alias,
          Faults.hasFailed(value)
              ? value
              : resolver.fail(
                  "MULTI_ALIAS_WITHOUT_GENERATOR", "only a generator takes several names", alias));
    } else if (alias != null) {
      add(value, alias.name(), null);
      addAlias(entries.get(entries.size() - 1));
    } else {
      Entry source = written instanceof UnresolvedAttribute ? resolver.lastEntry() : null;
      String name = nameOf(written, value, requireNonNull(parts));
      add(value, state.expansion().spendOnName(name), source);
      if (hasNoNameOfItsOwn(written)
          && !(value instanceof Cast cast && cast.child() instanceof Column)) {
        state.usage().noteMadeUpName(entries.get(entries.size() - 1).column());
      }
      if (written instanceof UnresolvedAttribute path
          && path.nameParts().size() > 1
          && !(value instanceof Column)) {
        // A field's name is an alias too.
        addAlias(entries.get(entries.size() - 1));
      }
    }
  }

  /**
   * Adds a value under a name.
   *
   * @param source the input column, if the value is one that the query names as it is
   */
  void add(Expression value, String name, @Nullable Entry source) {
    if (source == null || !(value instanceof Column column)) {
      entries.add(Entry.unqualified(define(value, name)));
      return;
    }
    boolean repeated = source.repeated() || selected.contains(column);
    selected.add(column);
    Column output = column;
    if (column.name().equals(name) && !handedOn.contains(column)) {
      handedOn.add(column);
      items.add(column);
    } else {
      output = define(column, name);
    }
    entries.add(new Entry(output, source.qualifier(), repeated, false));
  }

  /** Adds an input column that only a qualified name will find. */
  void addHidden(Entry source) {
    items.add(source.column());
    entries.add(source.asHidden());
  }

  int size() {
    return items.size();
  }

  NamedExpression get(int position) {
    return items.get(position);
  }

  /** What the last item computes: its generator, if it is a column of one. */
  Expression lastValue() {
    NamedExpression item = items.get(items.size() - 1);
    return !generated.isEmpty() && generated.get(generated.size() - 1).contains(item.column())
        ? generators.get(generators.size() - 1)
        : item.expression();
  }

  void markIncomplete(boolean inputIsIncomplete) {
    incomplete |= inputIsIncomplete;
  }

  boolean isIncomplete() {
    return incomplete;
  }

  Namespace namespace() {
    return Namespace.of(Array.ofAll(entries), incomplete);
  }

  SelectParts parts() {
    return new SelectParts(
        Array.ofAll(items),
        Array.ofAll(generators),
        Array.ofAll(generated),
        Literal.TRUE,
        Literal.TRUE,
        Array.empty());
  }

  /** Whether an expression, whose aliases are inlined, reads a column of a generator. */
  boolean usesGenerator(Expression value) {
    return !generated.isEmpty() && value.references().intersects(parts().generatedColumns());
  }

  Namespace.@Nullable Match lateralAlias(Array<String> parts) {
    List<Entry> found = new ArrayList<>(1);
    for (Entry alias : aliases.getOrDefault(NameIndex.fold(parts.get(0)), List.of())) {
      if (state.settings().sameName(alias.name(), parts.get(0))) {
        found.add(alias);
      }
    }
    return found.isEmpty() ? null : new Namespace.Match(found, 1);
  }

  /** The expression with each item's column replaced by what defines it. */
  Expression inlineAliases(Expression resolved) {
    return definitions.isEmpty() ? resolved : resolved.transformUp(Trait.COLUMN, this::inline);
  }

  /** Spark counts the names of constants, of parts of a value, and of casts of names as given. */
  private static boolean hasNoNameOfItsOwn(Expression written) {
    Expression named = written instanceof UnresolvedCast cast ? cast.child() : written;
    return !(named instanceof UnresolvedAttribute
        || written instanceof UnresolvedExtractValue
        || written instanceof UnresolvedLiteral);
  }

  private void addAlias(Entry alias) {
    aliases.computeIfAbsent(NameIndex.fold(alias.name()), name -> new ArrayList<>(1)).add(alias);
  }

  private Expression inline(Expression node) {
    Expression definition = node instanceof Column column ? definitions.get(column.id()) : null;
    if (definition == null) {
      ExpressionResolver.requireModestSize(node);
      return node;
    }
    Expression inlined = inlineAliases(definition);
    definitions.put(((Column) node).id(), inlined);
    return Renumbering.copy(inlined, state.ids());
  }

  private Column define(Expression value, String name) {
    Alias alias = state.ids().alias(value, name);
    items.add(alias);
    definitions.put(alias.column().id(), value);
    if (value instanceof Column original) {
      state.usage().rename(original, alias.column());
    }
    return alias.column();
  }

  private void addGenerator(
      GeneratorCall generator, @Nullable UnresolvedAlias alias, ExpressionResolver resolver) {
    Array<Column> columns;
    try {
      columns =
          TableFunctions.columnsOf(generator, alias == null ? Array.empty() : alias.names(), state);
    } catch (SqlException e) {
      addUnknown(
          requireNonNull(alias), resolver.fail(e.errorClass(), e.diagnostic().message(), alias));
      return;
    }
    generators.add(generator);
    generated.add(columns);
    for (Column column : columns) {
      items.add(column);
      entries.add(Entry.unqualified(column));
      if (alias != null) {
        addAlias(Entry.unqualified(column));
      }
    }
  }

  private void addUnknown(UnresolvedAlias alias, Expression failed) {
    incomplete = true;
    alias.names().forEach(name -> add(failed, name, null));
  }

  private static String nameOf(Expression written, Expression value, ResolvedParts parts) {
    return Faults.hasFailed(value) && !(written instanceof UnresolvedAttribute)
        ? "?"
        : ColumnNames.of(written, parts);
  }
}
