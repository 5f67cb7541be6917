package dev.fixpoint.expr;

import static org.assertj.core.api.Assertions.assertThat;

import io.vavr.collection.Array;
import java.util.Arrays;
import java.util.List;
import java.util.TreeSet;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class ColumnSetTest {
  @Property(seed = "1", tries = 500)
  void agreesWithASortedSet(
      @ForAll @Size(max = 8) List<@IntRange(max = 400) Integer> first,
      @ForAll @Size(max = 8) List<@IntRange(max = 400) Integer> second) {
    ColumnSet left = setOf(first);
    ColumnSet right = setOf(second);
    List<Integer> shared = first.stream().filter(second::contains).toList();

    assertThat(Arrays.stream(left.ids()).boxed().toList())
        .containsExactlyElementsOf(new TreeSet<>(first));
    assertThat(left.union(right)).isEqualTo(setOf(Array.ofAll(first).appendAll(second)));
    assertThat(ColumnSet.builder().addAll(left).addAll(right).build()).isEqualTo(left.union(right));
    assertThat(left.intersect(right)).isEqualTo(setOf(shared));
    assertThat(left.minus(right)).isEqualTo(setOf(Array.ofAll(first).removeAll(second)));
    assertThat(left.intersects(right)).isEqualTo(!shared.isEmpty());
    assertThat(left.isSubsetOf(right)).isEqualTo(second.containsAll(first));
    second.forEach(id -> assertThat(left.contains(id)).isEqualTo(first.contains(id)));
  }

  private static ColumnSet setOf(Iterable<Integer> ids) {
    ColumnSet.Builder set = ColumnSet.builder();
    ids.forEach(set::add);
    return set.build();
  }
}
