package dev.fixpoint.interop.sql.syntax;

/** How tightly an expression holds together, loosest first, as far as all engines agree. */
public enum Precedence {
  OR,
  AND,
  NOT,
  /** Also every operator that engines rank differently, such as {@code ||} and {@code &}. */
  COMPARISON,
  SUM,
  PRODUCT,
  SIGN,
  ATOM
}
