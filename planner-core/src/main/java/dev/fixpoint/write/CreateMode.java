package dev.fixpoint.write;

import dev.fixpoint.expr.NodeWriter;

/** What CREATE does about a table or view that has the name already. */
public enum CreateMode {
  /** The name must be free. */
  CREATE,
  /** If the name is taken, nothing happens. */
  IF_NOT_EXISTS,
  /** What has the name is replaced, if there is anything. */
  CREATE_OR_REPLACE,
  /** The name must be taken, as for REPLACE TABLE and ALTER VIEW … AS. */
  REPLACE;

  void write(NodeWriter out) {
    out.text(
        switch (this) {
          case CREATE -> " ";
          case IF_NOT_EXISTS -> " IF NOT EXISTS ";
          case CREATE_OR_REPLACE -> " OR REPLACE ";
          case REPLACE -> " REPLACE ";
        });
  }
}
