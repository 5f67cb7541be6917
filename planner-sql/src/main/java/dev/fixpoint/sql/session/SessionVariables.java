package dev.fixpoint.sql.session;

import dev.fixpoint.analysis.Analysis;
import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.analyzer.Analyzer;
import dev.fixpoint.analyzer.expression.ColumnCasts;
import dev.fixpoint.cast.Coercion;
import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.display.Counts;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Parameter;
import dev.fixpoint.interpreter.Interpreter;
import dev.fixpoint.name.NameIndex;
import dev.fixpoint.plan.Limit;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.support.PlanIds;
import dev.fixpoint.settings.Settings;
import dev.fixpoint.sql.command.VariableCommand;
import dev.fixpoint.sql.parser.ParsedStatement.Name;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.unresolved.Names;
import dev.fixpoint.unresolved.UnresolvedAlias;
import dev.fixpoint.unresolved.UnresolvedAttribute;
import dev.fixpoint.unresolved.UnresolvedLimit;
import dev.fixpoint.unresolved.UnresolvedLiteral;
import dev.fixpoint.unresolved.UnresolvedSelect;
import dev.fixpoint.unresolved.UnresolvedSubqueryAlias;
import dev.fixpoint.unresolved.UnresolvedValues;
import dev.fixpoint.unresolved.Written;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A session's variables, and the executor of DECLARE, SET VAR and DROP TEMPORARY VARIABLE. */
public final class SessionVariables {
  /**
   * One variable.
   *
   * @param value none if it comes from rows that this session does not compute
   */
  private record Variable(
      String name, DataType type, Expression defaultValue, Option<Literal> value) {
    Variable withValue(Option<Literal> other) {
      return new Variable(name, type, defaultValue, other);
    }
  }

  private final Map<String, Variable> variables = new LinkedHashMap<>();
  private final Analyzer analyzer;
  private final boolean computesRows;

  SessionVariables(Analyzer analyzer, boolean computesRows) {
    this.analyzer = analyzer;
    this.computesRows = computesRows;
  }

  /** The context, in which the session's variables hide any of their names. */
  public QueryContext addTo(QueryContext given) {
    QueryContext context = given;
    for (Variable variable : variables.values()) {
      context =
          variable.value().isDefined()
              ? context.withVariable(variable.name(), variable.value().get())
              : context.withVariable(variable.name(), variable.type());
    }
    return context;
  }

  /** Refuses {@code SET v = 1} for a variable, which would change a setting instead. */
  void requireNone(String key) {
    if (variables.containsKey(NameIndex.fold(key))) {
      throw new SqlException(
          "UNSUPPORTED_FEATURE.SET_VARIABLE_USING_SET", "`" + key + "` is a variable; use SET VAR");
    }
  }

  void execute(VariableCommand command, QueryContext context) {
    if (command instanceof VariableCommand.Declare declare) {
      declare(declare, context);
    } else if (command instanceof VariableCommand.Assign assign) {
      assign(assign, context);
    } else if (command instanceof VariableCommand.Drop drop
        && variables.remove(keyOf(drop.name())) == null
        && !drop.ifExists()) {
      throw new SqlException(
          "VARIABLE_NOT_FOUND", "there is no variable `" + drop.name() + "`", drop.name().span());
    }
  }

  private void declare(VariableCommand.Declare declare, QueryContext context) {
    Array<String> keys = distinctKeys(declare.names(), "DUPLICATE_VARIABLE_NAME_INSIDE_DECLARE");
    for (Name name : declare.names()) {
      if (!declare.replaces() && variables.containsKey(keyOf(name))) {
        throw new SqlException(
            "VARIABLE_ALREADY_EXISTS", "there is a variable `" + name + "` already", name.span());
      }
    }
    Span span = declare.names().head().span();
    if (declare.type().exists(type -> type.contains(TypeKind.UNSUPPORTED))) {
      throw SqlException.unsupported("the type " + declare.type().get()).orAt(span);
    }
    Expression written =
        declare.defaultValue().getOrElse(() -> new UnresolvedLiteral(Literal.NULL, span));
    if (written.contains(Trait.SUBQUERY)) {
      throw new SqlException(
          "INVALID_DEFAULT_VALUE.SUBQUERY_EXPRESSION",
          "a default cannot hold a subquery; use SET VAR",
          Written.spanOf(written));
    }
    Analysis analysis =
        analyzer.analyze(UnresolvedSelect.ofValues(Array.of(written), span), context);
    DataType type =
        declare.type().map(DataType::inQueries).getOrElse(analysis.columns().head().type());
    Option<Literal> value = values(analysis, Array.of(type), context).head();
    keys.forEach(key -> variables.put(key, new Variable(key, type, written, value)));
  }

  private void assign(VariableCommand.Assign assign, QueryContext context) {
    distinctKeys(assign.names(), "DUPLICATE_ASSIGNMENTS");
    Array<Variable> targets =
        assign
            .names()
            .map(
                name ->
                    Option.of(variables.get(keyOf(name))).getOrElseThrow(() -> unresolved(name)));
    Analysis analysis = analyzer.analyze(assign.query(), context);
    if (!analysis.isValid()) {
      // DEFAULT is the variable's default only where no column has that name.
      analysis = analyzer.analyze(withDefaults(assign.query(), targets), context);
    }
    if (analysis.columns().size() != targets.size()) {
      throw new SqlException(
          "ASSIGNMENT_ARITY_MISMATCH",
          "the query gives "
              + Counts.of(analysis.columns().size(), "column")
              + " for "
              + Counts.of(targets.size(), "variable"));
    }
    targets
        .zipWith(values(analysis, targets.map(Variable::type), context), Variable::withValue)
        .forEach(variable -> variables.put(variable.name(), variable));
  }

  /** Replaces each DEFAULT that is a whole item of the outermost select list or VALUES. */
  private static LogicalPlan withDefaults(LogicalPlan query, Array<Variable> targets) {
    if (query instanceof UnresolvedLimit || query instanceof UnresolvedSubqueryAlias) {
      return query.mapChildren(child -> withDefaults(child, targets));
    }
    int items =
        query instanceof UnresolvedSelect select
            ? select.items().size()
            : query instanceof UnresolvedValues ? query.expressions().size() : 0;
    return query.withExpressions(
        query
            .expressions()
            .zipWithIndex(
                (item, i) -> i < items ? orDefault(item, targets.get(i % targets.size())) : item));
  }

  private static Expression orDefault(Expression item, Variable target) {
    if (item instanceof UnresolvedAlias) {
      return item.mapChildren(value -> orDefault(value, target));
    }
    return item instanceof UnresolvedAttribute name && name.isNamed("default")
        ? target.defaultValue()
        : item;
  }

  /** The query's only row, cast to the types. */
  private Array<Option<Literal>> values(
      Analysis analysis, Array<DataType> types, QueryContext context) {
    LogicalPlan plan = analysis.plan();
    LogicalPlan typed =
        ColumnCasts.to(
            types,
            plan,
            PlanIds.after(plan),
            Coercion.ANSI.under(context.settings().getOrElse(Settings.DEFAULT).withAnsi(true)));
    boolean readsUnknown =
        analysis.variables().exists(name -> context.variable(name).get() instanceof Parameter);
    if (readsUnknown || (!computesRows && !analysis.tables().isEmpty())) {
      return types.map(type -> Option.none());
    }
    Array<List<@Nullable Object>> rows =
        Interpreter.create().withDeadline(context.deadline()).run(new Limit(2, 0, typed));
    if (rows.size() > 1) {
      throw new SqlException("ROW_SUBQUERY_TOO_MANY_ROWS", "the query gives more than one row");
    }
    return types.zipWithIndex(
        (type, i) -> Option.some(new Literal(rows.isEmpty() ? null : rows.head().get(i), type)));
  }

  private static Array<String> distinctKeys(Array<Name> names, String errorClass) {
    Set<String> seen = new HashSet<>();
    for (Name name : names) {
      if (!seen.add(keyOf(name))) {
        throw new SqlException(errorClass, "`" + name + "` is named twice", name.span());
      }
    }
    return names.map(SessionVariables::keyOf);
  }

  private static String keyOf(Name name) {
    if (!Names.isSessionQualifier(name.parts().init())) {
      throw unresolved(name);
    }
    return NameIndex.fold(name.last());
  }

  private static SqlException unresolved(Name name) {
    return new SqlException(
        "UNRESOLVED_VARIABLE", "no variable `" + name + "` in system.session", name.span());
  }
}
