package dev.fixpoint.interop.jdbc;

import org.jspecify.annotations.Nullable;

/** Where tables are kept. Not every database has catalogs, or schemas. */
record Place(@Nullable String catalog, @Nullable String schema) {}
