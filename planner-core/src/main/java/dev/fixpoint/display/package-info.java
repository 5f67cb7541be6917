/** Text for people to read: worded, measured and coloured for a terminal. */
@NullMarked
package dev.fixpoint.display;

import org.jspecify.annotations.NullMarked;
