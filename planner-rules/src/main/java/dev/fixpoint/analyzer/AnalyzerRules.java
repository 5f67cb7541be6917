package dev.fixpoint.analyzer;

import dev.fixpoint.analyzer.context.AnalyzerRule;
import dev.fixpoint.analyzer.relation.ResolveGenerate;
import dev.fixpoint.analyzer.relation.ResolveIdentifiers;
import dev.fixpoint.analyzer.relation.ResolveInlineTables;
import dev.fixpoint.analyzer.relation.ResolveLimits;
import dev.fixpoint.analyzer.relation.ResolveNaturalAndUsingJoin;
import dev.fixpoint.analyzer.relation.ResolveRecursiveCte;
import dev.fixpoint.analyzer.relation.ResolveReferences;
import dev.fixpoint.analyzer.relation.ResolveRelations;
import dev.fixpoint.analyzer.relation.ResolveSample;
import dev.fixpoint.analyzer.relation.ResolveSubqueryAliases;
import dev.fixpoint.analyzer.relation.ResolveUnnest;
import dev.fixpoint.analyzer.relation.ResolveUnpivot;
import dev.fixpoint.analyzer.relation.ResolveWithCte;
import dev.fixpoint.analyzer.relation.WidenSetOperationTypes;
import dev.fixpoint.analyzer.select.ExtractGenerator;
import dev.fixpoint.analyzer.select.ExtractWindowExpressions;
import dev.fixpoint.analyzer.select.ResolveAggregateFunctions;
import dev.fixpoint.analyzer.select.ResolvePivot;
import dev.fixpoint.analyzer.select.ResolveSelectList;
import dev.fixpoint.analyzer.write.ResolveCreateTableAs;
import dev.fixpoint.analyzer.write.ResolveCreateView;
import dev.fixpoint.analyzer.write.ResolveDelete;
import dev.fixpoint.analyzer.write.ResolveInsert;
import dev.fixpoint.analyzer.write.ResolveInsertIntoDirectory;
import dev.fixpoint.analyzer.write.ResolveMerge;
import dev.fixpoint.analyzer.write.ResolveMultiInsert;
import dev.fixpoint.analyzer.write.ResolveUpdate;
import io.vavr.collection.Array;

/**
 * The analyzer's one batch. A node is offered the rules of its class in this order, until it is
 * resolved.
 */
final class AnalyzerRules {
  static final String BATCH = "Resolution";

  static final Array<AnalyzerRule<?>> ALL =
      Array.of(
          new ResolveRelations(),
          new ResolveSubqueryAliases(),
          new ResolveReferences(),
          new ResolveNaturalAndUsingJoin(),
          new ResolveAggregateFunctions(),
          new ExtractGenerator(),
          new ExtractWindowExpressions(),
          new ResolveSelectList(),
          new ResolveLimits(),
          new ResolveRecursiveCte(),
          new WidenSetOperationTypes(),
          new ResolveWithCte(),
          new ResolveInlineTables(),
          new ResolveGenerate(),
          new ResolveUnnest(),
          new ResolvePivot(),
          new ResolveUnpivot(),
          new ResolveSample(),
          new ResolveIdentifiers(),
          new ResolveInsert(),
          new ResolveInsertIntoDirectory(),
          new ResolveMultiInsert(),
          new ResolveUpdate(),
          new ResolveDelete(),
          new ResolveMerge(),
          new ResolveCreateTableAs(),
          new ResolveCreateView());

  private AnalyzerRules() {}
}
