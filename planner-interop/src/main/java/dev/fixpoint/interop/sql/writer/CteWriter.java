package dev.fixpoint.interop.sql.writer;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Column;
import dev.fixpoint.interop.sql.spelling.Constructs;
import dev.fixpoint.interop.sql.spelling.Feature;
import dev.fixpoint.interop.sql.syntax.Compound;
import dev.fixpoint.interop.sql.syntax.Ending;
import dev.fixpoint.interop.sql.syntax.FromSource;
import dev.fixpoint.interop.sql.syntax.Name;
import dev.fixpoint.interop.sql.syntax.Sql;
import dev.fixpoint.interop.sql.syntax.SqlQuery;
import dev.fixpoint.interop.sql.syntax.UniqueNames;
import dev.fixpoint.interop.sql.syntax.WithClause;
import dev.fixpoint.plan.CteRef;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.RecursiveRef;
import dev.fixpoint.plan.RecursiveUnion;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.plan.With;
import dev.fixpoint.tree.Trait;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * CTEs. Each gets a name that no table or other CTE has, and moves to the top of the statement
 * unless it depends on a row of an enclosing query or on a round of a recursion.
 */
final class CteWriter {
  private record Definition(Name name, List<Name> columns, Map<Integer, Integer> positions) {}

  private final QueryWriter writer;
  private final UniqueNames names;
  private final List<WithClause.Cte> atTop = new ArrayList<>();
  private final Map<Integer, Definition> definitions = new HashMap<>();

  /** How many CTEs that stay in place, and recursions, enclose the node that is being written. */
  private int enclosing;

  CteWriter(QueryWriter writer, LogicalPlan plan) {
    this.writer = writer;
    this.names = new UniqueNames(writer.dialect::quote);
    plan.forEachWithSubqueries(
        node -> {
          if (node instanceof Relation relation) {
            names.reserve(writer.dialect.tableNames().apply(relation.table()).last());
          }
        });
  }

  SqlQuery around(SqlQuery body) {
    return atTop.isEmpty() ? body : new WithClause(atTop, body);
  }

  Block with(With with, Demand demand, @Nullable Block outer) {
    boolean movesToTop = canMoveToTop(with.definition());
    SqlQuery query = writer.query(with.definition(), movesToTop ? null : outer);
    Definition definition = define(with.id(), with.name(), with.definition().output());
    WithClause.Cte cte = plain(definition, with.definition(), query);
    if (movesToTop) {
      atTop.add(cte);
      return writer.write(with.body(), demand, outer);
    }
    enclosing++;
    Block body = writer.write(with.body(), demand, outer);
    enclosing--;
    body.nestInside(inner -> new WithClause(List.of(cte), inner));
    return body;
  }

  Block reference(CteRef ref, @Nullable Block outer) {
    Definition definition = definitionOf(ref.cteId());
    Array<Integer> positions = ref.sources().map(source -> definition.positions().get(source.id()));
    return read(definition, ref.output(), positions, outer);
  }

  Block recursiveReference(RecursiveRef ref, @Nullable Block outer) {
    return read(definitionOf(ref.unionId()), ref.output(), outer);
  }

  Block recursive(RecursiveUnion union, @Nullable Block outer) {
    if (!union.isAll() && !writer.dialect.has(Feature.RECURSIVE_UNION_DISTINCT)) {
      throw writer.dialect.refusal("a recursive UNION without ALL");
    }
    boolean movesToTop = union.outerReferences().isEmpty() && enclosing == 0;
    Block scope = movesToTop ? null : outer;
    Definition definition = define(union.id(), "rounds", union.output());
    SqlQuery anchor = round(union.anchor(), scope);
    enclosing++;
    SqlQuery step = round(union.step(), scope);
    enclosing--;
    boolean statesLevel =
        writer.dialect.has(Feature.RECURSION_LEVEL)
            && union.maxLevels() != RecursiveUnion.DEFAULT_MAX_LEVELS;
    WithClause.Cte cte =
        new WithClause.Cte(
            definition.name(),
            definition.columns(),
            true,
            statesLevel ? "MAX RECURSION LEVEL " + union.maxLevels() + " AS" : "AS",
            new Compound(
                union.isAll() ? Compound.UNION_ALL : "UNION", List.of(anchor, step), Ending.NONE));
    Block block = read(definition, union.output(), outer);
    if (movesToTop) {
      atTop.add(cte);
    } else {
      block
          .serving(Demand.of(union.outputSet()))
          .nestInside(inner -> new WithClause(List.of(cte), inner));
    }
    return block;
  }

  boolean canMoveToTop(LogicalPlan plan) {
    boolean readsOthers = plan.contains(Trait.CTE_REF) || plan.contains(Trait.RECURSIVE_REF);
    return plan.outerReferences().isEmpty() && (enclosing == 0 || !readsOthers);
  }

  /** Makes a CTE of the block of a plan that {@link #canMoveToTop}, and gives one that reads it. */
  Block share(Block block, LogicalPlan plan) {
    Array<Column> columns = block.demand().among(plan.output());
    Definition definition = define(writer.ids.nextId(), "candidates", columns);
    atTop.add(plain(definition, plan, block.select(columns)));
    return read(definition, columns, block.outer()).serving(block.demand());
  }

  private SqlQuery round(LogicalPlan plan, @Nullable Block outer) {
    Block block = writer.write(plan, Demand.of(plan.outputSet()), outer);
    return block.select(
        () ->
            plan.output()
                .map(
                    column ->
                        writer.speller.spell(
                            Constructs.RECURSIVE_COLUMN,
                            Array.of(column),
                            List.of(block.valueOf(column)),
                            column.type()))
                .asJava());
  }

  private WithClause.Cte plain(Definition definition, LogicalPlan plan, SqlQuery query) {
    boolean materializes = !plan.isDeterministic() && writer.dialect.has(Feature.MATERIALIZED_CTE);
    return new WithClause.Cte(
        definition.name(),
        definition.columns(),
        false,
        materializes ? "AS MATERIALIZED" : "AS",
        query);
  }

  private Definition define(int id, String hint, Array<Column> columns) {
    Map<Integer, Integer> positions = new HashMap<>();
    columns.forEachWithIndex((column, position) -> positions.put(column.id(), position));
    List<Name> columnNames = Block.columnNames(writer.dialect, columns.map(Column::name).asJava());
    Definition definition = new Definition(names.fresh(hint), columnNames, positions);
    definitions.put(id, definition);
    return definition;
  }

  private Definition definitionOf(int id) {
    Definition definition = definitions.get(id);
    if (definition == null) {
      throw SqlException.internal("the plan reads the CTE #" + id + ", but does not define it");
    }
    return definition;
  }

  private Block read(Definition definition, Array<Column> columns, @Nullable Block outer) {
    return read(definition, columns, Array.range(0, columns.size()), outer);
  }

  private Block read(
      Definition definition,
      Array<Column> columns,
      Array<Integer> positions,
      @Nullable Block outer) {
    FromSource source = FromSource.table(definition.name().sql(), definition.name().value());
    Block block = writer.emptyBlock(outer);
    block.read(source);
    Map<Integer, Sql> values = new HashMap<>();
    columns.forEachWithIndex(
        (column, i) ->
            block.bind(
                column,
                values.computeIfAbsent(
                    positions.get(i), at -> source.column(definition.columns().get(at)))));
    return block;
  }
}
