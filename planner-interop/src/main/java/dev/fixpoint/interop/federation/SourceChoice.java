package dev.fixpoint.interop.federation;

import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Parameter;
import dev.fixpoint.interop.sql.SqlDialect;
import dev.fixpoint.plan.CteRef;
import dev.fixpoint.plan.Filter;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.RecursiveRef;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.plan.With;
import dev.fixpoint.rule.RuleContext;
import dev.fixpoint.tree.Trait;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells which source, if any, can run a plan. It belongs to one run of the pass. */
final class SourceChoice {
  /**
   * Where a plan's rows come from.
   *
   * @param source null if it reads no source's table
   * @param isLocal whether it reads two sources, or holds what none can run
   * @param freeCtes the CTEs that it reads and does not define
   */
  private record Origin(@Nullable RemoteSource source, boolean isLocal, ColumnSet freeCtes) {
    static final Origin CONSTANT = new Origin(null, false, ColumnSet.EMPTY);
    static final Origin LOCAL = new Origin(null, true, ColumnSet.EMPTY);

    Origin and(Origin other) {
      boolean differs = source != null && other.source != null && !source.equals(other.source);
      return new Origin(
          source == null ? other.source : source,
          isLocal || other.isLocal || differs,
          freeCtes.union(other.freeCtes));
    }
  }

  private final Array<RemoteSource> sources;
  private final RuleContext context;
  private final IdentityHashMap<LogicalPlan, Origin> origins = new IdentityHashMap<>();
  private final IdentityHashMap<LogicalPlan, Boolean> writable = new IdentityHashMap<>();

  SourceChoice(Array<RemoteSource> sources, RuleContext context) {
    this.sources = sources;
    this.context = context;
  }

  boolean readsSomeSource(LogicalPlan plan) {
    return originOf(plan).source() != null;
  }

  /** The source that can run the whole plan, or null. */
  @Nullable RemoteSource sourceOf(LogicalPlan plan) {
    RemoteSource source = candidateFor(plan);
    return source != null
            && writable.computeIfAbsent(
                plan,
                each ->
                    sqlFor(source, returning(returnable(source, each.output()), each)).isDefined())
        ? source
        : null;
  }

  /** A query for those columns of a plan that are read, or null if no source can give them. */
  @Nullable LogicalPlan delegate(LogicalPlan plan, ColumnSet read) {
    RemoteSource source = candidateFor(plan);
    Array<Column> columns = source == null ? Array.empty() : plan.output().filter(read::contains);
    if (source == null || returnable(source, columns).size() < columns.size()) {
      return null;
    }
    LogicalPlan definition = returning(columns, plan);
    return sqlFor(source, definition)
        .map(
            sql ->
                Project.of(
                    columns,
                    new RemoteQuery(
                        source, dialectOf(source), definition, sql, definition.output())))
        .getOrNull();
  }

  /**
   * The conditions that a source can apply to a plan of its own, ahead of the others. One that can
   * fail stays behind any that is left out, which may be its guard, and none overtakes a random
   * one.
   */
  Array<Expression> pushable(Array<Expression> conditions, LogicalPlan input) {
    List<Expression> taken = new ArrayList<>();
    boolean hasLeftOut = false;
    for (Expression condition : conditions) {
      if (!(hasLeftOut && (condition.canFail() || !condition.isDeterministic()))
          && sourceOf(new Filter(condition, input)) != null) {
        taken.add(condition);
      } else if (condition.isDeterministic()) {
        hasLeftOut = true;
      } else {
        break;
      }
    }
    return Array.ofAll(taken);
  }

  private @Nullable RemoteSource candidateFor(LogicalPlan plan) {
    Origin origin = originOf(plan);
    return origin.isLocal() || !origin.freeCtes().isEmpty() || !plan.outerReferences().isEmpty()
        ? null
        : origin.source();
  }

  private static Array<Column> returnable(RemoteSource source, Array<Column> columns) {
    return columns.filter(column -> source.canReturn(column.type()));
  }

  /** Not every engine has a result without columns. */
  private LogicalPlan returning(Array<Column> columns, LogicalPlan plan) {
    return columns.isEmpty()
        ? new Project(Array.of(context.ids().alias(Literal.of(1), "one")), plan)
        : Project.of(columns, plan);
  }

  private Option<String> sqlFor(RemoteSource source, LogicalPlan plan) {
    return dialectOf(source).tryWrite(plan, context.deadline());
  }

  private SqlDialect dialectOf(RemoteSource source) {
    return context.isStrict() ? source.dialect().strict() : source.dialect();
  }

  private Origin originOf(LogicalPlan plan) {
    Origin origin = origins.get(plan);
    if (origin == null) {
      origin =
          plan.children()
              .appendAll(plan.subqueries())
              .map(this::originOf)
              .foldLeft(ownOrigin(plan), Origin::and);
      if (plan instanceof With with) {
        origin =
            new Origin(
                origin.source(),
                origin.isLocal(),
                origin.freeCtes().minus(ColumnSet.builder().add(with.id()).build()));
      }
      origins.put(plan, origin);
    }
    return origin;
  }

  /**
   * An engine would not stop a recursion at Spark's limit, and a parameter must stay where binding
   * finds it.
   */
  private Origin ownOrigin(LogicalPlan node) {
    if (node instanceof Relation relation) {
      return sources
          .find(source -> source.holds(relation.table()))
          .map(source -> new Origin(source, false, ColumnSet.EMPTY))
          .getOrElse(Origin.LOCAL);
    }
    if (node instanceof CteRef use) {
      return new Origin(null, false, ColumnSet.builder().add(use.cteId()).build());
    }
    boolean staysHere =
        node instanceof RecursiveRef
            || node.contains(Trait.WRITE)
            || node.contains(Trait.FOREIGN)
            || node.expressions().exists(root -> root.exists(Parameter.class::isInstance));
    return staysHere ? Origin.LOCAL : Origin.CONSTANT;
  }
}
