package dev.fixpoint.cli.shell;

import dev.fixpoint.cli.shell.SessionNames.Entry;
import dev.fixpoint.sql.Planner;
import io.vavr.collection.Array;
import java.util.List;
import java.util.Locale;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;

/**
 * Offers tables where a table must stand, columns after a dot, and every kind of name elsewhere.
 */
final class NameCompleter implements Completer {
  private static final List<String> BEFORE_A_TABLE =
      List.of("from", "join", "into", "table", "view");

  private final SessionNames names;
  private final Planner planner;

  NameCompleter(SessionNames names, Planner planner) {
    this.names = names;
    this.planner = planner;
  }

  @Override
  public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
    String typed = line.word().toLowerCase(Locale.ROOT);
    String before = line.line().substring(0, line.cursor() - line.word().length());
    namesAfter(before, line)
        .filter(name -> name.toLowerCase(Locale.ROOT).startsWith(typed))
        .distinctBy(name -> name.toLowerCase(Locale.ROOT))
        .forEach(name -> candidates.add(new Candidate(name, name, null, null, null, null, false)));
  }

  private Array<String> namesAfter(String before, ParsedLine line) {
    Array<Entry> entries = names.entries();
    String previous = wordsOf(before).lastOption().getOrElse("");
    if (before.endsWith(".")) {
      return columnsOf(entries, named(entries, Array.of(previous)), line);
    }
    Array<String> tables = entries.map(Entry::name);
    if (BEFORE_A_TABLE.contains(previous)) {
      return tables;
    }
    Array<String> own = columnsOf(entries, Array.empty(), line).appendAll(tables);
    return line.word().isEmpty()
        ? own
        : own.appendAll(keywordsLike(line.word())).appendAll(planner.functions().names());
  }

  /** The columns of the qualifier's table, else of the tables in the statement, else of all. */
  private static Array<String> columnsOf(
      Array<Entry> all, Array<Entry> qualifier, ParsedLine line) {
    return qualifier.orElse(named(all, wordsOf(line.line()))).orElse(all).flatMap(Entry::columns);
  }

  private static Array<Entry> named(Array<Entry> entries, Array<String> words) {
    return entries.filter(entry -> words.contains(entry.name().toLowerCase(Locale.ROOT)));
  }

  private static Array<String> wordsOf(String text) {
    return Array.of(text.toLowerCase(Locale.ROOT).split("[^\\p{L}\\p{N}_]+"));
  }

  /** Keywords in the letter case of what was typed. */
  private static Array<String> keywordsLike(String typed) {
    boolean isUpper = Character.isUpperCase(typed.charAt(0));
    return Array.ofAll(Planner.keywords())
        .map(word -> isUpper ? word.toUpperCase(Locale.ROOT) : word.toLowerCase(Locale.ROOT));
  }
}
