package dev.fixpoint.builtin;

import static org.assertj.core.api.Assertions.assertThat;

import io.vavr.collection.Array;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Keeps the index of names, and the manual's lists, true to what the families declare. */
class FamilyTest {
  private static final Pattern QUOTED = Pattern.compile("`([^`]+)`");

  @ParameterizedTest
  @EnumSource(Family.class)
  void indexHoldsTheDeclaredNames(Family family) {
    assertThat(family.names())
        .containsExactlyInAnyOrderElementsOf(
            family.functions().flatMap(function -> function.aliases().prepend(function.name())));
  }

  @Test
  void noNameIsTakenTwice() {
    assertThat(Array.of(Family.values()).flatMap(Family::names).appendAll(MissingFunction.NAMES))
        .doesNotHaveDuplicates();
  }

  @Test
  void manualHasOneRowForEachFamily() throws IOException {
    assertThat(rowsUnder("## By family"))
        .containsExactlyElementsOf(
            Array.of(Family.values()).map(family -> new TreeSet<>(family.names())));
  }

  @Test
  void manualListsTheMissingFunctions() throws IOException {
    assertThat(rowsUnder("## Missing").flatMap(row -> row))
        .containsExactlyInAnyOrderElementsOf(MissingFunction.NAMES);
  }

  /** The names in each table row of a section. */
  private static Array<Set<String>> rowsUnder(String heading) throws IOException {
    return Array.ofAll(Files.readAllLines(Path.of("../docs/functions.md")))
        .dropUntil(heading::equals)
        .tail()
        .takeUntil(line -> line.startsWith("## "))
        .filter(line -> line.startsWith("|") && line.contains("`"))
        .map(
            row ->
                QUOTED
                    .matcher(row.replace("\\|", "|"))
                    .results()
                    .map(name -> name.group(1))
                    .collect(Collectors.toCollection(TreeSet::new)));
  }
}
