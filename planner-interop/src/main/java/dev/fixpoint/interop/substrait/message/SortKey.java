package dev.fixpoint.interop.substrait.message;

import io.substrait.proto.SortField;
import io.substrait.proto.SortField.SortDirection;

/** A value to order rows by. */
public record SortKey(Value key, boolean ascending, boolean nullsFirst) {
  SortField message() {
    SortDirection up =
        nullsFirst
            ? SortDirection.SORT_DIRECTION_ASC_NULLS_FIRST
            : SortDirection.SORT_DIRECTION_ASC_NULLS_LAST;
    SortDirection down =
        nullsFirst
            ? SortDirection.SORT_DIRECTION_DESC_NULLS_FIRST
            : SortDirection.SORT_DIRECTION_DESC_NULLS_LAST;
    return SortField.newBuilder()
        .setExpr(key.message())
        .setDirection(ascending ? up : down)
        .build();
  }
}
