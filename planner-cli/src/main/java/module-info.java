/** The command line. */
module dev.fixpoint.cli {
  requires com.fasterxml.jackson.core;
  requires com.google.protobuf.util;
  requires dev.fixpoint.compare;
  requires dev.fixpoint.interop;
  requires dev.fixpoint.sql;
  requires info.picocli;
  requires java.logging;
  requires org.jline;
  requires static org.jspecify;

  uses java.sql.Driver;

  opens dev.fixpoint.cli to
      info.picocli;
}
