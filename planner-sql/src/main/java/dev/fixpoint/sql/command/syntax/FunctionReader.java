package dev.fixpoint.sql.command.syntax;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Subquery;
import dev.fixpoint.sql.command.FunctionCommand;
import dev.fixpoint.sql.command.IfExists;
import dev.fixpoint.sql.command.Visibility;
import dev.fixpoint.sql.command.WrittenExpression;
import dev.fixpoint.sql.parser.CommandCursor;
import dev.fixpoint.sql.parser.ParsedStatement;
import dev.fixpoint.sql.parser.ParsedStatement.Name;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.StructField;
import dev.fixpoint.type.StructType;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.unresolved.UnresolvedSelect;
import dev.fixpoint.unresolved.UnresolvedSubquery;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Reads CREATE FUNCTION and DROP FUNCTION. */
final class FunctionReader {
  /** Each is one clause; a function has at most one phrase of each. */
  private static final Array<SyntaxPattern> CHARACTERISTICS =
      Array.of(
              "LANGUAGE SQL",
              "[NOT] DETERMINISTIC",
              "CONTAINS SQL | READS SQL DATA",
              "CALLED ON NULL INPUT",
              "COMMENT")
          .map(SyntaxPattern::new);

  private static final SyntaxPattern CLASS =
      new SyntaxPattern("AS string [USING {JAR|FILE|ARCHIVE string} ,...]");

  private FunctionReader() {}

  static ParsedStatement create(CommandCursor cursor) {
    CreateHead head = CreateHead.read(cursor, "FUNCTION");
    if (head.visibility() == Visibility.GLOBAL_TEMPORARY
        || (head.visibility() == Visibility.TEMPORARY && head.ifExists() == IfExists.IGNORE)) {
      throw CommandClauses.invalid(
          "a temporary function takes neither GLOBAL nor IF NOT EXISTS", head.name().span());
    }
    if (cursor.sees("AS")) {
      cursor.require(CLASS.accept(cursor));
      return new FunctionCommand.CreateExternal(head.name(), head.ifExists(), head.visibility());
    }
    Array<FunctionCommand.Input> inputs =
        cursor.accept("( )") ? Array.empty() : cursor.parenthesized(FunctionReader::input);

    boolean givesRows = cursor.accept("RETURNS TABLE");
    Option<DataType> returns = Option.none();
    if (givesRows && cursor.sees("(")) {
      returns = Option.some(new StructType(cursor.parenthesized(FunctionReader::column)));
    } else if (!givesRows && !cursor.sees("RETURNS NULL ON") && cursor.accept("RETURNS")) {
      returns = Option.some(type(cursor));
    }
    boolean mayReadTables = characteristics(cursor);

    int start = cursor.position();
    LogicalPlan body = givesRows ? rows(cursor) : value(cursor);
    return new FunctionCommand.CreateInSql(
        head.name(),
        head.ifExists(),
        head.visibility(),
        inputs,
        givesRows,
        returns,
        mayReadTables,
        body,
        cursor.since(start));
  }

  static ParsedStatement drop(CommandCursor cursor) {
    cursor.expect("DROP");
    boolean isTemporary = cursor.accept("TEMP|TEMPORARY");
    cursor.expect("FUNCTION");
    boolean ifExists = cursor.accept("IF EXISTS");
    return new FunctionCommand.Drop(cursor.name(), isTemporary, ifExists);
  }

  private static FunctionCommand.Input input(CommandCursor cursor) {
    Name name = cursor.identifier();
    DataType type = type(cursor);
    if (cursor.sees("NOT NULL")) {
      throw new SqlException(
          "USER_DEFINED_FUNCTIONS.NOT_NULL_ON_FUNCTION_PARAMETERS",
          "a parameter cannot be NOT NULL",
          cursor.here());
    }
    skipComment(cursor);
    Option<WrittenExpression> defaultValue =
        Option.when(cursor.accept("DEFAULT"), () -> CommandClauses.expression(cursor));
    skipComment(cursor);
    return new FunctionCommand.Input(name, type, defaultValue);
  }

  private static StructField column(CommandCursor cursor) {
    StructField column = new StructField(cursor.identifier().last(), type(cursor));
    CommandClauses.refuse(cursor, "NOT NULL");
    skipComment(cursor);
    return column;
  }

  private static DataType type(CommandCursor cursor) {
    int start = cursor.position();
    DataType type = cursor.type();
    if (type.contains(TypeKind.UNSUPPORTED)) {
      throw SqlException.unsupported("the type " + type).orAt(cursor.since(start));
    }
    if (!type.inQueries().equals(type)) {
      throw new SqlException(
          "UNSUPPORTED_CHAR_OR_VARCHAR_AS_STRING",
          "a function takes and gives STRING, not CHAR or VARCHAR",
          cursor.since(start));
    }
    return type;
  }

  private static void skipComment(CommandCursor cursor) {
    if (cursor.accept("COMMENT")) {
      cursor.string();
    }
  }

  /** Reads through RETURN, and says whether the function may read tables. */
  private static boolean characteristics(CommandCursor cursor) {
    boolean mayReadTables = true;
    Set<SyntaxPattern> seen = new HashSet<>();
    while (!cursor.accept("RETURN")) {
      if (!cursor.sees("LANGUAGE SQL")) {
        CommandClauses.refuse(cursor, "LANGUAGE|SPECIFIC");
      }
      List.of("RETURNS NULL ON NULL INPUT", "SQL SECURITY", "NO SQL", "MODIFIES SQL DATA")
          .forEach(phrase -> CommandClauses.refuse(cursor, phrase));
      mayReadTables &= !cursor.sees("CONTAINS SQL");
      boolean isComment = cursor.sees("COMMENT");
      int start = cursor.position();
      if (!seen.add(
          CHARACTERISTICS.find(clause -> clause.accept(cursor)).getOrElseThrow(cursor::failure))) {
        throw new SqlException(
            "DUPLICATE_CLAUSES", "the function has such a clause already", cursor.since(start));
      }
      if (isComment) {
        cursor.string();
      }
    }
    return mayReadTables;
  }

  private static LogicalPlan rows(CommandCursor cursor) {
    if (!cursor.seesQuery()) {
      throw new SqlException(
          "USER_DEFINED_FUNCTIONS.SQL_TABLE_UDF_BODY_MUST_BE_A_QUERY",
          "a table function returns a query",
          cursor.here());
    }
    return cursor.query();
  }

  private static LogicalPlan value(CommandCursor cursor) {
    int start = cursor.position();
    if (!cursor.seesQuery() || (cursor.sees("(") && isExpression(cursor))) {
      return UnresolvedSelect.ofValues(Array.of(cursor.expression()), cursor.since(start));
    }
    LogicalPlan query = cursor.query();
    Span span = cursor.since(start);
    return UnresolvedSelect.ofValues(
        Array.of(new UnresolvedSubquery(Subquery.Kind.SCALAR, Array.empty(), query, span)), span);
  }

  /** {@code (SELECT 1) + 1} is an expression, and {@code (SELECT 1) UNION SELECT 1} is not. */
  private static boolean isExpression(CommandCursor cursor) {
    int start = cursor.position();
    int depth = 0;
    do {
      depth += cursor.sees("(") ? 1 : cursor.sees(")") ? -1 : 0;
      cursor.rewind(cursor.position() + 1);
    } while (depth > 0 && !cursor.atEnd());
    boolean continuesQuery = cursor.sees("UNION|INTERSECT|EXCEPT|MINUS|ORDER|SORT|LIMIT|OFFSET");
    cursor.rewind(start);
    return !continuesQuery;
  }
}
