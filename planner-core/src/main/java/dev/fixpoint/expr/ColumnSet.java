package dev.fixpoint.expr;

import dev.fixpoint.tree.support.Trees;
import io.vavr.collection.Array;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * An immutable set of column ids, as bits. It stores only the words from its lowest id to its
 * highest, so that the many small sets of a very wide plan stay small.
 */
public final class ColumnSet {
  public static final ColumnSet EMPTY = new ColumnSet(0, new long[0]);

  private final int firstWord;
  private final long[] words;

  private ColumnSet(int firstWord, long[] words) {
    this.firstWord = firstWord;
    this.words = words;
  }

  public static Builder builder() {
    return new Builder();
  }

  public static ColumnSet of(Column column) {
    return new ColumnSet(column.id() >> 6, new long[] {1L << column.id()});
  }

  /** The columns that the entries hand on or define. */
  public static ColumnSet of(Array<? extends NamedExpression> columns) {
    Builder set = builder();
    for (int i = 0; i < columns.size(); i++) {
      set.add(columns.get(i).column());
    }
    return set.build();
  }

  /** Those of the expressions that are bare columns. */
  public static ColumnSet among(Array<Expression> expressions) {
    return of(Trees.<Column>narrow(expressions.filter(Column.class::isInstance)));
  }

  /** The columns that the expressions read. */
  public static ColumnSet referencedBy(Array<? extends Expression> expressions) {
    if (expressions.size() == 1) {
      return expressions.get(0).references();
    }
    Builder set = builder();
    for (int i = 0; i < expressions.size(); i++) {
      expressions.get(i).addReferencesTo(set);
    }
    return set.build();
  }

  public boolean isEmpty() {
    return words.length == 0;
  }

  public int size() {
    int size = 0;
    for (long word : words) {
      size += Long.bitCount(word);
    }
    return size;
  }

  public boolean contains(Column column) {
    return contains(column.id());
  }

  public boolean contains(int id) {
    return (word(id >> 6) & (1L << id)) != 0;
  }

  public boolean isSubsetOf(ColumnSet other) {
    for (int i = 0; i < words.length; i++) {
      if ((words[i] & ~other.word(firstWord + i)) != 0) {
        return false;
      }
    }
    return true;
  }

  public boolean intersects(ColumnSet other) {
    int end = Math.min(endWord(), other.endWord());
    for (int at = Math.max(firstWord, other.firstWord); at < end; at++) {
      if ((word(at) & other.word(at)) != 0) {
        return true;
      }
    }
    return false;
  }

  public ColumnSet with(Column column) {
    return contains(column) ? this : union(of(column));
  }

  public ColumnSet union(ColumnSet other) {
    if (other.isSubsetOf(this)) {
      return this;
    }
    if (isSubsetOf(other)) {
      return other;
    }
    int first = Math.min(firstWord, other.firstWord);
    long[] result = new long[Math.max(endWord(), other.endWord()) - first];
    for (int i = 0; i < result.length; i++) {
      result[i] = word(first + i) | other.word(first + i);
    }
    return new ColumnSet(first, result);
  }

  public ColumnSet intersect(ColumnSet other) {
    if (isSubsetOf(other)) {
      return this;
    }
    int first = Math.max(firstWord, other.firstWord);
    long[] result = new long[Math.max(0, Math.min(endWord(), other.endWord()) - first)];
    for (int i = 0; i < result.length; i++) {
      result[i] = word(first + i) & other.word(first + i);
    }
    return trimmed(first, result);
  }

  public ColumnSet minus(ColumnSet other) {
    if (!intersects(other)) {
      return this;
    }
    long[] result = new long[words.length];
    for (int i = 0; i < result.length; i++) {
      result[i] = words[i] & ~other.word(firstWord + i);
    }
    return trimmed(firstWord, result);
  }

  /** The ids in ascending order. */
  public int[] ids() {
    int[] ids = new int[size()];
    int count = 0;
    for (int i = 0; i < words.length; i++) {
      for (long rest = words[i]; rest != 0; rest &= rest - 1) {
        ids[count++] = 64 * (firstWord + i) + Long.numberOfTrailingZeros(rest);
      }
    }
    return ids;
  }

  private int endWord() {
    return firstWord + words.length;
  }

  private long word(int at) {
    int index = at - firstWord;
    return index >= 0 && index < words.length ? words[index] : 0;
  }

  private static ColumnSet trimmed(int firstWord, long[] words) {
    int from = 0;
    int to = words.length;
    while (from < to && words[from] == 0) {
      from++;
    }
    while (from < to && words[to - 1] == 0) {
      to--;
    }
    if (from == to) {
      return EMPTY;
    }
    return new ColumnSet(
        firstWord + from, to - from == words.length ? words : Arrays.copyOfRange(words, from, to));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ColumnSet that
        && firstWord == that.firstWord
        && Arrays.equals(words, that.words);
  }

  @Override
  public int hashCode() {
    return 31 * firstWord + Arrays.hashCode(words);
  }

  @Override
  public String toString() {
    return Arrays.toString(ids());
  }

  /** Collects ids in any order. {@link #build} leaves it empty. */
  public static final class Builder {
    private int firstWord;
    private long[] words = EMPTY.words;

    private Builder() {}

    public Builder add(Column column) {
      return add(column.id());
    }

    public Builder add(int id) {
      cover(id >> 6);
      words[(id >> 6) - firstWord] |= 1L << id;
      return this;
    }

    public Builder addAll(ColumnSet set) {
      if (!set.isEmpty()) {
        cover(set.firstWord);
        cover(set.endWord() - 1);
        for (int i = 0; i < set.words.length; i++) {
          words[set.firstWord + i - firstWord] |= set.words[i];
        }
      }
      return this;
    }

    public boolean contains(Column column) {
      int index = (column.id() >> 6) - firstWord;
      return index >= 0 && index < words.length && (words[index] & (1L << column.id())) != 0;
    }

    public ColumnSet build() {
      ColumnSet set = trimmed(firstWord, words);
      words = EMPTY.words;
      return set;
    }

    private void cover(int word) {
      if (words.length == 0) {
        firstWord = word;
        words = new long[1];
      } else if (word < firstWord) {
        int extra = Math.max(firstWord - word, words.length);
        long[] grown = new long[words.length + extra];
        System.arraycopy(words, 0, grown, extra, words.length);
        words = grown;
        firstWord -= extra;
      } else if (word >= firstWord + words.length) {
        words = Arrays.copyOf(words, Math.max(word - firstWord + 1, 2 * words.length));
      }
    }
  }
}
