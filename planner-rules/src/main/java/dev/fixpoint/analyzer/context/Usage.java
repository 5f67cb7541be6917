package dev.fixpoint.analyzer.context;

import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.analyzer.scope.ViewFrame;
import dev.fixpoint.catalog.CatalogEntry;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.catalog.View;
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
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Which tables and views a query uses, and which of their columns it reads. */
public final class Usage {
  /**
   * One mention of a table or view.
   *
   * @param columns its columns at this mention, in the order in which it declares them
   */
  public record Use(CatalogEntry entry, Array<Column> columns, Span span, QueryScope scope) {
    Option<TableName> view() {
      return Option.of(ViewFrame.nearestView(scope.view())).map(View::name);
    }
  }

  private final List<Use> uses = new ArrayList<>();
  private final BitSet read = new BitSet();
  private final BitSet madeUpNames = new BitSet();
  private final Map<Integer, Column> renamedFrom = new HashMap<>();

  /** The types with a CHAR or VARCHAR in them that columns were declared with, by id. */
  private final Map<Integer, DataType> declaredTypes = new HashMap<>();

  Usage() {}

  public void add(Use use) {
    uses.add(use);
    if (use.entry() instanceof Table table) {
      declareTypes(table.columns(), use.columns());
    }
  }

  /** Notes the lengths that a table declares for the columns that stand for its own. */
  public void declareTypes(Array<TableColumn> declared, Array<Column> columns) {
    for (int i = 0; i < columns.size(); i++) {
      DataType type = declared.get(i).type();
      if (type.inQueries() != type) {
        declaredTypes.put(columns.get(i).id(), type);
      }
    }
  }

  /**
   * A column's type with the lengths of its CHARs and VARCHARs, if it hands on a table's column.
   */
  public DataType declaredTypeOf(Column column) {
    DataType declared = declaredTypes.get(column.id());
    return declared != null && declared.inQueries().equals(column.type())
        ? declared
        : column.type();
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
    for (Column each = column;
        each != null && !read.get(each.id());
        each = renamedFrom.isEmpty() ? null : renamedFrom.get(each.id())) {
      read.set(each.id());
    }
    if (column.type().contains(TypeKind.UNSUPPORTED)) {
      throw SqlException.unsupported(
          "the type " + column.type() + " of column `" + column.name() + "`");
    }
  }

  public boolean isRead(Column column) {
    return read.get(column.id());
  }

  /** Notes a column that has no alias, and so is named after its expression. */
  public void noteMadeUpName(Column column) {
    madeUpNames.set(column.id());
  }

  public boolean hasMadeUpName(Column column) {
    return madeUpNames.get(column.id());
  }

  /** Notes that one column is another under a new name, and so is read only if the new one is. */
  public void rename(Column original, Column renamed) {
    renamedFrom.put(renamed.id(), original);
    handOnLength(original, renamed);
  }

  /** Notes that columns hand on others, by position, so that a CHAR(n) among them stays one. */
  public void handOnLengths(Array<Column> sources, Array<Column> columns) {
    for (int i = 0; !declaredTypes.isEmpty() && i < Math.min(sources.size(), columns.size()); i++) {
      handOnLength(sources.get(i), columns.get(i));
    }
  }

  private void handOnLength(Column source, Column column) {
    if (!declaredTypes.isEmpty() && declaredTypes.containsKey(source.id())) {
      declaredTypes.put(column.id(), declaredTypes.get(source.id()));
    }
  }

  /** The length of a column that its table declares as CHAR(n); 0 for any other expression. */
  public int fixedLengthOf(Expression expression) {
    return !declaredTypes.isEmpty()
            && expression instanceof Column column
            && declaredTypes.get(column.id()) instanceof CharType type
            && !type.isVarying()
        ? type.length()
        : 0;
  }

  /** The column that this one is another name for, if any. */
  @Nullable Column originalOf(Column column) {
    return renamedFrom.get(column.id());
  }
}
