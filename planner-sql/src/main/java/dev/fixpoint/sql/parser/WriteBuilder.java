package dev.fixpoint.sql.parser;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.display.Counts;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.grammar.SqlGrammar.ChangedTableContext;
import dev.fixpoint.sql.grammar.SqlGrammar.DeleteContext;
import dev.fixpoint.sql.grammar.SqlGrammar.MergeClauseContext;
import dev.fixpoint.sql.grammar.SqlGrammar.MergeContext;
import dev.fixpoint.sql.grammar.SqlGrammar.OptionEntryContext;
import dev.fixpoint.sql.grammar.SqlGrammar.OptionListContext;
import dev.fixpoint.sql.grammar.SqlGrammar.SetListContext;
import dev.fixpoint.sql.grammar.SqlGrammar.UpdateContext;
import dev.fixpoint.sql.grammar.SqlGrammar.WriteStatementContext;
import dev.fixpoint.unresolved.TargetName;
import dev.fixpoint.unresolved.UnresolvedAssignment;
import dev.fixpoint.unresolved.UnresolvedDelete;
import dev.fixpoint.unresolved.UnresolvedLiteral;
import dev.fixpoint.unresolved.UnresolvedMerge;
import dev.fixpoint.unresolved.UnresolvedUpdate;
import dev.fixpoint.write.MergeClause;
import io.vavr.collection.Array;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds UPDATE, DELETE and MERGE, and has {@link InsertBuilder} build INSERT. */
final class WriteBuilder {
  private final AstBuilder ast;

  WriteBuilder(AstBuilder ast) {
    this.ast = ast;
  }

  LogicalPlan statement(WriteStatementContext context) {
    if (context.insertion != null) {
      return new InsertBuilder(ast).single(context.insertion, context.ctes);
    }
    if (context.from != null) {
      return new InsertBuilder(ast).several(context.from, context.branches, context.ctes);
    }
    LogicalPlan write;
    if (context.change != null) {
      write = update(context.change);
    } else {
      write = context.removal != null ? delete(context.removal) : merge(context.merger);
    }
    return ast.queries().with(context.ctes, write, context.stop);
  }

  private static LogicalPlan update(UpdateContext context) {
    return new UnresolvedUpdate(
        target(context.table, false),
        assignments(context.values),
        Syntax.optional(context.condition),
        Syntax.span(context));
  }

  private static LogicalPlan delete(DeleteContext context) {
    return new UnresolvedDelete(
        target(context.table, false), Syntax.optional(context.condition), Syntax.span(context));
  }

  private LogicalPlan merge(MergeContext context) {
    if (context.clauses.isEmpty()) {
      throw new SqlException(
          "MERGE_WITHOUT_WHEN", "MERGE needs a WHEN clause", Syntax.span(context));
    }
    Array<UnresolvedMerge.Branch> branches = Syntax.map(context.clauses, WriteBuilder::branch);
    for (int i = 1; i < branches.size(); i++) {
      checkOrder(branches.get(i - 1), branches.get(i));
    }
    return new UnresolvedMerge(
        target(context.table, context.evolution != null),
        ast.relations().primary(context.source),
        context.condition.built,
        branches,
        Syntax.span(context));
  }

  private static void checkOrder(UnresolvedMerge.Branch earlier, UnresolvedMerge.Branch later) {
    if (earlier.when().compareTo(later.when()) > 0) {
      throw Syntax.error(
          "WHEN " + later.when().sql() + " must come before WHEN " + earlier.when().sql(),
          later.span());
    }
    if (earlier.when() == later.when() && earlier.condition().isEmpty()) {
      String kind =
          earlier.when() == MergeClause.When.NOT_MATCHED
              ? "NOT_MATCHED_BY_TARGET"
              : earlier.when().name();
      throw new SqlException(
          "NON_LAST_" + kind + "_CLAUSE_OMIT_CONDITION",
          "only the last WHEN " + earlier.when().sql() + " can go without a condition",
          earlier.span());
    }
  }

  private static UnresolvedMerge.Branch branch(MergeClauseContext context) {
    MergeClause.When when = whenOf(context);
    MergeClause.Action action =
        MergeClause.Action.valueOf(Keywords.spell(context.action.getType()));
    if ((action == MergeClause.Action.INSERT) != (when == MergeClause.When.NOT_MATCHED)) {
      throw Syntax.error(action + " cannot follow WHEN " + when.sql(), Syntax.span(context.action));
    }
    if (context.all != null && when == MergeClause.When.NOT_MATCHED_BY_SOURCE) {
      throw Syntax.error("there is no source row for * to stand for", Syntax.span(context.all));
    }
    Array<UnresolvedAssignment> assignments = Array.empty();
    if (context.values != null) {
      assignments = assignments(context.values);
    } else if (context.row != null) {
      assignments = insertedValues(context);
    }
    return new UnresolvedMerge.Branch(
        when,
        Syntax.optional(context.condition),
        action,
        assignments,
        context.all == null ? Array.empty() : Syntax.map(context.all.excluded, Syntax::attribute),
        Syntax.span(context));
  }

  private static MergeClause.When whenOf(MergeClauseContext context) {
    if (context.unmatched == null) {
      return MergeClause.When.MATCHED;
    }
    if (context.side == null || ((Lexeme) context.side).is("TARGET")) {
      return MergeClause.When.NOT_MATCHED;
    }
    if (((Lexeme) context.side).is("SOURCE")) {
      return MergeClause.When.NOT_MATCHED_BY_SOURCE;
    }
    throw Syntax.error("expected SOURCE or TARGET", Syntax.span(context.side));
  }

  private static Array<UnresolvedAssignment> insertedValues(MergeClauseContext context) {
    Array<Expression> values =
        context.row.content == null ? Array.empty() : Syntax.built(context.row.content.items);
    if (values.size() != context.columns.size()) {
      throw new SqlException(
          "MERGE_INSERT_VALUE_COUNT_MISMATCH",
          "INSERT has "
              + Counts.of(values.size(), "value")
              + " for "
              + Counts.of(context.columns.size(), "column"),
          Syntax.span(context.row));
    }
    return Syntax.map(context.columns, Syntax::attribute)
        .zipWith(values, UnresolvedAssignment::new);
  }

  private static Array<UnresolvedAssignment> assignments(SetListContext context) {
    return Syntax.map(
        context.items,
        item -> new UnresolvedAssignment(Syntax.attribute(item.target), item.content.built));
  }

  private static TargetName target(ChangedTableContext context, boolean evolvesSchema) {
    if (context.alias != null && context.alias.columns != null) {
      throw new SqlException(
          "COLUMN_ALIASES_NOT_ALLOWED",
          "the columns of a table that is written to cannot be renamed",
          Syntax.span(context.alias.columns));
    }
    return new TargetName(
        Syntax.names(context.name),
        Syntax.text(context.alias == null ? null : RelationBuilder.nameOf(context.alias)),
        options(context.settings == null ? null : context.settings.entries),
        evolvesSchema,
        Syntax.span(context.name));
  }

  /** A value that is no string is kept as it was written. */
  static Map<String, String> options(@Nullable OptionListContext context) {
    Map<String, String> options = new LinkedHashMap<>();
    for (OptionEntryContext entry :
        context == null ? List.<OptionEntryContext>of() : context.entries) {
      String key =
          entry.name == null
              ? Literals.string(entry.quotedName)
              : String.join(".", Syntax.names(entry.name));
      String value = entry.setting == null ? "" : Syntax.span(entry.setting).text();
      if (entry.setting != null
          && entry.setting.built instanceof UnresolvedLiteral constant
          && constant.literal().value() instanceof String text) {
        value = text;
      }
      if (options.put(key, value) != null) {
        throw new SqlException("DUPLICATE_KEY", "`" + key + "` is given twice", Syntax.span(entry));
      }
    }
    return Collections.unmodifiableMap(options);
  }
}
