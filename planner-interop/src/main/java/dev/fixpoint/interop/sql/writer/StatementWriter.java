package dev.fixpoint.interop.sql.writer;

import dev.fixpoint.catalog.TableName;
import dev.fixpoint.catalog.View;
import dev.fixpoint.expr.And;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Expressions;
import dev.fixpoint.interop.sql.spelling.Dialect;
import dev.fixpoint.interop.sql.spelling.Feature;
import dev.fixpoint.interop.sql.syntax.Lines;
import dev.fixpoint.interop.sql.syntax.Precedence;
import dev.fixpoint.interop.sql.syntax.Sql;
import dev.fixpoint.interop.sql.syntax.SqlPrinter;
import dev.fixpoint.limit.Deadline;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Project;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.write.Assignment;
import dev.fixpoint.write.CreateTableAs;
import dev.fixpoint.write.CreateView;
import dev.fixpoint.write.Insert;
import dev.fixpoint.write.InsertIntoDirectory;
import dev.fixpoint.write.TableWrite;
import dev.fixpoint.write.Write;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Writes the statement of a write. Its queries are written as any other. */
final class StatementWriter {
  private final Dialect dialect;
  private final QueryWriter writer;
  private final SparkWriteClauses clauses;

  private StatementWriter(Write write, Dialect dialect, Markers markers, Deadline deadline) {
    this.dialect = dialect;
    this.writer = new QueryWriter(dialect, write, markers, deadline);
    this.clauses = new SparkWriteClauses(dialect);
  }

  /**
   * The branches of a multi-insert become statements of their own, with semicolons between them.
   */
  static String write(LogicalPlan plan, Dialect dialect, Markers markers, Deadline deadline) {
    if (!dialect.has(Feature.SPARK_WRITES) && !dialect.has(Feature.STANDARD_WRITES)) {
      throw dialect.refusal("the statement " + plan.kind());
    }
    Array<Write> writes = Write.allIn(plan);
    requireIndependent(writes, dialect);
    return writes
        .map(
            write ->
                dialect.has(Feature.SPARK_WRITES)
                    ? new StatementWriter(write, dialect, markers, deadline).text(write)
                    : new StandardWrites(dialect, markers, deadline).text(write))
        .mkString(";\n");
  }

  private static void requireIndependent(Array<Write> writes, Dialect dialect) {
    Set<TableName> written = new HashSet<>();
    for (Write write : writes) {
      write.forEachWithSubqueries(
          node -> {
            if (node instanceof Relation relation && written.contains(relation.table().name())) {
              throw dialect.refusal("a multi-insert that reads a table that it writes");
            }
          });
      write.targetName().forEach(written::add);
    }
  }

  private String text(Write write) {
    if (write instanceof CreateView create) {
      return inItsSchema(create.view(), clauses.createView(create));
    }
    if (write instanceof CreateTableAs create) {
      return clauses.createTable(create) + "\n" + writer.statement(create.source());
    }
    if (write instanceof InsertIntoDirectory insert) {
      return clauses.directory(insert.directory()) + "\n" + writer.statement(insert.source());
    }
    TableWrite change = (TableWrite) write;
    if (!change.target().addedColumns().isEmpty()) {
      throw dialect.refusal("a write that adds columns to its table");
    }
    return change instanceof Insert insert
        ? insert(insert)
        : SqlPrinter.print(
            RowChangeWriter.write(change, writer), List.of(), writer.aliases, writer.deadline);
  }

  /** A view's text is completed from the schema in which it is made. */
  private String inItsSchema(View view, String create) {
    if (view.defaultCatalog().equals(TableName.DEFAULT_CATALOG)
        && view.defaultSchema().equals(TableName.DEFAULT_SCHEMA)) {
      return create;
    }
    return String.join(
        ";\n",
        use(view.defaultCatalog(), view.defaultSchema()),
        create,
        use(TableName.DEFAULT_CATALOG, TableName.DEFAULT_SCHEMA));
  }

  private String use(String catalog, String schema) {
    return "USE " + dialect.quote(catalog) + "." + dialect.quote(schema);
  }

  private String insert(Insert insert) {
    Set<Integer> constant = insert.staticPartition().map(Assignment::position).toJavaSet();
    Array<Assignment> listed =
        insert.assignments().reject(each -> constant.contains(each.position()));
    LogicalPlan rows = Project.of(listed.map(each -> (Column) each.value()), insert.source());
    return clauses.insert(insert, listed) + replacement(insert) + "\n" + writer.statement(rows);
  }

  private String replacement(Insert insert) {
    Expression condition = insert.condition();
    if (insert.mode() == Insert.Mode.REPLACE_MATCHING) {
      Array<Assignment> keys =
          insert
              .assignments()
              .filter(
                  each ->
                      And.conjuncts(condition)
                          .contains(
                              Expressions.equal(
                                  insert.target().row().get(each.position()), each.value())));
      if (keys.isEmpty() || keys.size() != And.conjuncts(condition).size()) {
        throw dialect.refusal("REPLACE ON");
      }
      return " REPLACE USING " + RowChangeWriter.columnList(keys, dialect);
    }
    if (insert.mode() != Insert.Mode.REPLACE_WHERE) {
      return "";
    }
    if (condition.contains(Trait.SUBQUERY) || condition.contains(Trait.LAMBDA_VARIABLE)) {
      throw dialect.refusal("REPLACE WHERE with a subquery or a lambda");
    }
    // The table takes no alias here, so its columns go by their bare names.
    Block row = writer.emptyBlock(null);
    for (Column column : insert.target().row()) {
      row.bind(column, Sql.atom(dialect.quote(column.name())).holding(Sql.Content.COLUMN));
    }
    Sql where =
        Sql.connected(
            Precedence.AND,
            writer.conditions.inOrder(
                condition.isTrue() ? Array.of(condition) : And.conjuncts(condition),
                new ArrayList<>(),
                row));
    return " REPLACE WHERE "
        + SqlPrinter.print(new Lines(List.of(where)), List.of(), writer.aliases, writer.deadline);
  }
}
