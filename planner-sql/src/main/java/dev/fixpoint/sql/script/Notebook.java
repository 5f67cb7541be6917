package dev.fixpoint.sql.script;

import dev.fixpoint.diagnostic.Source;
import dev.fixpoint.diagnostic.Span;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Cuts a Databricks notebook, saved as source, into its SQL cells. A cell needs no semicolon at its
 * end, and a quote that it leaves open does not reach into the next.
 *
 * <pre>
 * -- Databricks notebook source
 * SELECT 'a cell in the default language'
 * -- COMMAND ----------
 * -- MAGIC %sql
 * -- MAGIC SELECT 'a cell that names its language'
 * </pre>
 *
 * A Python, R or Scala notebook has its own comment marker in place of {@code --}, and SQL only in
 * the cells that say {@code %sql}.
 */
public final class Notebook {
  private static final String TITLE = " Databricks notebook source";
  private static final String BLANKS = "[ \\t]*+";

  private final Source source;
  private final boolean isSqlByDefault;
  private final Pattern separator;
  private final Pattern magicPrefix;
  private final Pattern preamble;
  private final Pattern language;

  private Notebook(Source source, String comment) {
    this.source = source;
    this.isSqlByDefault = comment.equals("--");
    this.separator = lines("^" + BLANKS + comment + " COMMAND -{4,}+" + BLANKS + "$");
    this.magicPrefix = lines("^" + BLANKS + comment + " MAGIC\\b ?");
    this.preamble = lines("\\s++|" + comment + " (?:MAGIC\\b|DBTITLE\\b.*+)");
    this.language = lines("%(\\w++)");
  }

  /** The SQL cells of a notebook. Any other script is its own only cell. */
  public static List<Source> cellsOf(Source script) {
    String text = script.text();
    int start = 0;
    while (start < text.length() && (text.charAt(start) <= ' ' || text.charAt(start) == '\uFEFF')) {
      start++;
    }
    for (String comment : List.of("--", "#", "//")) {
      String header = comment + TITLE;
      if (text.regionMatches(true, start, header, 0, header.length())) {
        return new Notebook(script, comment).sqlCellsFrom(start + header.length());
      }
    }
    return List.of(script);
  }

  private List<Source> sqlCellsFrom(int firstCell) {
    List<Source> cells = new ArrayList<>();
    int start = firstCell;
    for (Matcher found = separator.matcher(source.text()); found.find(); start = found.end()) {
      sqlOf(start, found.start()).forEach(cells::add);
    }
    sqlOf(start, source.text().length()).forEach(cells::add);
    return cells;
  }

  private Option<Source> sqlOf(int start, int end) {
    int content = start;
    Matcher skipped = preamble.matcher(source.text());
    while (skipped.region(content, end).lookingAt()) {
      content = skipped.end();
    }
    Matcher named = language.matcher(source.text()).region(content, end);
    if (named.lookingAt()) {
      return Option.when(
          named.group(1).equalsIgnoreCase("sql"), () -> withoutMagicPrefixes(named.end(), end));
    }
    return Option.when(isSqlByDefault, () -> new Span(source, start, end).edited(List.of()));
  }

  private Source withoutMagicPrefixes(int start, int end) {
    Matcher prefixes = magicPrefix.matcher(source.text()).region(start, end);
    List<Source.Edit> edits =
        prefixes.results().map(found -> new Source.Edit(found.start(), found.end(), "")).toList();
    return new Span(source, start, end).edited(edits);
  }

  private static Pattern lines(String regex) {
    return Pattern.compile(regex, Pattern.MULTILINE | Pattern.CASE_INSENSITIVE);
  }
}
