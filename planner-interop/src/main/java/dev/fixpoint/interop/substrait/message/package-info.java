/** Builds Substrait's protobuf messages, and keeps track of their types. */
@NullMarked
package dev.fixpoint.interop.substrait.message;

import org.jspecify.annotations.NullMarked;
