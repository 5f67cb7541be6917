/** As a module, the example can use only what Fixpoint exports. */
module example.lakehouse {
  requires com.fasterxml.jackson.databind;
  requires dev.fixpoint.sql;

  opens example.lakehouse to
      com.fasterxml.jackson.databind;
}
