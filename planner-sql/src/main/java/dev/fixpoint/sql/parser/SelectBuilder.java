package dev.fixpoint.sql.parser;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.settings.Switch;
import dev.fixpoint.sql.grammar.SqlGrammar;
import dev.fixpoint.sql.grammar.SqlGrammar.BlockClausesContext;
import dev.fixpoint.sql.grammar.SqlGrammar.GroupByContext;
import dev.fixpoint.sql.grammar.SqlGrammar.GroupingAnalyticsContext;
import dev.fixpoint.sql.grammar.SqlGrammar.GroupingElementContext;
import dev.fixpoint.sql.grammar.SqlGrammar.NamedWindowContext;
import dev.fixpoint.sql.grammar.SqlGrammar.SelectClauseContext;
import dev.fixpoint.sql.grammar.SqlGrammar.WindowClauseContext;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.StructField;
import dev.fixpoint.type.StructType;
import dev.fixpoint.unresolved.Ordering;
import dev.fixpoint.unresolved.UnresolvedAlias;
import dev.fixpoint.unresolved.UnresolvedAttribute;
import dev.fixpoint.unresolved.UnresolvedFilter;
import dev.fixpoint.unresolved.UnresolvedFunction;
import dev.fixpoint.unresolved.UnresolvedGrouping;
import dev.fixpoint.unresolved.UnresolvedSelect;
import dev.fixpoint.unresolved.UnresolvedStar;
import dev.fixpoint.unresolved.UnresolvedWindow;
import dev.fixpoint.unresolved.Written;
import io.vavr.collection.Array;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Builds query blocks: SELECT with its grouping and its windows. */
final class SelectBuilder {
  private final AstBuilder ast;

  SelectBuilder(AstBuilder ast) {
    this.ast = ast;
  }

  LogicalPlan block(
      SelectClauseContext select, LogicalPlan from, BlockClausesContext clauses, Span span) {
    LogicalPlan input =
        clauses.where == null
            ? from
            : new UnresolvedFilter(
                clauses.where.built, from, Syntax.span(clauses.start, clauses.where.stop));
    return select(UnresolvedSelect.Form.SELECT, select, clauses(clauses), input, span);
  }

  UnresolvedSelect select(
      UnresolvedSelect.Form form,
      SelectClauseContext context,
      UnresolvedSelect.Clauses clauses,
      LogicalPlan input,
      Span span) {
    return new UnresolvedSelect(
        form,
        context.distinct != null,
        context.piped == null
            ? withColumnPatterns(ast.expressions().selectItems(context.list))
            : Array.of(script(context.piped)),
        clauses,
        HintReader.after(Syntax.span(context.start)),
        input,
        span);
  }

  private Array<Expression> withColumnPatterns(Array<Expression> items) {
    return ast.has(Switch.REGEX_COLUMN_NAMES)
        ? items.map(item -> item.transformUp(SelectBuilder::patternIfQuoted))
        : items;
  }

  /** A name in backquotes is a pattern if it could not be written without them. */
  private static Expression patternIfQuoted(Expression part) {
    return part instanceof UnresolvedAttribute name
            && name.nameParts().size() <= 2
            && name.span().text().endsWith("`")
            && !name.nameParts()
                .last()
                .chars()
                .allMatch(c -> c == '_' || Character.isLetterOrDigit(c))
        ? UnresolvedStar.matching(name.nameParts().init(), name.nameParts().last(), name.span())
        : part;
  }

  /**
   * A script is a generator, whose first arguments are its command and a NULL of its row's type.
   */
  private Expression script(SqlGrammar.ScriptContext context) {
    Span span = Syntax.span(context);
    Array<StructField> columns =
        context.columns == null
            ? Array.of("key", "value").map(name -> new StructField(name, DataTypes.STRING))
            : Syntax.map(
                context.columns.items,
                column ->
                    new StructField(
                        column.name.getText(),
                        column.type == null
                            ? DataTypes.STRING
                            : ast.types().target(column.type).inQueries()));
    Array<Expression> inputs = Syntax.map(context.inputs.items, input -> input.built);
    if (inputs.size() == 1 && ExpressionBuilder.isRow(inputs.head())) {
      inputs = ExpressionBuilder.fieldsOf(inputs.head());
    }
    Array<Expression> head =
        Array.of(Literal.of(context.command.getText()), Literal.nullOf(new StructType(columns)));
    return new UnresolvedAlias(
        new UnresolvedFunction(UnresolvedFunction.SCRIPT, head.appendAll(inputs), span),
        columns.map(StructField::name),
        span);
  }

  private UnresolvedSelect.Clauses clauses(BlockClausesContext context) {
    if (context.grouping == null
        && context.having == null
        && context.windows == null
        && context.qualify == null) {
      return UnresolvedSelect.Clauses.NONE;
    }
    return new UnresolvedSelect.Clauses(
        context.grouping == null ? Array.empty() : groupBy(context.grouping),
        Syntax.optional(context.having),
        windows(windows(Array.empty(), context.windows), context.laterWindows),
        Syntax.optional(context.qualify),
        Ordering.NONE);
  }

  static Array<Expression> groupBy(GroupByContext context) {
    if (context.suffix == null && context.sets == null) {
      return Syntax.map(
          context.elements,
          element -> element.analytics != null ? analytics(element.analytics) : key(element));
    }
    Array<Expression> keys = Syntax.map(context.elements, SelectBuilder::key);
    if (context.suffix != null) {
      return Array.of(new UnresolvedGrouping(kindOf(context.suffix), keys, Syntax.span(context)));
    }
    if (context.sets.kind.getType() != SqlGrammar.SETS) {
      throw Syntax.error(
          "expected `,` before " + context.sets.kind.getText(), Syntax.span(context.sets.kind));
    }
    return Array.of(analytics(context.sets).withListedKeys(keys));
  }

  private static Expression key(GroupingElementContext context) {
    if (context.key == null) {
      throw Syntax.error("expected an expression to group by", Syntax.span(context));
    }
    return ExpressionBuilder.ordinalIfInteger(context.key.built);
  }

  private static UnresolvedGrouping analytics(GroupingAnalyticsContext context) {
    UnresolvedGrouping.Kind kind = kindOf(context.kind);
    boolean takesAnything = kind == UnresolvedGrouping.Kind.GROUPING_SETS;
    return new UnresolvedGrouping(
        kind,
        Syntax.map(context.elements, element -> member(element, takesAnything)),
        Syntax.span(context));
  }

  private static Expression member(GroupingElementContext context, boolean inGroupingSets) {
    Span span = Syntax.span(context);
    if (context.key == null && !inGroupingSets) {
      throw Syntax.invalid(
          "ROLLUP and CUBE take only expressions, and lists of them that are not empty", span);
    }
    if (context.key == null) {
      return context.analytics != null
          ? analytics(context.analytics)
          : new UnresolvedGrouping(UnresolvedGrouping.Kind.SET, Array.empty(), span);
    }
    Expression key = context.key.built;
    boolean isSet =
        ExpressionBuilder.isRow(key)
            && !key.children().exists(UnresolvedAlias.class::isInstance)
            && Written.spanOf(key).start() == span.start();
    return isSet
        ? new UnresolvedGrouping(
            UnresolvedGrouping.Kind.SET,
            ExpressionBuilder.fieldsOf(key).map(ExpressionBuilder::ordinalIfInteger),
            span)
        : key(context);
  }

  private static UnresolvedGrouping.Kind kindOf(Token token) {
    return switch (token.getType()) {
      case SqlGrammar.ROLLUP -> UnresolvedGrouping.Kind.ROLLUP;
      case SqlGrammar.CUBE -> UnresolvedGrouping.Kind.CUBE;
      default -> UnresolvedGrouping.Kind.GROUPING_SETS;
    };
  }

  /** The known windows and those of a clause, where {@code b AS a} gets the definition of a. */
  Array<UnresolvedSelect.NamedWindow> windows(
      Array<UnresolvedSelect.NamedWindow> known, @Nullable WindowClauseContext context) {
    if (context == null) {
      return known;
    }
    Map<String, UnresolvedWindow> byName = new HashMap<>();
    known.forEach(window -> byName.put(ast.keyOf(window.name()), window.definition()));
    for (NamedWindowContext window : context.definitions) {
      if (byName.put(ast.keyOf(window.name.getText()), CallBuilder.window(window.definition))
          != null) {
        throw Syntax.invalid(
            "the window `" + window.name.getText() + "` is defined twice",
            Syntax.span(window.name));
      }
    }
    return known.appendAll(
        Syntax.map(context.definitions, window -> definition(window.name.getText(), byName)));
  }

  private UnresolvedSelect.NamedWindow definition(
      String name, Map<String, UnresolvedWindow> byName) {
    UnresolvedWindow written = Objects.requireNonNull(byName.get(ast.keyOf(name)));
    UnresolvedWindow target =
        written.reference().isEmpty() ? written : byName.get(ast.keyOf(written.reference().get()));
    if (target == null || target.reference().isDefined()) {
      throw Syntax.invalid(
          "no window `" + written.reference().get() + "` is spelled out in this clause",
          written.span());
    }
    return new UnresolvedSelect.NamedWindow(name, target);
  }
}
