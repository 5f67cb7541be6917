package dev.fixpoint.sql.command;

import dev.fixpoint.write.CreateMode;

/** What CREATE does if the name is taken. */
public enum IfExists {
  FAIL,
  IGNORE,
  REPLACE,

  /** REPLACE TABLE, which fails if the name is not taken. */
  REPLACE_ONLY;

  CreateMode mode() {
    return switch (this) {
      case FAIL -> CreateMode.CREATE;
      case IGNORE -> CreateMode.IF_NOT_EXISTS;
      case REPLACE -> CreateMode.CREATE_OR_REPLACE;
      case REPLACE_ONLY -> CreateMode.REPLACE;
    };
  }
}
