package dev.fixpoint.analyzer.context;

import dev.fixpoint.analysis.TypedSpan;
import dev.fixpoint.analyzer.scope.Entry;
import dev.fixpoint.analyzer.scope.Namespace;
import dev.fixpoint.analyzer.scope.QueryScope;
import dev.fixpoint.diagnostic.Source;
import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What each piece of the query's own text was resolved to, kept so that it can be asked for later.
 */
public final class Notes {
  /** A name that was resolved to a column. */
  public record Reference(Span span, Entry entry) {}

  /** A parameter marker. */
  public record Marker(Span span, String name, DataType type) {}

  /** A FROM item or a query. */
  public record Row(Span span, Namespace namespace) {}

  /** An expression at the top of a clause. */
  public record Clause(Span span, QueryScope scope) {}

  private final List<TypedSpan> expressions = new ArrayList<>();
  private final List<Reference> references = new ArrayList<>();
  private final List<Row> rows = new ArrayList<>();
  private final List<Clause> clauses = new ArrayList<>();
  private final List<Span> blocks = new ArrayList<>();
  private final List<Marker> parameters = new ArrayList<>();
  private final Map<String, DataType> parameterTypes = new HashMap<>();
  private final List<String> variables = new ArrayList<>(0);
  private final Set<Source> viewTexts = new HashSet<>();
  private final IdentityHashMap<Expression, Span> spanByNode = new IdentityHashMap<>();
  private int indexed;

  public List<TypedSpan> expressions() {
    return expressions;
  }

  public List<Reference> references() {
    return references;
  }

  public List<Row> rows() {
    return rows;
  }

  public List<Clause> clauses() {
    return clauses;
  }

  public List<Span> blocks() {
    return blocks;
  }

  public void addVariable(String name) {
    variables.add(name);
  }

  public Array<String> variables() {
    return Array.ofAll(variables).distinct();
  }

  public void addViewText(Source text) {
    viewTexts.add(text);
  }

  /** Expressions inside views are noted too, for the positions of their faults. */
  public boolean isInView(Span span) {
    return viewTexts.contains(span.source());
  }

  public List<Marker> parameters() {
    return parameters;
  }

  /** The types that an earlier pass has inferred for parameters without values. */
  public Map<String, DataType> parameterTypes() {
    return parameterTypes;
  }

  /** Where this very node was written. Each reference is a node of its own for that purpose. */
  public Span spanOf(Expression resolved, Span otherwise) {
    for (; indexed < expressions.size(); indexed++) {
      spanByNode.putIfAbsent(
          expressions.get(indexed).expression(), expressions.get(indexed).span());
    }
    return spanByNode.getOrDefault(resolved, otherwise);
  }
}
