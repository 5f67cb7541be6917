/** Resolved plans as JSON, to store them or send them to another process. */
@NullMarked
package dev.fixpoint.interop.json;

import org.jspecify.annotations.NullMarked;
