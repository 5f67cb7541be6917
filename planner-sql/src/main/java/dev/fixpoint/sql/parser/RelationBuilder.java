package dev.fixpoint.sql.parser;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.plan.JoinType;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.grammar.SqlGrammar;
import dev.fixpoint.sql.grammar.SqlGrammar.ExpressionContext;
import dev.fixpoint.sql.grammar.SqlGrammar.FromClauseContext;
import dev.fixpoint.sql.grammar.SqlGrammar.InlineTableContext;
import dev.fixpoint.sql.grammar.SqlGrammar.JoinContext;
import dev.fixpoint.sql.grammar.SqlGrammar.LateralViewContext;
import dev.fixpoint.sql.grammar.SqlGrammar.PivotContext;
import dev.fixpoint.sql.grammar.SqlGrammar.QualifiedNameContext;
import dev.fixpoint.sql.grammar.SqlGrammar.RelationContext;
import dev.fixpoint.sql.grammar.SqlGrammar.RelationPrimaryContext;
import dev.fixpoint.sql.grammar.SqlGrammar.RelationSuffixContext;
import dev.fixpoint.sql.grammar.SqlGrammar.SampleContext;
import dev.fixpoint.sql.grammar.SqlGrammar.SelectItemContext;
import dev.fixpoint.sql.grammar.SqlGrammar.SelectItemsContext;
import dev.fixpoint.sql.grammar.SqlGrammar.TableAliasContext;
import dev.fixpoint.sql.grammar.SqlGrammar.UnpivotContext;
import dev.fixpoint.unresolved.UnresolvedFunction;
import dev.fixpoint.unresolved.UnresolvedJoin;
import dev.fixpoint.unresolved.UnresolvedLateralView;
import dev.fixpoint.unresolved.UnresolvedLimit;
import dev.fixpoint.unresolved.UnresolvedLiteral;
import dev.fixpoint.unresolved.UnresolvedPivot;
import dev.fixpoint.unresolved.UnresolvedRelation;
import dev.fixpoint.unresolved.UnresolvedSample;
import dev.fixpoint.unresolved.UnresolvedSubqueryAlias;
import dev.fixpoint.unresolved.UnresolvedUnnest;
import dev.fixpoint.unresolved.UnresolvedUnpivot;
import dev.fixpoint.unresolved.UnresolvedValues;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Builds the FROM clause. */
final class RelationBuilder {
  /** Without quotes these are no table aliases, or a slip in a join would go unnoticed. */
  private static final Set<String> JOIN_WORDS =
      Set.of(
          "anti",
          "cross",
          "except",
          "full",
          "inner",
          "intersect",
          "join",
          "lateral",
          "left",
          "minus",
          "natural",
          "on",
          "right",
          "semi",
          "union",
          "using");

  private static final double PERCENT = 100;

  private final AstBuilder ast;

  RelationBuilder(AstBuilder ast) {
    this.ast = ast;
  }

  /** A comma is an inner join, and what follows a relation applies to all that stands before it. */
  LogicalPlan from(FromClauseContext context) {
    LogicalPlan plan = relation(context.relations.get(0));
    for (int i = 1; i < context.relations.size(); i++) {
      RelationPrimaryContext first = context.relations.get(i).first;
      plan =
          new UnresolvedJoin(
              JoinType.INNER,
              plan,
              primary(first),
              UnresolvedJoin.Criteria.NONE,
              first.lateral != null,
              Syntax.span(first));
      plan = withSuffixes(plan, context.relations.get(i));
    }
    for (LateralViewContext view : context.views) {
      plan = lateralView(plan, view);
    }
    if (context.pivoted != null || context.unpivoted != null) {
      ParserRuleContext clause = context.pivoted != null ? context.pivoted : context.unpivoted;
      throw new SqlException(
          "NOT_ALLOWED_IN_FROM",
          "PIVOT and UNPIVOT cannot follow LATERAL VIEW",
          Syntax.span(clause));
    }
    return plan;
  }

  private LogicalPlan relation(RelationContext context) {
    return withSuffixes(primary(context.first), context);
  }

  private LogicalPlan withSuffixes(LogicalPlan left, RelationContext context) {
    LogicalPlan plan = left;
    for (RelationSuffixContext suffix : context.suffixes) {
      if (suffix.joined != null) {
        plan = join(plan, suffix.joined);
      } else {
        plan =
            suffix.pivoted != null ? pivot(plan, suffix.pivoted) : unpivot(plan, suffix.unpivoted);
      }
    }
    return plan;
  }

  LogicalPlan primary(RelationPrimaryContext context) {
    if (context.lateral != null && context.nested == null && context.arguments == null) {
      throw Syntax.invalid(
          "LATERAL goes only before a subquery or a table function", Syntax.span(context));
    }
    if (context.rows != null) {
      return inlineTable(context.rows);
    }
    LogicalPlan plan = source(context);
    if (context.sampled != null) {
      plan = sample(plan, context.sampled);
    }
    if (context.alias != null) {
      return aliased(
          plan, nameOf(context.alias), Syntax.names(context.alias.columns), Syntax.span(context));
    }
    return context.nested == null
        ? plan
        : new UnresolvedSubqueryAlias(
            UnresolvedSubqueryAlias.UNNAMED, Array.empty(), plan, Syntax.span(context));
  }

  private LogicalPlan source(RelationPrimaryContext context) {
    if (context.name == null) {
      return context.nested != null
          ? ast.queries().query(context.nested.content)
          : relation(context.group.content);
    }
    if (context.arguments == null) {
      return TableReferences.build(context.name, context.travel, context.settings, ast);
    }
    Array<Expression> arguments = ast.calls().arguments(context.arguments.content, false);
    Span span = Syntax.span(context.name.start, context.arguments.stop);
    if (context.name.start == context.name.stop
        && ((Lexeme) context.name.start).is("unnest")
        && !arguments.isEmpty()) {
      return new UnresolvedUnnest(arguments, context.ordinality != null, span);
    }
    if (context.ordinality != null) {
      throw Syntax.error("only UNNEST takes WITH ORDINALITY", Syntax.span(context.ordinality));
    }
    return TableArguments.call(Syntax.names(context.name), arguments, span);
  }

  static LogicalPlan table(QualifiedNameContext name) {
    return new UnresolvedRelation(Syntax.names(name), Syntax.span(name));
  }

  /** In {@code t AS (a, b)}, Spark takes AS for the name. */
  static Token nameOf(TableAliasContext alias) {
    return alias.name != null ? alias.name : alias.start;
  }

  static LogicalPlan aliased(
      LogicalPlan plan, @Nullable Token alias, Array<String> columns, Span span) {
    if (alias == null) {
      return plan;
    }
    String name = alias.getText();
    if (Keywords.isKeyword(((Lexeme) alias).spelling())
        && JOIN_WORDS.contains(name.toLowerCase(Locale.ROOT))) {
      throw Syntax.error(
          "`" + name + "` is out of place here; as an alias it needs backquotes",
          Syntax.span(alias));
    }
    return new UnresolvedSubqueryAlias(name, columns, plan, span);
  }

  LogicalPlan inlineTable(InlineTableContext context) {
    Array<String> names =
        context.alias == null ? Array.empty() : Syntax.names(context.alias.columns);
    List<Expression> cells = new ArrayList<>();
    for (ExpressionContext row : context.rows) {
      Array<Expression> values =
          ExpressionBuilder.isStruct(row.built)
              ? ExpressionBuilder.fieldsOf(row.built)
              : Array.of(row.built);
      if (names.isEmpty()) {
        ast.checkColumns(values.size(), row.start);
        names = Array.tabulate(Math.max(values.size(), 1), i -> "col" + (i + 1));
      }
      if (values.size() != names.size()) {
        throw new SqlException(
            "INVALID_INLINE_TABLE.NUM_COLUMNS_MISMATCH",
            "this row has "
                + values.size()
                + " values, but the table has "
                + names.size()
                + " columns",
            Syntax.span(row));
      }
      values.forEach(cells::add);
    }
    LogicalPlan plan = new UnresolvedValues(names, Array.ofAll(cells), Syntax.span(context));
    return context.alias == null
        ? plan
        : aliased(plan, nameOf(context.alias), Array.empty(), Syntax.span(context));
  }

  LogicalPlan join(LogicalPlan left, JoinContext context) {
    JoinType type = typeOf(context);
    boolean lateral = context.right.lateral != null;
    Span span = Syntax.span(context);
    if (context.natural != null) {
      checkNatural(context, type);
    }
    if (lateral && context.using != null) {
      throw Syntax.unsupported("USING in a lateral join", span);
    }
    if (lateral && type != JoinType.INNER && type != JoinType.LEFT) {
      throw new SqlException(
          "INVALID_LATERAL_JOIN_TYPE",
          "a lateral join must be an inner, cross or left outer join",
          span);
    }
    return new UnresolvedJoin(type, left, primary(context.right), criteria(context), lateral, span);
  }

  private static JoinType typeOf(JoinContext context) {
    Token type = context.filtering != null ? context.filtering : context.type;
    return switch (type == null ? SqlGrammar.INNER : type.getType()) {
      case SqlGrammar.LEFT -> JoinType.LEFT;
      case SqlGrammar.RIGHT -> JoinType.RIGHT;
      case SqlGrammar.FULL -> JoinType.FULL;
      case SqlGrammar.SEMI -> JoinType.SEMI;
      case SqlGrammar.ANTI -> JoinType.ANTI;
      default -> JoinType.INNER;
    };
  }

  private static void checkNatural(JoinContext context, JoinType type) {
    if (context.criteria != null) {
      throw Syntax.error("a natural join takes no ON or USING", Syntax.span(context.criteria));
    }
    if (context.right.lateral != null
        || Syntax.is(context.type, SqlGrammar.CROSS)
        || !type.outputsRight()) {
      throw new SqlException(
          "INCOMPATIBLE_JOIN_TYPES",
          "a natural join cannot be a cross, semi, anti or lateral join",
          Syntax.span(context));
    }
  }

  private static UnresolvedJoin.Criteria criteria(JoinContext context) {
    if (context.on != null) {
      return UnresolvedJoin.Criteria.on(context.on.built);
    }
    if (context.using != null) {
      return UnresolvedJoin.Criteria.using(Syntax.attributes(context.using));
    }
    return context.natural != null ? UnresolvedJoin.Criteria.NATURAL : UnresolvedJoin.Criteria.NONE;
  }

  LogicalPlan lateralView(LogicalPlan input, LateralViewContext context) {
    UnresolvedFunction generator =
        new UnresolvedFunction(
            Syntax.names(context.name),
            ast.calls().arguments(context.arguments.content, false),
            UnresolvedFunction.Clauses.NONE,
            Syntax.span(context.name.start, context.arguments.stop));
    return new UnresolvedLateralView(
        generator,
        context.outer != null,
        Syntax.text(context.alias),
        Syntax.names(context.columns),
        input,
        Syntax.span(context));
  }

  LogicalPlan pivot(LogicalPlan input, PivotContext context) {
    Span span = Syntax.span(context);
    LogicalPlan plan =
        new UnresolvedPivot(
            withSingleAliases(context.aggregates),
            context.column != null
                ? Array.of(Syntax.attribute(context.column))
                : Syntax.attributes(context.columns),
            withSingleAliases(context.values),
            input,
            span);
    return aliased(plan, context.alias, Array.empty(), span);
  }

  private Array<Expression> withSingleAliases(SelectItemsContext context) {
    for (SelectItemContext item : context.items) {
      if (item.aliases != null || item.bareAliases != null) {
        throw Syntax.error("an item of PIVOT takes one name, not a list", Syntax.span(item));
      }
    }
    return ast.expressions().selectItems(context);
  }

  static LogicalPlan unpivot(LogicalPlan input, UnpivotContext context) {
    Span span = Syntax.span(context);
    LogicalPlan plan =
        new UnresolvedUnpivot(
            context.valueColumn != null
                ? Array.of(context.valueColumn.getText())
                : Syntax.names(context.valueColumns),
            context.nameColumn.getText(),
            Syntax.map(
                context.groups,
                group ->
                    new UnresolvedUnpivot.Group(
                        Syntax.map(group.columns, Syntax::attribute), Syntax.text(group.alias))),
            Syntax.is(context.nulls, SqlGrammar.INCLUDE),
            input,
            span);
    return aliased(plan, context.alias, Array.empty(), span);
  }

  static LogicalPlan sample(LogicalPlan input, SampleContext context) {
    Span span = Syntax.span(context);
    if (Syntax.is(context.unit, SqlGrammar.ROWS)) {
      return new UnresolvedLimit(Option.some(context.size.built), Option.none(), input, span);
    }
    if (context.key != null || (context.bucket == null && context.unit == null)) {
      throw Syntax.unsupported(
          "TABLESAMPLE other than by PERCENT, ROWS or BUCKET x OUT OF y", span);
    }
    double fraction =
        context.bucket != null
            ? (double) Literals.integer(context.bucket) / Literals.integer(context.buckets)
            : percent(context.size);
    if (!(fraction >= 0 && fraction <= 1)) {
      throw new SqlException(
          "INVALID_TABLESAMPLE_FRACTION", "a sample is between none and all of the rows", span);
    }
    Option<Long> seed = context.seed == null ? Option.none() : Option.some(seed(context.seed));
    return new UnresolvedSample(fraction, seed, input, span);
  }

  private static double percent(ExpressionContext context) {
    if (context.built instanceof UnresolvedLiteral constant
        && constant.literal().value() instanceof Number number
        && constant.literal().type().isNumeric()) {
      return number.doubleValue() / PERCENT;
    }
    throw Syntax.error("expected a number before PERCENT", Syntax.span(context));
  }

  private static long seed(Token token) {
    return Literals.number(token.getText(), false, Syntax.span(token)).value() instanceof Long large
        ? large
        : Literals.integer(token);
  }
}
