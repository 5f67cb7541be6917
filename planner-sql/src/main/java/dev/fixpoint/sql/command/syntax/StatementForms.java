package dev.fixpoint.sql.command.syntax;

import dev.fixpoint.sql.parser.CommandCursor;
import dev.fixpoint.sql.parser.CommandSyntax;
import dev.fixpoint.sql.parser.ParsedStatement;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.function.Function;

/** How each command starts, what kind it is, and who reads it. The first form that fits counts. */
public final class StatementForms implements CommandSyntax {
  /** The reader starts at the command's first word. */
  private record Form(
      String kind, SyntaxPattern start, Function<CommandCursor, ParsedStatement> reader) {}

  private static final String CREATE = "CREATE [OR REPLACE] [GLOBAL] [TEMP|TEMPORARY] ";
  private static final String DATABASE = NamespaceReader.DATABASE;

  /** Loaded at the first command, so that a planner that sees only queries never builds it. */
  private static final class Forms {
    static final Array<Form> ALL =
        Array.of(
                form(
                    "create table",
                    CREATE + "[EXTERNAL|MANAGED|TRANSACTIONAL] TABLE | REPLACE TABLE",
                    CreateTableReader::read),
                form("create view", CREATE + "VIEW", ViewReader::create),
                form("drop table", "DROP TABLE", DropReader::read),
                form("drop view", "DROP VIEW", DropReader::read),
                form("create database", "CREATE " + DATABASE, NamespaceReader::create),
                form("drop database", "DROP " + DATABASE, NamespaceReader::drop),
                form("alter database", "ALTER " + DATABASE, NamespaceReader::alter),
                form("create catalog", "CREATE CATALOG", NamespaceReader::createCatalog),
                form("drop catalog", "DROP CATALOG", NamespaceReader::drop),
                form("use", "USE | SET CATALOG more", NamespaceReader::use),
                form("alter table", "ALTER TABLE", AlterTableReader::read),
                form("alter view", "ALTER VIEW", ViewReader::alter),
                form("truncate table", "TRUNCATE", TableCommandReader::truncate),
                form("cache table", "CACHE [LAZY] TABLE", ViewReader::cache),
                form("analyze table", "ANALYZE TABLE", TableCommandReader::analyze),
                form("comment", "COMMENT", TableCommandReader::comment),
                form("convert to delta", "CONVERT TO DELTA", TableCommandReader::convert),
                form("create function", CREATE + "FUNCTION", FunctionReader::create),
                form("drop function", "DROP [TEMP|TEMPORARY] FUNCTION", FunctionReader::drop),
                form("declare", "DECLARE", VariableReader::declare),
                form("set variable", "SET VAR|VARIABLE {name | (}", VariableReader::set),
                form("drop variable", "DROP TEMP|TEMPORARY VAR|VARIABLE", VariableReader::drop),
                form("set", "SET", SettingReader::set),
                form("reset", "RESET", SettingReader::reset),
                form("widget", "CREATE WIDGET", SettingReader::widget),
                refused("execute immediate", "EXECUTE IMMEDIATE"),
                refused("script", "BEGIN|OPEN|FETCH|CLOSE"),
                refused("transaction", "START TRANSACTION | COMMIT|ROLLBACK"),
                form("show", "SHOW", InquiryReader::show),
                form("describe", "DESC|DESCRIBE", InquiryReader::describe),
                refused("import table", "IMPORT"),
                refused("shell", "DFS"),
                refused("macro", "CREATE|DROP TEMPORARY MACRO"),
                refused("procedure", CREATE + "PROCEDURE | DROP PROCEDURE"),
                refused(
                    "pipeline",
                    "CREATE [OR REFRESH] [TEMPORARY|PRIVATE] {MATERIALIZED|STREAMING|LIVE|FLOW} | APPLY CHANGES | DROP|ALTER MATERIALIZED VIEW"))
            .prependAll(PassiveSyntax.COMMANDS.map(StatementForms::passive));
  }

  @Override
  public Option<String> kindOf(CommandCursor cursor) {
    return formAt(cursor).map(Form::kind);
  }

  @Override
  public ParsedStatement read(CommandCursor cursor) {
    // The grammar's statements do not come here; looking for them lets a misspelling suggest them.
    cursor.sees("SELECT|WITH|FROM|VALUES|TABLE|INSERT|UPDATE|DELETE|MERGE|EXPLAIN");
    return formAt(cursor).getOrElseThrow(cursor::failure).reader().apply(cursor);
  }

  private static Option<Form> formAt(CommandCursor cursor) {
    return Forms.ALL.find(form -> form.start().isNext(cursor));
  }

  private static Form form(
      String kind, String start, Function<CommandCursor, ParsedStatement> reader) {
    return new Form(kind, new SyntaxPattern(start), reader);
  }

  private static Form passive(PassiveSyntax.Entry entry) {
    return form(
        entry.kind(),
        entry.start(),
        cursor -> {
          SyntaxPattern whole =
              new SyntaxPattern(("{" + entry.start() + "} " + entry.rest()).strip());
          return MentionReader.read(whole, cursor).getOrElseThrow(cursor::failure);
        });
  }

  /** Valid SQL that Fixpoint lacks. */
  private static Form refused(String kind, String start) {
    SyntaxPattern pattern = new SyntaxPattern(start);
    return new Form(
        kind,
        pattern,
        cursor -> {
          int first = cursor.position();
          pattern.accept(cursor);
          throw CommandClauses.unsupported(cursor, first);
        });
  }
}
