package dev.fixpoint.cli.database;

import dev.fixpoint.catalog.Catalog;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.cli.io.UsageException;
import dev.fixpoint.interop.federation.Federation;
import dev.fixpoint.rule.Batch;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The databases of a call's {@code --jdbc} options, each given as URL or NAME=URL. */
public final class Connections implements AutoCloseable {
  private static final Pattern NAMED = Pattern.compile("(\\w+)=(.*)", Pattern.DOTALL);

  private final Map<Option<String>, Database> byName = new LinkedHashMap<>();

  /** Those that it has connected to stay open until {@link #close}, even if a later one fails. */
  public void connect(List<String> options, List<Path> driverJars) {
    Map<Option<String>, String> urls = new LinkedHashMap<>();
    for (String option : options) {
      Matcher named = NAMED.matcher(option);
      Option<String> name =
          named.matches() ? Option.some(named.group(1).toLowerCase(Locale.ROOT)) : Option.none();
      if (name.contains(TableName.DEFAULT_CATALOG)
          || urls.put(name, name.isDefined() ? named.group(2) : option) != null) {
        throw new UsageException("each further database needs a name of its own: --jdbc NAME=URL");
      }
    }
    ClassLoader drivers = Database.loaderOf(driverJars);
    urls.forEach((name, url) -> byName.put(name, Database.connect(name, url, drivers)));
  }

  /**
   * A name that was given wins over the own name of the database without one, which has the first
   * say on bare names.
   */
  public Array<Catalog> catalogs() {
    Array<Catalog> named =
        Array.ofAll(byName.entrySet())
            .filter(entry -> entry.getKey().isDefined())
            .flatMap(entry -> entry.getValue().catalogs());
    Array<Catalog> unnamed =
        Option.of(byName.get(Option.<String>none()))
            .toArray()
            .flatMap(Database::catalogs)
            .reject(
                catalog -> named.exists(other -> other.name().equalsIgnoreCase(catalog.name())));
    return named.isEmpty() ? unnamed : unnamed.appendAll(named).append(new AnyNamedDatabase(named));
  }

  /** The batch that hands each database its part of a plan. */
  public Batch federation() {
    return Federation.over(Array.ofAll(byName.values()).flatMap(Database::asSource));
  }

  @Override
  public void close() {
    // A method reference would load JDBC even where no database is open.
    for (Database database : byName.values()) {
      database.close();
    }
  }
}
