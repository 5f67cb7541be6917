package dev.fixpoint.catalog;

import io.vavr.control.Option;

/** Who asks for a plan, and from where: what a rule or a catalog may know of a query's context. */
public interface Caller {
  /** No user and no handle, in the default catalog and schema. */
  Caller NONE =
      new Caller() {
        @Override
        public String user() {
          return "";
        }

        @Override
        public String catalog() {
          return TableName.DEFAULT_CATALOG;
        }

        @Override
        public String schema() {
          return TableName.DEFAULT_SCHEMA;
        }

        @Override
        public Option<Object> handle() {
          return Option.none();
        }
      };

  /** Empty if none was given. */
  String user();

  String catalog();

  String schema();

  /** The engine's own object for this call, such as its session or transaction. */
  Option<Object> handle();
}
