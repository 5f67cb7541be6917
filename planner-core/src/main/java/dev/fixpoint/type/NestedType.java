package dev.fixpoint.type;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.tree.support.DeepStack;
import io.vavr.collection.Array;
import org.jspecify.annotations.Nullable;

/**
 * A type that is made of others. What is asked of it at each use of a column is worked out once,
 * from its parts, so that neither its width nor its depth is paid for again.
 */
abstract class NestedType extends DataType {
  /** A struct of one column twice over doubles in size with each query that builds it anew. */
  private static final int MOST_PARTS = 2_000_000;

  private final Array<DataType> parts;
  private final long kinds;
  private final int depth;
  private final int size;
  private final int hash;
  private final boolean partsAreOrderable;
  private final boolean partsAreIdenticalIfEqual;
  private final boolean declaresLengths;

  NestedType(TypeKind kind, Array<DataType> parts) {
    super(kind);
    long allKinds = bitOf(kind);
    int below = 0;
    long count = 1;
    int combined = kind.ordinal();
    boolean lengths = false;
    for (DataType part : parts) {
      NestedType nested = part instanceof NestedType type ? type : null;
      allKinds |= nested == null ? bitOf(part.kind()) : nested.kinds;
      count += nested == null ? 1 : nested.size;
      lengths |= nested == null ? part.inQueries() != part : nested.declaresLengths;
      below = Math.max(below, part.depth());
      combined = 31 * combined + part.hashCode();
    }
    if (count > MOST_PARTS) {
      throw SqlException.limitExceeded("a type has more than " + MOST_PARTS + " parts");
    }
    this.parts = parts;
    this.kinds = allKinds;
    this.depth = below + 1;
    this.size = (int) count;
    this.hash = combined;
    this.partsAreOrderable = parts.forAll(DataType::isOrderable);
    this.partsAreIdenticalIfEqual = parts.forAll(DataType::equalMeansIdentical);
    this.declaresLengths = lengths;
  }

  /** A type like this one over as many other parts. */
  abstract DataType withParts(Array<DataType> newParts);

  /** What stands before a part in the type's name. */
  String labelOf(int part) {
    return "";
  }

  @Override
  public int depth() {
    return depth;
  }

  @Override
  public String name() {
    return DeepStack.callFor(depth, () -> appendName(new StringBuilder()).toString());
  }

  private StringBuilder appendName(StringBuilder text) {
    text.append(is(TypeKind.ARRAY) ? "array<" : is(TypeKind.MAP) ? "map<" : "struct<");
    for (int i = 0; i < parts.size(); i++) {
      text.append(i == 0 ? "" : ",").append(labelOf(i));
      if (parts.get(i) instanceof NestedType nested) {
        nested.appendName(text);
      } else {
        text.append(parts.get(i).name());
      }
    }
    return text.append('>');
  }

  @Override
  public boolean isOrderable() {
    return partsAreOrderable;
  }

  @Override
  public boolean equalMeansIdentical() {
    return partsAreIdenticalIfEqual;
  }

  @Override
  public DataType inQueries() {
    return declaresLengths
        ? DeepStack.callFor(depth, () -> withParts(parts.map(DataType::inQueries)))
        : this;
  }

  @Override
  public boolean contains(TypeKind wanted) {
    return (kinds & bitOf(wanted)) != 0;
  }

  /** Part by part, since a field's name may hold the commas and colons of the type's name. */
  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof NestedType that
            && hash == that.hash
            && kind() == that.kind()
            && parts.size() == that.parts.size()
            && DeepStack.callFor(depth, () -> hasPartsOf(that)));
  }

  private boolean hasPartsOf(NestedType that) {
    boolean equal = true;
    for (int i = 0; equal && i < parts.size(); i++) {
      equal = labelOf(i).equals(that.labelOf(i)) && parts.get(i).equals(that.parts.get(i));
    }
    return equal;
  }

  @Override
  public int hashCode() {
    return hash;
  }

  private static long bitOf(TypeKind kind) {
    return 1L << kind.ordinal();
  }
}
