package dev.fixpoint.analyzer.expression;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.context.AssumedColumns;
import dev.fixpoint.analyzer.context.Faults;
import dev.fixpoint.analyzer.scope.Entry;
import dev.fixpoint.analyzer.scope.Namespace;
import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.builtin.Builtins;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.function.Extractions;
import dev.fixpoint.type.StructField;
import dev.fixpoint.type.StructType;
import dev.fixpoint.type.UnknownType;
import dev.fixpoint.unresolved.UnresolvedAttribute;
import dev.fixpoint.unresolved.UnresolvedStar;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Expands {@code *}, {@code table.*} and {@code struct.*}, without what EXCEPT names. */
public final class StarExpansion {
  /**
   * One of the things that a star stands for.
   *
   * @param entry the input column, if the value is one as it is
   */
  public record Item(String name, Expression value, @Nullable Entry entry) {
    static Item of(Entry entry) {
      return new Item(entry.name(), entry.column(), entry);
    }

    /** How it shows in a made-up name. */
    String spelling() {
      return value instanceof Column ? name : value.displayName() + " AS " + name;
    }
  }

  /** An item and, within it, the fields that lead to what is left out. */
  private record Exclusion(UnresolvedAttribute written, Array<String> fields) {}

  private final AnalysisState state;
  private final QueryScope scope;
  private final NameResolver names;

  StarExpansion(AnalysisState state, QueryScope scope, NameResolver names) {
    this.state = state;
    this.scope = scope;
    this.names = names;
  }

  Array<Item> expand(UnresolvedStar star) {
    Array<Item> all =
        star.qualifier().isEmpty() ? scope.row().visible().map(Item::of) : qualified(star);
    Array<Item> kept = star.except().isEmpty() ? all : without(star.except(), all);
    for (String pattern : star.pattern()) {
      Literal whole =
          Literal.of((state.caseSensitive() ? "" : "(?i)") + "\\A(?:" + pattern + ")\\z");
      kept =
          kept.filter(
              item ->
                  Boolean.TRUE.equals(
                      Builtins.call("rlike", Literal.of(item.name()), whole).constantValue()));
    }
    for (Item item : kept) {
      if (item.value() instanceof Column column) {
        state.usage().read(column);
      }
    }
    return kept;
  }

  private Array<Item> qualified(UnresolvedStar star) {
    for (QueryScope each = scope; each != null; each = each.enclosing()) {
      Array<Entry> ofTable =
          each.row().qualifiedBy(star.qualifier(), state.caseSensitive()).reject(Entry::metadata);
      if (!ofTable.isEmpty()) {
        return ofTable.map(
            each == scope ? Item::of : entry -> new Item(entry.name(), entry.column(), null));
      }
      if (each.row().isIncomplete()) {
        return Array.empty();
      }
      if (each.row().find(star.qualifier(), state.caseSensitive()) != null) {
        break;
      }
    }
    Expression struct = names.find(new UnresolvedAttribute(star.qualifier(), star.span()));
    if (struct != null && Faults.hasFailed(struct)) {
      return Array.of(new Item("*", struct, null));
    }
    if (struct != null && struct.type() instanceof UnknownType) {
      throw SqlException.unsupported("listing the fields of a value of unknown type");
    }
    if (struct == null || !(struct.type() instanceof StructType)) {
      throw new SqlException(
          "CANNOT_RESOLVE_STAR_EXPAND",
          "`" + String.join(".", star.qualifier()) + "` is neither a table nor a struct here");
    }
    return fieldsOf(struct);
  }

  private static Array<Item> fieldsOf(Expression struct) {
    Array<StructField> fields = ((StructType) struct.type()).fields();
    return Array.tabulate(
        fields.size(), i -> new Item(fields.get(i).name(), Expressions.field(struct, i), null));
  }

  private Array<Item> without(Array<UnresolvedAttribute> excluded, Array<Item> items) {
    // Each item gets a column whose id is its position, so that names can be looked up as usual.
    Namespace namespace =
        Namespace.of(
            Array.tabulate(
                items.size(),
                i -> {
                  Item item = items.get(i);
                  Column standIn = new Column(i, item.name(), item.value().type());
                  return item.entry() == null
                      ? Entry.unqualified(standIn)
                      : Entry.of(standIn, item.entry().qualifier());
                }));
    Map<Integer, Array<Exclusion>> byItem = new HashMap<>();
    for (UnresolvedAttribute name : excluded) {
      Namespace.Match match = namespace.find(name.nameParts(), state.caseSensitive());
      if (match == null && !scope.row().isIncomplete()) {
        AssumedColumns.request(namespace, name.nameParts(), state);
        state.faults().report(NameResolver.unknownColumn(name, state, scope), name.span(), scope);
      } else if (match != null && match.candidates().size() > 1) {
        throw new SqlException(
            "AMBIGUOUS_REFERENCE",
            "more than one column is called `" + name.nameParts().last() + "`",
            name.span());
      } else if (match != null) {
        Exclusion exclusion = new Exclusion(name, name.nameParts().drop(match.partsUsed()));
        byItem.merge(
            match.candidates().get(0).column().id(), Array.of(exclusion), Array::appendAll);
      }
    }
    return Array.range(0, items.size())
        .flatMap(i -> remainderOf(items.get(i), byItem.getOrDefault(i, Array.empty())));
  }

  /** The item without the excluded fields; nothing if it is excluded itself. */
  private Option<Item> remainderOf(Item item, Array<Exclusion> exclusions) {
    if (exclusions.isEmpty()) {
      return Option.some(item);
    }
    if (exclusions.exists(exclusion -> exclusion.fields().isEmpty())) {
      if (exclusions.size() > 1) {
        throw new SqlException(
            "EXCEPT_OVERLAPPING_COLUMNS",
            "EXCEPT names `" + item.name() + "` twice",
            exclusions.last().written().span());
      }
      return Option.none();
    }
    Expression struct = item.value();
    if (struct instanceof Column column) {
      state.usage().read(column);
    }
    Map<Integer, Array<Exclusion>> byField = new HashMap<>();
    for (Exclusion exclusion : exclusions) {
      Expression field =
          Extractions.extract(struct, Literal.of(exclusion.fields().head()), state.coercion());
      if (!field.is(Operator.STRUCT_FIELD)) {
        throw new SqlException(
            "EXCEPT_NESTED_COLUMN_INVALID_TYPE",
            "`" + item.name() + "` is not a struct",
            exclusion.written().span());
      }
      Exclusion deeper = new Exclusion(exclusion.written(), exclusion.fields().tail());
      byField.merge(Expressions.positionOf((Call) field), Array.of(deeper), Array::appendAll);
    }
    Array<Item> fields = fieldsOf(struct);
    Array<Item> kept =
        Array.range(0, fields.size())
            .flatMap(i -> remainderOf(fields.get(i), byField.getOrDefault(i, Array.empty())));
    return Option.some(
        new Item(
            item.name(), Expressions.struct(kept.map(Item::name), kept.map(Item::value)), null));
  }
}
