package dev.fixpoint.analysis;

import dev.fixpoint.catalog.Caller;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.expr.Parameter;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.name.NameIndex;
import dev.fixpoint.rule.RuleListener;
import dev.fixpoint.settings.Settings;
import dev.fixpoint.type.DataType;
import dev.fixpoint.value.OutsideValues;
import io.vavr.collection.HashMap;
import io.vavr.control.Option;

/** What one call brings with it: who asks, from where, with which values, and for how long. */
public final class QueryContext implements Caller {
  /** No user, parameters, deadline or listener, in {@code spark_catalog.default}. */
  public static final QueryContext DEFAULT =
      new QueryContext(
          "",
          TableName.DEFAULT_CATALOG,
          TableName.DEFAULT_SCHEMA,
          new Bindings(HashMap.empty(), HashMap.empty()),
          Deadline.NONE,
          RuleListener.NONE,
          Option.none(),
          Option.none());

  private record Bindings(
      HashMap<String, Literal> parameters, HashMap<String, Expression> variables) {}

  private final String user;
  private final String catalog;
  private final String schema;
  private final Bindings bindings;
  private final Deadline deadline;
  private final RuleListener listener;
  private final Option<Settings> settings;
  private final Option<Object> handle;

  private QueryContext(
      String user,
      String catalog,
      String schema,
      Bindings bindings,
      Deadline deadline,
      RuleListener listener,
      Option<Settings> settings,
      Option<Object> handle) {
    this.handle = handle;
    this.user = user;
    this.catalog = catalog;
    this.schema = schema;
    this.bindings = bindings;
    this.deadline = deadline;
    this.listener = listener;
    this.settings = settings;
  }

  /** Sets the user that access control is told of, and that {@code current_user} gives. */
  public QueryContext withUser(String name) {
    return new QueryContext(name, catalog, schema, bindings, deadline, listener, settings, handle);
  }

  /** Sets the catalog and schema that complete a table's name. */
  public QueryContext withDefaults(String defaultCatalog, String defaultSchema) {
    return new QueryContext(
        user, defaultCatalog, defaultSchema, bindings, deadline, listener, settings, handle);
  }

  /** Gives {@code :name} a value. */
  public QueryContext withParameter(String name, Literal value) {
    Bindings more =
        new Bindings(bindings.parameters().put(name, checked(name, value)), bindings.variables());
    return new QueryContext(user, catalog, schema, more, deadline, listener, settings, handle);
  }

  /** Gives each {@code ?} a value, in the order in which they are written. */
  public QueryContext withParameters(Literal... values) {
    QueryContext context = this;
    for (int i = 0; i < values.length; i++) {
      context = context.withParameter(Integer.toString(i + 1), values[i]);
    }
    return context;
  }

  /** Declares a session variable, which a name means if no column has it. */
  public QueryContext withVariable(String name, Literal value) {
    return binding(name, checked(name, value));
  }

  /** Declares a session variable whose value is not known. A plan holds it as a parameter. */
  public QueryContext withVariable(String name, DataType type) {
    return binding(name, new Parameter(name, type.inQueries()));
  }

  private QueryContext binding(String variable, Expression value) {
    Bindings more =
        new Bindings(
            bindings.parameters(), bindings.variables().put(NameIndex.fold(variable), value));
    return new QueryContext(user, catalog, schema, more, deadline, listener, settings, handle);
  }

  private static Literal checked(String name, Literal given) {
    try {
      return new Literal(
          OutsideValues.value(given.value(), given.type()), given.type().inQueries());
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("the parameter " + name + " is " + e.getMessage(), e);
    }
  }

  /** Sets when the call fails with CANCELLED. */
  public QueryContext withDeadline(Deadline end) {
    return new QueryContext(user, catalog, schema, bindings, end, listener, settings, handle);
  }

  /** Watches this call's rules, instead of the planner's listener. */
  public QueryContext withListener(RuleListener watcher) {
    return new QueryContext(user, catalog, schema, bindings, deadline, watcher, settings, handle);
  }

  /** Analyzes this call's statement under these settings, instead of the planner's. */
  public QueryContext withSettings(Settings own) {
    return new QueryContext(
        user, catalog, schema, bindings, deadline, listener, Option.some(own), handle);
  }

  /** Attaches the engine's own object, for its rules and hooks to find again. */
  public QueryContext withHandle(Object engineHandle) {
    return new QueryContext(
        user, catalog, schema, bindings, deadline, listener, settings, Option.some(engineHandle));
  }

  @Override
  public Option<Object> handle() {
    return handle;
  }

  @Override
  public String user() {
    return user;
  }

  @Override
  public String catalog() {
    return catalog;
  }

  @Override
  public String schema() {
    return schema;
  }

  /** The value of a parameter; a {@code ?} is named by its 1-based position. */
  public Option<Literal> parameter(String name) {
    return bindings.parameters().get(name);
  }

  /** The value of a variable, whatever the letter case of its name. */
  public Option<Expression> variable(String name) {
    return bindings.variables().get(NameIndex.fold(name));
  }

  public Deadline deadline() {
    return deadline;
  }

  public RuleListener listener() {
    return listener;
  }

  /** None if the planner's settings hold. */
  public Option<Settings> settings() {
    return settings;
  }
}
