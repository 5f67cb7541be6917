package dev.fixpoint.catalog;

/** What a name in a catalog stands for. */
public sealed interface CatalogEntry permits Table, View {
  TableName name();
}
