/** What this module offers to those that cannot depend on it. */
@NullMarked
package dev.fixpoint.interop.service;

import org.jspecify.annotations.NullMarked;
