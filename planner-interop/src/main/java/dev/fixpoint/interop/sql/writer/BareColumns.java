package dev.fixpoint.interop.sql.writer;

import dev.fixpoint.cast.Casts;
import dev.fixpoint.expr.Call;
import dev.fixpoint.expr.Cast;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Operator;
import dev.fixpoint.interop.jdbc.StoredType;
import dev.fixpoint.interop.sql.spelling.Feature;
import dev.fixpoint.interop.sql.spelling.TypeFamilies;
import dev.fixpoint.interop.sql.syntax.Sql;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.JoinPlan;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a column bare in a comparison, so that an index on it serves. What would have been done to
 * the column is done to the other side, or left to the engine.
 *
 * <pre>
 * CAST(day AS TIMESTAMP) &gt; now()  →  day &gt; now() AT TIME ZONE 'UTC'
 * rpad(code, 4) = 'AB  '          →  code = 'AB  '
 * </pre>
 */
final class BareColumns {
  /** A CHAR column as it is stored. The engine compares it without its trailing blanks. */
  private record Unpadded(Sql column, int length) {}

  private final QueryWriter writer;
  private final Map<Sql, Unpadded> byPadded = new HashMap<>();

  BareColumns(QueryWriter writer) {
    this.writer = writer;
  }

  /**
   * Whether the database is known to sort every string that a plan reads or makes as Spark does.
   */
  static boolean sortByCodePoint(LogicalPlan plan) {
    ColumnSet.Builder read = ColumnSet.builder().addAll(plan.outputSet());
    List<Relation> tables = new ArrayList<>();
    plan.forEachWithSubqueries(
        node -> {
          read.addAll(node.references());
          if (node instanceof Relation table) {
            tables.add(table);
          } else if (!(node instanceof Project)
              && !(node instanceof Filter)
              && !(node instanceof JoinPlan)) {
            node.children().forEach(child -> read.addAll(child.outputSet()));
          }
        });
    ColumnSet columns = read.build();
    return !tables.isEmpty()
        && !plan.contains(Trait.WRITE)
        && tables.stream()
            .allMatch(
                table -> {
                  Predicate<Column> isBinary =
                      column ->
                          StoredType.guarantees(
                              table.sourceOf(column), StoredType.Guarantee.BINARY_COLLATION);
                  return table.output().exists(isBinary)
                      && table.output().filter(columns::contains).forAll(isBinary);
                });
  }

  void notePadding(Sql padded, Sql stored, int length) {
    byPadded.put(padded, new Unpadded(stored, length));
  }

  /** The operands of a comparison or IN; null where they have no better form than the usual one. */
  @Nullable List<Sql> operandsOf(Call comparison, Block scope) {
    if (!writer.dialect.has(Feature.INDEXES) || comparison.is(Operator.NULL_SAFE_EQUAL)) {
      return null;
    }
    Array<Expression> operands = comparison.arguments();
    if (operands.head().type().is(TypeKind.STRING)) {
      return comparison.is(Operator.EQUAL) || comparison.is(Operator.IN)
          ? unpadded(operands, scope)
          : null;
    }
    int at = operands.indexWhere(operand -> !operand.references().isEmpty());
    if (at < 0
        || operands.count(operand -> !operand.references().isEmpty()) > 1
        || comparison.is(Operator.IN)
        || !(operands.get(at) instanceof Cast cast
            && cast.child() instanceof Column column
            && cast.equals(Casts.cast(column, cast.type())))) {
      return null;
    }
    boolean isMoment =
        TypeFamilies.isTimestamp(cast.type())
            && (column.type().is(TypeKind.DATE) || column.type().is(TypeKind.TIMESTAMP_NTZ));
    if (!isMoment && !(column.type().is(TypeKind.FLOAT) && cast.type().is(TypeKind.DOUBLE))) {
      return null;
    }
    return operands
        .map(operand -> operand == cast ? column : isMoment ? withoutZone(operand) : operand)
        .map(operand -> writer.expressions.value(operand, scope))
        .asJava();
  }

  private static Expression withoutZone(Expression timestamp) {
    Expression local = Casts.cast(timestamp, DataTypes.TIMESTAMP_NTZ);
    return timestamp instanceof Literal ? new Literal(local.constantValue(), local.type()) : local;
  }

  /** Texts of one length are equal just if they are equal without their trailing blanks. */
  private @Nullable List<Sql> unpadded(Array<Expression> operands, Block scope) {
    if (byPadded.isEmpty() || operands.forAll(Literal.class::isInstance)) {
      return null;
    }
    Set<Integer> lengths = new HashSet<>();
    List<Sql> values = new ArrayList<>();
    for (Expression operand : operands) {
      if (operand instanceof Literal literal && literal.value() instanceof String text) {
        lengths.add(text.codePointCount(0, text.length()));
        values.add(writer.speller.literal(literal));
      } else if (operand instanceof Column column) {
        values.add(
            scope.valueOf(
                column,
                value -> {
                  Unpadded stored = byPadded.getOrDefault(value, new Unpadded(value, -1));
                  lengths.add(stored.length());
                  return stored.column();
                }));
      } else {
        return null;
      }
    }
    return lengths.size() == 1 && !lengths.contains(-1) ? values : null;
  }
}
