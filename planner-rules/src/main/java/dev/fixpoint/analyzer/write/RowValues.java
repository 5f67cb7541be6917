package dev.fixpoint.analyzer.write;

import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.context.Faults;
import dev.fixpoint.analyzer.context.Notes;
import dev.fixpoint.analyzer.context.OpaqueCalls;
import dev.fixpoint.analyzer.expression.Clause;
import dev.fixpoint.analyzer.expression.ExpressionResolver;
import dev.fixpoint.analyzer.scope.Entry;
import dev.fixpoint.analyzer.scope.Namespace;
import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.catalog.AccessControl;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.function.Extractions;
import dev.fixpoint.plan.Renumbering;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.StructField;
import dev.fixpoint.type.StructType;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.type.UnknownType;
import dev.fixpoint.unresolved.UnresolvedAssignment;
import dev.fixpoint.unresolved.UnresolvedAttribute;
import dev.fixpoint.unresolved.UnresolvedDefault;
import dev.fixpoint.unresolved.Written;
import dev.fixpoint.write.Assignment;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Collects the values that UPDATE, or one clause of MERGE, gives a target row, and completes them
 * with defaults and generated columns.
 */
final class RowValues {
  /** A value for a field, which is at a path of positions below its column. */
  private record FieldValue(Array<Integer> path, Expression value, Span where) {}

  private static final String CONFLICT = "DATATYPE_MISMATCH";

  private final TargetTable target;
  private final boolean isNewRow;
  private final AnalysisState state;
  private final Namespace names;
  private final Map<Integer, Expression> values = new TreeMap<>();
  private final Map<Integer, List<FieldValue>> fields = new TreeMap<>();
  private final BitSet assigned = new BitSet();

  /** The columns that SET … = DEFAULT asks the table to compute again. */
  private final BitSet recomputed = new BitSet();

  RowValues(TargetTable target, boolean isNewRow, AnalysisState state) {
    this.target = target;
    this.isNewRow = isNewRow;
    this.state = state;
    this.names = target.assignableNames();
    needs(Array.empty());
  }

  private void needs(Array<Integer> positions) {
    target.needs(isNewRow ? AccessControl.Kind.INSERT : AccessControl.Kind.UPDATE, positions);
  }

  /** Resolves an assignment. The scope has the names that its value may read. */
  void add(UnresolvedAssignment assignment, QueryScope scope) {
    UnresolvedAttribute name = assignment.name();
    boolean isDefault =
        UnresolvedDefault.isSpelledBy(assignment.value())
            && scope.row().find(Array.of("default"), state.caseSensitive()) == null;
    Expression value =
        isDefault
            ? Literal.NULL
            : new ExpressionResolver(state, scope, Clause.ASSIGNMENT).resolve(assignment.value());
    Namespace.Match match = names.find(name.nameParts(), state.caseSensitive());
    if (match == null) {
      target.reportUnknown(name);
      return;
    }
    Entry column = match.candidates().get(0);
    state.notes().references().add(new Notes.Reference(name.span(), column));
    int position = target.positionOf(column.name());
    needs(Array.of(position));
    Array<String> path = name.nameParts().drop(match.partsUsed());
    if (!path.isEmpty()) {
      addField(position, path, value, name.span());
    } else if (!isDefault) {
      set(position, value, Written.spanOf(assignment.value()));
    } else if (!target.computes(position)) {
      set(position, target.defaultOf(position), name.span());
    } else if (claim(position, name.span())) {
      recomputed.set(position);
    }
  }

  void set(int position, Expression value, Span where) {
    needs(Array.of(position));
    if (claim(position, where)) {
      values.put(position, target.given(value, position, true, where));
    }
  }

  /** All assignments, in the table's order. The span is that of the clause. */
  Array<Assignment> finish(Span where) {
    Array<TableColumn> columns = target.columns();
    fields.forEach((position, parts) -> values.put(position, withFields(position, parts)));
    for (int i = 0; isNewRow && i < columns.size(); i++) {
      if (!values.containsKey(i) && !target.computes(i)) {
        values.put(i, target.omitted(i, where));
      }
    }
    Map<Integer, Expression> given = new HashMap<>();
    values.forEach((position, value) -> given.put(target.row().get(position).id(), value));
    for (int i = 0; i < columns.size(); i++) {
      if (!values.containsKey(i) && columns.get(i).generation().isDefined()) {
        generate(i, given, where);
      }
    }
    return Array.ofAll(values.entrySet())
        .map(
            entry -> new Assignment(entry.getKey(), columns.get(entry.getKey()), entry.getValue()));
  }

  private boolean claim(int position, Span where) {
    String column = target.columns().get(position).name();
    if (assigned.get(position) || fields.containsKey(position)) {
      target.fail(CONFLICT, "`" + column + "` is assigned more than once", where);
      return false;
    }
    if (!isNewRow && target.columns().get(position).identity().isDefined()) {
      target.fail(
          "IDENTITY_COLUMN_NOT_ASSIGNABLE",
          "the identity column `" + column + "` cannot be updated",
          where);
      return false;
    }
    assigned.set(position);
    return true;
  }

  /** Computes a generated column from the new values of its inputs, if any of them has one. */
  private void generate(int position, Map<Integer, Expression> given, Span where) {
    Expression definition = target.generated(position);
    boolean inputChanges =
        Arrays.stream(definition.references().ids()).anyMatch(given::containsKey);
    if (!isNewRow && !inputChanges && !recomputed.get(position)) {
      return;
    }
    values.put(
        position,
        definition.transformUp(
            Trait.COLUMN,
            node -> {
              if (!(node instanceof Column input) || !(isNewRow || given.containsKey(input.id()))) {
                return node;
              }
              Expression value = given.get(input.id());
              if (value == null || !value.isDeterministic()) {
                throw SqlException.unsupported(
                        "a generated column over a nondeterministic or generated value")
                    .orAt(where);
              }
              return Renumbering.copy(value, state.ids());
            }));
  }

  private void addField(int position, Array<String> names, Expression value, Span where) {
    TableColumn column = target.columns().get(position);
    if (isNewRow || assigned.get(position)) {
      target.fail(
          CONFLICT,
          isNewRow
              ? "INSERT gives values to whole columns, not to fields"
              : "`" + column.name() + "` is assigned both as a whole and by field",
          where);
      return;
    }
    if (column.type() instanceof UnknownType) {
      Expression before = values.getOrDefault(position, target.read(position));
      values.put(
          position,
          OpaqueCalls.scalar(
              "with_field",
              Array.of(before, Literal.of(names.mkString(".")), value),
              UnknownType.INSTANCE));
      return;
    }
    Expression field = target.row().get(position);
    List<Integer> path = new ArrayList<>();
    for (String name : names) {
      if (!field.type().is(TypeKind.STRUCT)) {
        target.fail(CONFLICT, "only the fields of a struct can be assigned", where);
        return;
      }
      try {
        field = Extractions.extract(field, Literal.of(name), state.coercion());
      } catch (SqlException e) {
        state.faults().report(e, where, QueryScope.ROOT);
        return;
      }
      path.add(Expressions.positionOf((Call) field));
    }
    fields
        .computeIfAbsent(position, key -> new ArrayList<>())
        .add(new FieldValue(Array.ofAll(path), value, where));
  }

  private Expression withFields(int position, List<FieldValue> parts) {
    TableColumn column = target.columns().get(position);
    return rebuilt(target.read(position), column.type(), column.name(), Array.ofAll(parts), 0);
  }

  /** As in Spark, a struct that was NULL becomes one whose other fields are NULL. */
  private Expression rebuilt(
      Expression old, DataType type, String name, Array<FieldValue> parts, int depth) {
    if (parts.isEmpty()) {
      return old;
    }
    if (parts.exists(part -> part.path().size() == depth)) {
      return parts.size() == 1
          ? target.converted(parts.head().value(), type, name, true, parts.head().where())
          : target.fail(
              CONFLICT, "`" + name + "` is assigned more than once", parts.last().where());
    }
    Array<StructField> declared = ((StructType) type).fields();
    io.vavr.collection.Map<Integer, Array<FieldValue>> byField =
        parts.groupBy(part -> part.path().get(depth));
    Array<Expression> newFields =
        declared.zipWithIndex(
            (field, i) ->
                rebuilt(
                    Expressions.field(old, i),
                    field.type(),
                    name + "." + field.name(),
                    byField.getOrElse(i, Array.empty()),
                    depth + 1));
    return Faults.anyFailed(newFields)
        ? Faults.failedExpression()
        : Expressions.struct(declared.map(StructField::name), newFields);
  }
}
