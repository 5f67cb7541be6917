package dev.fixpoint.testkit;

import dev.fixpoint.catalog.StatisticsSource;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.statistics.ColumnStatistics;
import dev.fixpoint.statistics.ColumnStatistics.CommonValue;
import dev.fixpoint.statistics.RowSample;
import dev.fixpoint.statistics.TableStatistics;
import dev.fixpoint.statistics.gather.TextValues;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Made-up statistics, for testing that none can change a result. They follow from a seed and a
 * table's name. Most are plausible but unrelated to the table's rows, and some are absurd,
 * incomplete or missing.
 *
 * <pre>assertPlanner(Planner.builder().statistics(new RandomStatistics(7)).build()).isSound();
 * </pre>
 */
public final class RandomStatistics implements StatisticsSource {
  private static final long[] ABSURD_COUNTS = {0, 1, -1, Long.MIN_VALUE, Long.MAX_VALUE};

  private final long seed;

  public RandomStatistics(long seed) {
    this.seed = seed;
  }

  @Override
  public Option<TableStatistics> statisticsOf(Table table) {
    SplittableRandom random = new SplittableRandom(31 * seed + table.name().toString().hashCode());
    if (random.nextInt(30) == 0) {
      return Option.none();
    }
    long rows = orAbsurd(Math.round(Math.pow(10, random.nextDouble(7))), random);
    TableStatistics statistics = TableStatistics.ofRows(rows);
    for (TableColumn column : table.columns()) {
      if (random.nextInt(10) > 0) {
        statistics = statistics.withColumn(column.name(), column(column.type(), rows, random));
      }
    }
    if (random.nextInt(3) > 0) {
      return Option.some(statistics);
    }
    Supplier<Array<List<@Nullable Object>>> someRows =
        () ->
            Array.fill(
                random.nextInt(40),
                () ->
                    table
                        .columns()
                        .<@Nullable Object>map(
                            column -> random.nextInt(8) == 0 ? null : value(column.type(), random))
                        .asJava());
    RowSample sample = RowSample.of(table.columns().map(TableColumn::name), someRows.get());
    return Option.some(
        statistics.withSample(
            table.columns().isEmpty() || random.nextBoolean()
                ? sample
                : sample.withKeyRows(table.columns().head().name(), someRows.get())));
  }

  private static ColumnStatistics column(DataType type, long rows, SplittableRandom random) {
    ColumnStatistics column =
        ColumnStatistics.UNKNOWN
            .withNulls(
                orAbsurd(random.nextBoolean() ? 0 : (long) (rows * random.nextDouble(0.5)), random))
            .withDistinctValues(
                orAbsurd(
                    Math.round(Math.pow((double) rows, Math.pow(random.nextDouble(), 2))), random));
    Supplier<Object> values =
        () -> value(random.nextInt(50) == 0 ? DataTypes.STRING : type, random);
    return switch (random.nextInt(6)) {
      case 0 -> column.withRange(values.get(), values.get());
      case 1 -> column.withHistogram(Array.fill(random.nextInt(6), values));
      case 2 ->
          column.withCommonValues(
              Array.fill(
                  random.nextInt(5),
                  () ->
                      new CommonValue(
                          values.get(), orAbsurd((long) (rows * random.nextDouble(0.3)), random))));
      default -> column;
    };
  }

  private static long orAbsurd(long count, SplittableRandom random) {
    return random.nextInt(20) == 0 ? ABSURD_COUNTS[random.nextInt(ABSURD_COUNTS.length)] : count;
  }

  /**
   * A value of the type, or else text, which stands for a value of a type that the column once had.
   */
  private static Object value(DataType type, SplittableRandom random) {
    int number = random.nextInt(-1, 9);
    String text =
        type.isFloatingPoint() && number < 0
            ? "NaN"
            : type.isNumeric() || type.is(TypeKind.BOOLEAN)
                ? "" + number
                : "2020-01-1" + (number + 1);
    return Objects.requireNonNullElse(TextValues.parserOf(type).apply(text), text);
  }
}
