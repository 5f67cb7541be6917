/** Plans as SQL and as Substrait, and catalogs read through JDBC. */
module dev.fixpoint.interop {
  requires com.fasterxml.jackson.databind;
  requires transitive com.google.protobuf;
  requires transitive core; // io.substrait:core, whose jar declares no name.
  requires transitive dev.fixpoint.sql;
  requires transitive java.sql;
  requires dev.fixpoint.compare;
  requires static org.jspecify;

  exports dev.fixpoint.interop.federation;
  exports dev.fixpoint.interop.jdbc;
  exports dev.fixpoint.interop.json;
  exports dev.fixpoint.interop.sql;
  exports dev.fixpoint.interop.substrait;

  provides dev.fixpoint.compare.witness.PlanWriter with
      dev.fixpoint.interop.service.SparkPlanWriter;
}
