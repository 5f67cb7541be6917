package dev.fixpoint.sql;

import dev.fixpoint.catalog.Catalog;

/** Makes catalogs from SQL. */
public final class Catalogs {
  private Catalogs() {}

  /**
   * The catalog {@code spark_catalog} as a script of CREATE and INSERT statements leaves it,
   * without temporary views. A script that needs an engine's functions or types goes through a
   * {@link Session} of its planner instead.
   */
  public static Catalog fromDdl(String ddl) {
    Session session = Planner.builder().build().newSession();
    session.execute(ddl);
    return session.catalog();
  }
}
