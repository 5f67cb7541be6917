package dev.fixpoint.analyzer.result;

import dev.fixpoint.analysis.Analysis;
import dev.fixpoint.analysis.AppliedCoercion;
import dev.fixpoint.analysis.ColumnOrigin;
import dev.fixpoint.analysis.Field;
import dev.fixpoint.analysis.Lineage;
import dev.fixpoint.analysis.QueryBlock;
import dev.fixpoint.analysis.Scope;
import dev.fixpoint.analysis.TypedSpan;
import dev.fixpoint.analyzer.context.AccessCheck;
import dev.fixpoint.analyzer.context.AnalysisState;
import dev.fixpoint.analyzer.context.Faults;
import dev.fixpoint.analyzer.context.InlinedFunctions;
import dev.fixpoint.analyzer.context.Notes;
import dev.fixpoint.analyzer.context.Usage;
import dev.fixpoint.analyzer.lineage.ColumnDefinitions;
import dev.fixpoint.analyzer.lineage.StatementLineage;
import dev.fixpoint.analyzer.scope.Entry;
import dev.fixpoint.catalog.CatalogEntry;
import dev.fixpoint.catalog.StoredFunction;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.View;
import dev.fixpoint.diagnostic.Diagnostic;
import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.AggregateCall;
import dev.fixpoint.expr.Cast;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Parameter;
import dev.fixpoint.expr.WindowCall;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Subquery;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.StructField;
import dev.fixpoint.type.StructType;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.unresolved.Names;
import dev.fixpoint.unresolved.UnresolvedSubqueryAlias;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** An analysis whose state no longer changes. Each answer is worked out when it is asked for. */
public final class FinishedAnalysis implements Analysis {
  private final LogicalPlan plan;
  private final Array<Diagnostic> diagnostics;
  private final Notes notes;
  private final Usage usage;
  private final AccessCheck access;
  private final InlinedFunctions inlined;

  public FinishedAnalysis(LogicalPlan plan, Array<Diagnostic> diagnostics, AnalysisState state) {
    this.plan = plan;
    this.diagnostics = diagnostics;
    this.notes = state.notes();
    this.usage = state.usage();
    this.access = state.access();
    this.inlined = state.inlined();
  }

  @Override
  public Array<Diagnostic> diagnostics() {
    return diagnostics;
  }

  @Override
  public LogicalPlan plan() {
    if (!diagnostics.isEmpty()) {
      throw new SqlException(diagnostics);
    }
    return plan;
  }

  @Override
  public Lineage lineage(Deadline deadline) {
    return StatementLineage.of(plan(), usage, deadline);
  }

  @Override
  public Array<Table> tables() {
    return used(Table.class);
  }

  @Override
  public Array<View> views() {
    return used(View.class);
  }

  @Override
  public Array<StoredFunction> functions() {
    return inlined.used();
  }

  @Override
  public Array<String> variables() {
    return notes.variables();
  }

  @Override
  public Array<StructField> parameters() {
    Map<String, DataType> implied = new HashMap<>();
    notes.parameters().stream()
        .filter(marker -> !marker.type().is(TypeKind.NULL))
        .forEach(marker -> implied.putIfAbsent(marker.name(), marker.type()));
    for (Cast cast : casts()) {
      if (cast.child() instanceof Parameter parameter) {
        implied.putIfAbsent(parameter.name(), cast.type());
      }
    }
    return Array.ofAll(notes.parameters())
        .sortBy(marker -> marker.span().start())
        .distinctBy(Notes.Marker::name)
        .map(
            marker ->
                new StructField(
                    marker.name(),
                    marker.type().is(TypeKind.NULL)
                        ? implied.getOrDefault(marker.name(), marker.type())
                        : marker.type()));
  }

  @Override
  public Option<TypedSpan> expressionAt(int offset) {
    return innermost(ownExpressions(), TypedSpan::span, offset)
        .filter(found -> !Faults.hasFailed(found.expression()));
  }

  @Override
  public Option<ColumnOrigin> columnAt(int offset) {
    return referenceAt(offset)
        .flatMap(entry -> new ColumnDefinitions(plan, usage.uses()).originOf(entry.column()));
  }

  @Override
  public Option<String> qualifiedNameAt(int offset) {
    return referenceAt(offset)
        .map(
            entry ->
                Names.qualified(
                    entry
                        .qualifier()
                        .remove(UnresolvedSubqueryAlias.UNNAMED)
                        .append(entry.name())));
  }

  @Override
  public Option<StructType> rowTypeAt(int offset) {
    return innermost(notes.rows(), Notes.Row::span, offset)
        .map(
            row ->
                new StructType(
                    row.namespace()
                        .visible()
                        .filter(entry -> access.mayReveal(entry.column()))
                        .map(entry -> new StructField(entry.name(), entry.column().type()))));
  }

  @Override
  public Option<Scope> scopeAt(int offset) {
    return innermost(notes.clauses(), Notes.Clause::span, offset)
        .map(clause -> new RevealedScope(clause.scope(), access));
  }

  @Override
  public Array<AppliedCoercion> coercions() {
    IdentityHashMap<Expression, Span> spans = new IdentityHashMap<>();
    ownExpressions().forEach(written -> spans.putIfAbsent(written.expression(), written.span()));
    List<AppliedCoercion> applied = new ArrayList<>();
    for (Cast cast : casts()) {
      Span span = spans.get(cast.child());
      if (span != null && cast.mode() == Cast.Mode.IMPLICIT) {
        applied.add(new AppliedCoercion(span, cast.child().type(), cast.type()));
      }
    }
    return Array.ofAll(applied).distinct().sortBy(coercion -> coercion.span().start());
  }

  @Override
  public Array<QueryBlock> blocks() {
    Map<Span, List<TypedSpan>> byBlock = new HashMap<>();
    for (TypedSpan written : ownExpressions()) {
      Expression node = written.expression();
      if (node instanceof AggregateCall || node instanceof WindowCall || node instanceof Subquery) {
        Array<Span> around =
            Array.ofAll(notes.blocks())
                .filter(
                    block ->
                        block.start() < written.span().start()
                            && written.span().end() <= block.end());
        around
            .minBy(Span::length)
            .forEach(
                block -> byBlock.computeIfAbsent(block, unseen -> new ArrayList<>()).add(written));
      }
    }
    return Array.ofAll(notes.blocks())
        .sortBy(Span::start)
        .map(span -> block(span, Array.ofAll(byBlock.getOrDefault(span, List.of()))));
  }

  private static QueryBlock block(Span span, Array<TypedSpan> parts) {
    Array<TypedSpan> ordered =
        parts.distinctBy(TypedSpan::expression).sortBy(part -> part.span().start());
    return new Block(
        span,
        ordered.filter(part -> part.expression() instanceof AggregateCall),
        ordered.filter(part -> part.expression() instanceof WindowCall),
        ordered.filter(part -> part.expression() instanceof Subquery));
  }

  private List<TypedSpan> ownExpressions() {
    return notes.expressions().stream().filter(written -> !notes.isInView(written.span())).toList();
  }

  private List<Cast> casts() {
    List<Cast> casts = new ArrayList<>();
    // As written, an operand may be an aggregate or a key, for which the plan has only a column.
    ownExpressions()
        .forEach(
            written ->
                written
                    .expression()
                    .children()
                    .filter(Cast.class::isInstance)
                    .forEach(cast -> casts.add((Cast) cast)));
    plan.forEachWithSubqueries(
        node -> node.expressions().forEach(root -> root.collect(Cast.class).forEach(casts::add)));
    return casts;
  }

  private Option<Entry> referenceAt(int offset) {
    return innermost(notes.references(), Notes.Reference::span, offset).map(Notes.Reference::entry);
  }

  private <T extends CatalogEntry> Array<T> used(Class<T> kind) {
    return Array.ofAll(usage.uses())
        .map(Usage.Use::entry)
        .filter(kind::isInstance)
        .distinctBy(CatalogEntry::name)
        .map(kind::cast);
  }

  /** Of those that cover a position, the shortest; of equals, the one that was noted last. */
  private static <T> Option<T> innermost(List<T> noted, Function<T, Span> spanOf, int offset) {
    T best = null;
    for (T each : noted) {
      if (spanOf.apply(each).contains(offset)
          && (best == null || spanOf.apply(each).length() <= spanOf.apply(best).length())) {
        best = each;
      }
    }
    return Option.of(best);
  }

  private record RevealedScope(Scope whole, AccessCheck access) implements Scope {
    @Override
    public Array<Field> fields() {
      return whole.fields().filter(field -> access.mayReveal(field.column()));
    }

    @Override
    public Array<String> namedQueries() {
      return whole.namedQueries();
    }

    @Override
    public Option<Scope> outer() {
      return whole.outer().map(outer -> new RevealedScope(outer, access));
    }
  }

  private record Block(
      Span span,
      Array<TypedSpan> aggregates,
      Array<TypedSpan> windowFunctions,
      Array<TypedSpan> subqueries)
      implements QueryBlock {}
}
