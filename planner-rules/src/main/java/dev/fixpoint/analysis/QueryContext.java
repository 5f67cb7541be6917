package dev.fixpoint.analysis;

import dev.fixpoint.catalog.TableName;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.rule.Caller;
import dev.fixpoint.rule.RuleListener;
import dev.fixpoint.settings.Settings;
import dev.fixpoint.value.OutsideValues;
import io.vavr.control.Option;
import java.util.HashMap;
import java.util.Map;

/** What one call brings with it: who asks, from where, with which values, and for how long. */
public final class QueryContext implements Caller {
  /** No user, parameters, deadline or listener, in {@code spark_catalog.default}. */
  public static final QueryContext DEFAULT =
      new QueryContext(
          "",
          TableName.DEFAULT_CATALOG,
          TableName.DEFAULT_SCHEMA,
          Map.of(),
          Deadline.NONE,
          RuleListener.NONE,
          Option.none(),
          Option.none());

  private final String user;
  private final String catalog;
  private final String schema;
  private final Map<String, Literal> parameters;
  private final Deadline deadline;
  private final RuleListener listener;
  private final Option<Settings> settings;
  private final Option<Object> handle;

  private QueryContext(
      String user,
      String catalog,
      String schema,
      Map<String, Literal> parameters,
      Deadline deadline,
      RuleListener listener,
      Option<Settings> settings,
      Option<Object> handle) {
    this.handle = handle;
    this.user = user;
    this.catalog = catalog;
    this.schema = schema;
    this.parameters = parameters;
    this.deadline = deadline;
    this.listener = listener;
    this.settings = settings;
  }

  /** Sets the user that access control is told of, and that {@code current_user} gives. */
  public QueryContext withUser(String name) {
    return new QueryContext(
        name, catalog, schema, parameters, deadline, listener, settings, handle);
  }

  /** Sets the catalog and schema that complete a table's name. */
  public QueryContext withDefaults(String defaultCatalog, String defaultSchema) {
    return new QueryContext(
        user, defaultCatalog, defaultSchema, parameters, deadline, listener, settings, handle);
  }

  /** Gives {@code :name} a value. */
  public QueryContext withParameter(String name, Literal value) {
    Map<String, Literal> more = new HashMap<>(parameters);
    more.put(name, checked(name, value));
    return new QueryContext(user, catalog, schema, more, deadline, listener, settings, handle);
  }

  /** Gives each {@code ?} a value, in the order in which they are written. */
  public QueryContext withParameters(Literal... values) {
    Map<String, Literal> more = new HashMap<>(parameters);
    for (int i = 0; i < values.length; i++) {
      String name = Integer.toString(i + 1);
      more.put(name, checked(name, values[i]));
    }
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
    return new QueryContext(user, catalog, schema, parameters, end, listener, settings, handle);
  }

  /** Watches this call's rules, instead of the planner's listener. */
  public QueryContext withListener(RuleListener watcher) {
    return new QueryContext(user, catalog, schema, parameters, deadline, watcher, settings, handle);
  }

  /** Analyzes this call's statement under these settings, instead of the planner's. */
  public QueryContext withSettings(Settings own) {
    return new QueryContext(
        user, catalog, schema, parameters, deadline, listener, Option.some(own), handle);
  }

  /** Attaches the engine's own object, for its rules and hooks to find again. */
  public QueryContext withHandle(Object engineHandle) {
    return new QueryContext(
        user, catalog, schema, parameters, deadline, listener, settings, Option.some(engineHandle));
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
    return Option.of(parameters.get(name));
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
