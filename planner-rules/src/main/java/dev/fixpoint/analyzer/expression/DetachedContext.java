package dev.fixpoint.analyzer.expression;

import dev.fixpoint.analyzer.context.SqlReader;
import dev.fixpoint.cast.Coercion;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.function.CallContext;
import dev.fixpoint.type.DataType;

/** What a bound call keeps of its analysis, so that it can be bound again to other constants. */
record DetachedContext(
    Coercion coercion,
    SqlReader reader,
    String currentUser,
    String currentCatalog,
    String currentSchema)
    implements CallContext {
  @Override
  public DataType parseSchema(String text) {
    try {
      return reader.parseSchema(text);
    } catch (SqlException e) {
      // Its position is within the string, not within the query.
      throw new SqlException(e.errorClass(), e.diagnostic().message());
    }
  }
}
