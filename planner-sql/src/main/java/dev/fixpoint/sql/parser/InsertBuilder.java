package dev.fixpoint.sql.parser;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.grammar.SqlGrammar;
import dev.fixpoint.sql.grammar.SqlGrammar.DelimiterContext;
import dev.fixpoint.sql.grammar.SqlGrammar.DirectoryContext;
import dev.fixpoint.sql.grammar.SqlGrammar.FromClauseContext;
import dev.fixpoint.sql.grammar.SqlGrammar.InsertBranchContext;
import dev.fixpoint.sql.grammar.SqlGrammar.InsertContext;
import dev.fixpoint.sql.grammar.SqlGrammar.InsertHeadContext;
import dev.fixpoint.sql.grammar.SqlGrammar.InsertTableContext;
import dev.fixpoint.sql.grammar.SqlGrammar.LateralViewContext;
import dev.fixpoint.sql.grammar.SqlGrammar.PartitionValueContext;
import dev.fixpoint.sql.grammar.SqlGrammar.ResultClauseContext;
import dev.fixpoint.sql.grammar.SqlGrammar.WithContext;
import dev.fixpoint.unresolved.TargetName;
import dev.fixpoint.unresolved.UnresolvedAssignment;
import dev.fixpoint.unresolved.UnresolvedDefault;
import dev.fixpoint.unresolved.UnresolvedInsert;
import dev.fixpoint.unresolved.UnresolvedInsertIntoDirectory;
import dev.fixpoint.unresolved.UnresolvedMultiInsert;
import dev.fixpoint.write.Insert;
import dev.fixpoint.write.InsertIntoDirectory;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Builds INSERT, into a table or a directory. A WITH before it belongs to each of its queries. */
final class InsertBuilder {
  /** The clauses of ROW FORMAT DELIMITED, and the options of Spark's Hive source that they set. */
  private static final Map<String, String> DELIMITERS =
      Map.of(
          "FIELDS TERMINATED", "fieldDelim",
          "ESCAPED", "escapeDelim",
          "COLLECTION ITEMS TERMINATED", "collectionDelim",
          "MAP KEYS TERMINATED", "mapkeyDelim",
          "LINES TERMINATED", "lineDelim",
          "", "serialization.null.format");

  private final AstBuilder ast;

  InsertBuilder(AstBuilder ast) {
    this.ast = ast;
  }

  LogicalPlan single(InsertContext context, @Nullable WithContext ctes) {
    LogicalPlan query = ast.queries().query(context.source);
    if (context.alias != null) {
      query =
          RelationBuilder.aliased(
              query,
              RelationBuilder.nameOf(context.alias),
              Syntax.names(context.alias.columns),
              Syntax.span(context.alias));
    }
    return insert(
        context.head, ast.queries().with(ctes, query, context.stop), Syntax.span(context));
  }

  LogicalPlan several(
      FromClauseContext from, List<InsertBranchContext> branches, @Nullable WithContext ctes) {
    LogicalPlan input = ast.relations().from(from);
    Array<LogicalPlan> inserts =
        Syntax.map(
            branches,
            branch ->
                insert(
                    branch.head,
                    ast.queries().with(ctes, query(branch, input), branch.stop),
                    Syntax.span(branch)));
    return inserts.size() == 1
        ? inserts.head()
        : new UnresolvedMultiInsert(
            inserts, Syntax.span(from.start, branches.get(branches.size() - 1).stop));
  }

  private LogicalPlan query(InsertBranchContext branch, LogicalPlan from) {
    LogicalPlan input = from;
    for (LateralViewContext view : branch.views) {
      input = ast.relations().lateralView(input, view);
    }
    LogicalPlan block =
        ast.selects()
            .block(
                branch.select,
                input,
                branch.clauses,
                Syntax.span(branch.select.start, branch.stop));
    if (branch.results.isEmpty()) {
      return block;
    }
    ResultClauses clauses = new ResultClauses(branch.results.get(0), false);
    for (ResultClauseContext clause : branch.results.subList(1, branch.results.size())) {
      if (!clauses.tryAdd(clause)) {
        throw Syntax.error(
            "`" + clause.start.getText() + "` is out of place", Syntax.span(clause.start));
      }
    }
    return clauses.applyTo(block, ast.selects());
  }

  private LogicalPlan insert(InsertHeadContext head, LogicalPlan query, Span span) {
    boolean overwrites = Syntax.is(head.manner, SqlGrammar.OVERWRITE);
    if (head.files != null) {
      if (!overwrites || head.evolution != null) {
        throw Syntax.error("a directory is written by INSERT OVERWRITE", Syntax.span(head));
      }
      return new UnresolvedInsertIntoDirectory(directory(head.files), query, span);
    }
    InsertTableContext table = head.table;
    TargetName target =
        new TargetName(
            Syntax.names(table.name),
            Syntax.text(table.alias),
            WriteBuilder.options(table.settings == null ? null : table.settings.entries),
            head.evolution != null,
            Syntax.span(table.name));
    return new UnresolvedInsert(
        target, columns(table), replacement(table, overwrites), query, span);
  }

  private UnresolvedInsert.Columns columns(InsertTableContext context) {
    Set<String> seen = new HashSet<>();
    for (PartitionValueContext entry : context.partitions) {
      if (!seen.add(ast.keyOf(entry.name.getText()))) {
        throw new SqlException(
            "DUPLICATE_KEY",
            "PARTITION names `" + entry.name.getText() + "` twice",
            Syntax.span(entry.name));
      }
      if (entry.constant != null && UnresolvedDefault.isSpelledBy(entry.constant.built)) {
        throw new SqlException(
            "REF_DEFAULT_VALUE_IS_NOT_ALLOWED_IN_PARTITION",
            "a partition's value cannot be DEFAULT",
            Syntax.span(entry.constant));
      }
    }
    Array<PartitionValueContext> partition = Array.ofAll(context.partitions);
    return new UnresolvedInsert.Columns(
        context.columns == null ? Array.empty() : Syntax.attributes(context.columns),
        context.byName != null,
        partition
            .filter(entry -> entry.constant != null)
            .map(
                entry ->
                    new UnresolvedAssignment(Syntax.attribute(entry.name), entry.constant.built)),
        partition
            .filter(entry -> entry.constant == null)
            .map(entry -> Syntax.attribute(entry.name)),
        Array.empty());
  }

  private static UnresolvedInsert.Replacement replacement(
      InsertTableContext context, boolean overwrites) {
    if (context.replacing != null) {
      return replacing(context, overwrites);
    }
    if (context.lenient == null) {
      return UnresolvedInsert.Replacement.of(
          overwrites ? Insert.Mode.OVERWRITE : Insert.Mode.APPEND);
    }
    if (!overwrites || context.partitions.stream().anyMatch(entry -> entry.constant == null)) {
      throw new SqlException(
          "INVALID_STATEMENT_OR_CLAUSE",
          "IF NOT EXISTS needs INSERT OVERWRITE, and a value for each column of PARTITION",
          Syntax.span(context.lenient));
    }
    return UnresolvedInsert.Replacement.of(Insert.Mode.IF_NOT_EXISTS);
  }

  private static UnresolvedInsert.Replacement replacing(
      InsertTableContext context, boolean overwrites) {
    if (overwrites || !context.partitions.isEmpty()) {
      throw Syntax.error(
          "REPLACE goes with INSERT INTO, and without PARTITION", Syntax.span(context.replacing));
    }
    return new UnresolvedInsert.Replacement(
        Syntax.is(context.replacing, SqlGrammar.WHERE)
            ? Insert.Mode.REPLACE_WHERE
            : Insert.Mode.REPLACE_MATCHING,
        Syntax.optional(context.condition),
        context.keys == null ? Array.empty() : Syntax.attributes(context.keys));
  }

  private static InsertIntoDirectory.Directory directory(DirectoryContext context) {
    Map<String, String> options =
        new LinkedHashMap<>(
            WriteBuilder.options(context.rows == null ? context.entries : context.rows.entries));
    List<String> paths = new ArrayList<>();
    if (context.path != null) {
      paths.add(Literals.string(context.path));
    }
    for (String key : Array.ofAll(options.keySet()).filter("path"::equalsIgnoreCase)) {
      paths.add(options.remove(key));
    }
    if (paths.size() != 1 || paths.get(0).isEmpty()) {
      throw Syntax.invalid(
          "a directory needs one path, after DIRECTORY or among the OPTIONS", Syntax.span(context));
    }
    if (context.rows != null) {
      putString(options, "serde", context.rows.serde);
      context.rows.delimiters.forEach(
          delimiter -> putString(options, optionOf(delimiter), delimiter.mark));
    }
    putString(options, "inputFormat", context.inputFormat);
    putString(options, "outputFormat", context.outputFormat);
    Syntax.text(context.fileFormat).forEach(format -> options.put("fileFormat", format));

    return new InsertIntoDirectory.Directory(
        paths.get(0),
        context.local != null,
        context.provider == null ? "hive" : String.join(".", Syntax.names(context.provider)),
        Collections.unmodifiableMap(options));
  }

  private static String optionOf(DelimiterContext context) {
    String words = Syntax.map(context.words, Token::getText).mkString(" ");
    String option = DELIMITERS.get(words.toUpperCase(Locale.ROOT));
    if (option == null) {
      throw Syntax.error("expected a clause such as FIELDS TERMINATED BY", Syntax.span(context));
    }
    return option;
  }

  private static void putString(Map<String, String> options, String key, @Nullable Token string) {
    if (string != null) {
      options.put(key, Literals.string(string));
    }
  }
}
