package dev.fixpoint.function;

import dev.fixpoint.cast.Coercion;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Lambda;
import dev.fixpoint.settings.Settings;
import dev.fixpoint.type.DataType;
import io.vavr.collection.Array;
import io.vavr.control.Option;

/**
 * What binding a call may ask of the analyzer. The defaults serve calls that a program builds.
 * Fixpoint alone implements it.
 */
public interface CallContext {
  CallContext DEFAULT = new CallContext() {};

  /** The defaults, but for the settings. */
  static CallContext under(Settings settings) {
    if (settings == Settings.DEFAULT) {
      return DEFAULT;
    }
    Coercion coercion = Coercion.ANSI.under(settings);
    return new CallContext() {
      @Override
      public Coercion coercion() {
        return coercion;
      }
    };
  }

  default Coercion coercion() {
    return Coercion.ANSI;
  }

  /** How many parameters an argument that is not resolved yet, and so a lambda, declares. */
  default int lambdaArity(Expression unresolved) {
    throw SqlException.internal(unresolved + " is not resolved");
  }

  /** Resolves a lambda, given a type for each of its parameters. */
  default Lambda resolveLambda(Expression unresolved, Array<DataType> parameterTypes) {
    throw SqlException.internal(unresolved + " is not resolved");
  }

  /** The name that the query gives an argument: its alias, or the last part of a reference. */
  default Option<String> argumentName(int index) {
    return Option.none();
  }

  /** Parses a type like {@code array<int>}, or columns like {@code a INT, b DATE} as a struct. */
  default DataType parseSchema(String text) {
    throw SqlException.unsupported("a schema given as text, outside a SQL statement,");
  }

  /** A context that a plan may keep, to bind a call again: it holds no analysis in progress. */
  default CallContext detached() {
    return this;
  }

  default String currentUser() {
    return "";
  }

  default String currentCatalog() {
    return TableName.DEFAULT_CATALOG;
  }

  default String currentSchema() {
    return TableName.DEFAULT_SCHEMA;
  }
}
