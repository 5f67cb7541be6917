package dev.fixpoint.interop.sql.syntax;

/** Text that is SQL already. */
public record Text(String text) implements Fragment {
  @Override
  public void print(SqlPrinter out) {
    out.text(text);
  }

  @Override
  public long length() {
    return text.length();
  }
}
