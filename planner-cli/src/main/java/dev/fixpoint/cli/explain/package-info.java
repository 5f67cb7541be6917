/** Plans and rule traces as text, JSON, diagrams and a web page. */
@NullMarked
package dev.fixpoint.cli.explain;

import org.jspecify.annotations.NullMarked;
