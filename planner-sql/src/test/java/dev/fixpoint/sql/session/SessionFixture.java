package dev.fixpoint.sql.session;

import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.sql.Query;
import dev.fixpoint.sql.Session;

/** A session that runs scripts, for the tests of commands. */
abstract class SessionFixture {
  final Session session = Planner.builder().build().newSession();

  /** The rows of the script's last query. */
  String rows(String script) {
    return session.execute(script).last().rows().mkString(" ");
  }

  String columns(String script) {
    return session
        .execute(script)
        .last()
        .analyzed()
        .output()
        .map(column -> column.name() + " " + column.type())
        .mkString(", ");
  }

  /** The class of the error from executing a script and running its queries. */
  String failure(String script) {
    return catchThrowableOfType(
            SqlException.class, () -> session.execute(script).forEach(Query::rows))
        .errorClass();
  }
}
