package dev.fixpoint.interop.sql.writer;

import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.facts.Leakproof;
import dev.fixpoint.facts.PlanFacts;
import dev.fixpoint.interop.jdbc.StoredName;
import dev.fixpoint.interop.neutral.DefaultSettingsForm;
import dev.fixpoint.interop.sql.expansion.Expansion;
import dev.fixpoint.interop.sql.spelling.Constructs;
import dev.fixpoint.interop.sql.spelling.Dialect;
import dev.fixpoint.interop.sql.spelling.Feature;
import dev.fixpoint.interop.sql.syntax.Name;
import dev.fixpoint.interop.sql.syntax.Sql;
import dev.fixpoint.interop.sql.syntax.SqlPrinter;
import dev.fixpoint.interop.sql.syntax.SqlQuery;
import dev.fixpoint.interop.sql.syntax.UniqueNames;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.plan.Advice;
import dev.fixpoint.plan.Aggregate;
import dev.fixpoint.plan.Barrier;
import dev.fixpoint.plan.CteRef;
import dev.fixpoint.plan.Distinct;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.GroupingSets;
import dev.fixpoint.plan.JoinPlan;
import dev.fixpoint.plan.Limit;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.ParameterizedLimit;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.RecursiveRef;
import dev.fixpoint.plan.RecursiveUnion;
import dev.fixpoint.plan.Sort;
import dev.fixpoint.plan.SubqueryAlias;
import dev.fixpoint.plan.Window;
import dev.fixpoint.plan.With;
import dev.fixpoint.plan.support.PlanIds;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.tree.support.DeepStack;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes one plan. It holds the writers of the several kinds of node, which call each other. */
public final class QueryWriter {
  /** The SQL of a plan nests at most this many times less deep than the plan has nodes. */
  private static final int NODES_PER_LEVEL = 8;

  private static final int LONGEST_CUT_NAME = 255;

  final Dialect dialect;
  final Deadline deadline;
  final Markers markers;
  final ColumnIds ids;
  final PlanFacts facts = new PlanFacts();
  final UniqueNames aliases;
  final Speller speller;
  final ExpressionWriter expressions = new ExpressionWriter(this);
  final SubqueryWriter subqueries = new SubqueryWriter(this);
  final GuardedConditions conditions = new GuardedConditions(this);
  final BareColumns bareColumns = new BareColumns(this);
  final CteWriter ctes;
  final GroupingIds groupingIds;
  private final boolean needsBarriers;
  private final ClauseWriter clauses = new ClauseWriter(this);
  private final SourceWriter sources = new SourceWriter(this);
  private final JoinWriter joins = new JoinWriter(this);
  private final AggregateWriter aggregates = new AggregateWriter(this);

  QueryWriter(Dialect dialect, LogicalPlan plan, Markers markers, Deadline deadline) {
    this.markers = markers;
    this.deadline = deadline;
    this.dialect = dialect;
    this.ids = PlanIds.after(plan);
    this.aliases = new UniqueNames(dialect::quote);
    this.speller = new Speller(dialect);
    this.groupingIds = new GroupingIds(speller);
    this.ctes = new CteWriter(this, plan);
    this.needsBarriers = !Leakproof.holdsFor(plan);
  }

  public static String write(
      LogicalPlan plan, Dialect dialect, Markers markers, Deadline deadline) {
    if (!plan.isResolved()) {
      throw new IllegalArgumentException("the plan must be analyzed before it is written as SQL");
    }
    StoredName.requireDistinctIn(plan, dialect.tableNames());
    return DeepStack.callFor(
        Math.max(plan.height(), plan.size() / NODES_PER_LEVEL),
        () -> {
          LogicalPlan neutral =
              Expansion.of(DefaultSettingsForm.of(plan, deadline), dialect, deadline);
          if (plan.contains(Trait.WRITE)) {
            return StatementWriter.write(neutral, dialect, markers, deadline);
          }
          if (!dialect.has(Feature.INDEXES)) {
            return new QueryWriter(dialect, neutral, markers, deadline).statement(neutral);
          }
          LogicalPlan indexed = IndexLookups.apply(neutral);
          return new QueryWriter(
                  BareColumns.sortByCodePoint(plan)
                      ? dialect.having(Feature.BINARY_COLLATION)
                      : dialect,
                  indexed,
                  markers,
                  deadline)
              .statement(indexed);
        });
  }

  String statement(LogicalPlan plan) {
    Block block = write(plan, Demand.of(plan.outputSet()).ordered(true), null);
    SqlQuery query = plan.output().isEmpty() ? withoutColumns(block) : block.select(plan.output());
    List<Name> names = plan.output().map(column -> outputName(column.name())).asJava();
    return SqlPrinter.print(ctes.around(query), names, aliases, deadline);
  }

  /** A name that was made up from an expression is cut to what the engine takes. */
  private Name outputName(String name) {
    String kept = name;
    if (dialect.quoting().apply(name) == null && name.contains("(")) {
      kept = name.substring(0, Math.min(name.length(), LONGEST_CUT_NAME));
      while (kept.length() > 1 && dialect.quoting().apply(kept) == null) {
        kept = kept.substring(0, kept.length() - 1);
      }
    }
    return name(kept);
  }

  private SqlQuery withoutColumns(Block block) {
    Column filler = ids.fresh("one", DataTypes.INT);
    block.serving(Demand.of(ColumnSet.EMPTY)).nest();
    block.bind(filler, Block.FILLER);
    block.serving(Demand.of(ColumnSet.of(filler))).nest();
    Sql nothing =
        speller.spell(
            Constructs.NO_COLUMNS, Array.of(filler), List.of(block.valueOf(filler)), filler.type());
    return block.select(() -> List.of(nothing));
  }

  /** An open block for a plan, which may read the columns of an outer one. */
  Block write(LogicalPlan plan, Demand demand, @Nullable Block outer) {
    deadline.check();
    Block block = dispatch(plan, demand, outer).serving(demand);
    deadline.check();
    return block;
  }

  /** A plan with all its columns, in no particular order of rows. */
  SqlQuery query(LogicalPlan plan, @Nullable Block outer) {
    return write(plan, Demand.of(plan.outputSet()), outer).select(plan.output());
  }

  /** Refuses values that the engine would sort into other groups than Spark does. */
  void requireGroupable(Array<? extends Expression> keys) {
    if (!dialect.has(Feature.MAPS_AS_KEYS)
        && keys.exists(key -> key.type().contains(TypeKind.MAP))) {
      throw dialect.refusal("grouping by a map");
    }
  }

  Block emptyBlock(@Nullable Block outer) {
    return new Block(dialect, speller, outer);
  }

  Name name(String identifier) {
    return new Name(identifier, dialect.quote(identifier));
  }

  private Block dispatch(LogicalPlan plan, Demand demand, @Nullable Block outer) {
    if (plan instanceof Project project) {
      return clauses.project(project, demand, outer);
    } else if (plan instanceof Filter filter) {
      return clauses.filter(filter, demand, outer);
    } else if (plan instanceof Sort sort) {
      return clauses.sort(sort, demand, outer);
    } else if (plan instanceof Limit limit) {
      return clauses.limit(limit, demand, outer);
    } else if (plan instanceof ParameterizedLimit limit) {
      return clauses.limit(limit, demand, outer);
    } else if (plan instanceof Distinct distinct) {
      return clauses.distinct(distinct, outer);
    } else if (plan instanceof SubqueryAlias || plan instanceof Advice) {
      return write(plan.children().head(), demand, outer);
    } else if (plan instanceof Barrier barrier) {
      return needsBarriers
          ? clauses.barrier(barrier, demand, outer)
          : write(barrier.child(), demand, outer);
    } else if (plan instanceof JoinPlan join) {
      return joins.join(join, demand, outer);
    } else if (plan instanceof Aggregate aggregate) {
      return aggregates.aggregate(aggregate, demand, outer);
    } else if (plan instanceof GroupingSets sets) {
      return aggregates.groupingSets(sets, demand, outer);
    } else if (plan instanceof Window window) {
      return aggregates.window(window, demand, outer);
    } else if (plan instanceof With with) {
      return ctes.with(with, demand, outer);
    } else if (plan instanceof CteRef ref) {
      return ctes.reference(ref, outer);
    } else if (plan instanceof RecursiveUnion union) {
      return ctes.recursive(union, outer);
    } else if (plan instanceof RecursiveRef ref) {
      return ctes.recursiveReference(ref, outer);
    }
    return sources.source(plan, demand, outer);
  }
}
