package dev.fixpoint.type;

/** CHAR(n) or VARCHAR(n). The length binds what is stored; in a query both are strings. */
public final class CharType extends AtomicType {
  private final int length;
  private final boolean varying;

  public CharType(int length, boolean varying) {
    super(TypeKind.STRING, (varying ? "varchar(" : "char(") + length + ")");
    this.length = length;
    this.varying = varying;
  }

  public int length() {
    return length;
  }

  public boolean isVarying() {
    return varying;
  }

  @Override
  public DataType inQueries() {
    return DataTypes.STRING;
  }
}
