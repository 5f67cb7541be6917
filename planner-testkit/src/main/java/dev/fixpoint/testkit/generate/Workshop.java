package dev.fixpoint.testkit.generate;

import dev.fixpoint.catalog.Table;
import dev.fixpoint.expr.ColumnIds;
import dev.fixpoint.expr.Expression;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;

/**
 * What all the parts of one plan share while it is generated.
 *
 * @param made the expressions so far; using them again makes the repeats that rules look for
 * @param taste decides which few forms this plan uses far more often than others do. A pattern of
 *     two rare forms would hardly ever come up if each plan had the same mix.
 */
record Workshop(
    Vocabulary vocabulary, Array<Table> tables, ColumnIds ids, List<Expression> made, int taste) {
  private static final int FORMS_PER_FAVOURITE = 12;
  private static final int FAVOURITE_WEIGHT = 70;

  Workshop(Vocabulary vocabulary, Array<Table> tables, Dice dice) {
    this(
        vocabulary,
        tables,
        new ColumnIds(0),
        new ArrayList<>(),
        dice.percent(35) ? 0 : dice.below(Integer.MAX_VALUE));
  }

  /**
   * One of the forms, by the weights that this plan gives them. Those without weight are left out.
   */
  <T> T choose(Dice dice, Array<T> forms, ToIntFunction<T> weight) {
    int[] weights = new int[forms.size()];
    for (int i = 0; i < weights.length; i++) {
      int usual = weight.applyAsInt(forms.get(i));
      boolean favourite =
          usual > 0 && taste != 0 && Genome.mix(taste, i) % FORMS_PER_FAVOURITE == 0;
      weights[i] = favourite ? usual + FAVOURITE_WEIGHT : usual;
    }
    return forms.get(dice.weighted(weights));
  }
}
