package dev.fixpoint.sql.command.syntax;

import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.sql.command.Inquiry;
import dev.fixpoint.sql.command.Inquiry.Aspect;
import dev.fixpoint.sql.command.Inquiry.Listed;
import dev.fixpoint.sql.command.PartitionSpec;
import dev.fixpoint.sql.parser.CommandCursor;
import dev.fixpoint.sql.parser.ParsedStatement;
import dev.fixpoint.sql.parser.ParsedStatement.Name;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.List;
import java.util.Map;

/** Reads SHOW and DESCRIBE. */
final class InquiryReader {
  private static final List<Map.Entry<String, Listed>> LISTS =
      List.of(
          Map.entry("CATALOGS", Listed.CATALOGS),
          Map.entry("DATABASES|SCHEMAS|NAMESPACES", Listed.DATABASES),
          Map.entry("TABLES", Listed.TABLES),
          Map.entry("TABLE EXTENDED", Listed.TABLES_EXTENDED),
          Map.entry("VIEWS", Listed.VIEWS),
          Map.entry("FUNCTIONS", Listed.FUNCTIONS),
          Map.entry("ALL FUNCTIONS", Listed.FUNCTIONS),
          Map.entry("USER FUNCTIONS", Listed.USER_FUNCTIONS),
          Map.entry("SYSTEM FUNCTIONS", Listed.SYSTEM_FUNCTIONS));

  private InquiryReader() {}

  static ParsedStatement show(CommandCursor cursor) {
    cursor.expect("SHOW");
    for (Map.Entry<String, Listed> list : LISTS) {
      if (cursor.accept(list.getKey())) {
        return listing(cursor, list.getValue());
      }
    }
    if (cursor.accept("CURRENT " + NamespaceReader.DATABASE)) {
      return new Inquiry.CurrentNamespace();
    } else if (cursor.accept("PARTITIONS")) {
      return new Inquiry.Partitions(cursor.name(), CommandClauses.optionalPartition(cursor));
    } else if (cursor.accept("TBLPROPERTIES")) {
      Name table = cursor.name();
      Option<String> key =
          Option.when(cursor.accept("("), () -> CommandClauses.propertyKey(cursor));
      cursor.require(key.isEmpty() || cursor.accept(")"));
      return new Inquiry.Properties(table, key);
    } else if (cursor.accept("CREATE TABLE|VIEW")) {
      Name table = cursor.name();
      cursor.accept("AS SERDE");
      return new Inquiry.OfTable(table, Aspect.CREATE_STATEMENT, Option.none());
    }
    cursor.expect("COLUMNS FROM|IN");
    Name table = cursor.name();
    Option<Name> namespace = namespace(cursor);
    boolean isQualified = namespace.isEmpty() || table.parts().size() > 1;
    return new Inquiry.OfTable(
        isQualified ? table : new Name(namespace.get().parts().append(table.last()), table.span()),
        Aspect.COLUMNS,
        Option.none());
  }

  private static Option<Name> namespace(CommandCursor cursor) {
    return Option.when(cursor.accept("FROM|IN"), cursor::name);
  }

  private static Inquiry listing(CommandCursor cursor, Listed listed) {
    Option<Name> namespace = namespace(cursor);
    Option<String> pattern =
        Option.when(
            cursor.accept("LIKE") || !cursor.atEnd(),
            () -> CommandClauses.nameOrString(cursor).last());
    Option<PartitionSpec> partition =
        listed == Listed.TABLES_EXTENDED ? CommandClauses.optionalPartition(cursor) : Option.none();
    if (partition.isDefined()) {
      Array<String> parts =
          namespace.map(Name::parts).getOrElse(Array.empty()).append(pattern.getOrElse(""));
      return new Inquiry.OfTable(
          new Name(parts, partition.get().span()), Aspect.EXTENDED_DESCRIPTION, partition);
    }
    return new Inquiry.Listing(listed, namespace, pattern);
  }

  static ParsedStatement describe(CommandCursor cursor) {
    cursor.expect("DESC|DESCRIBE");
    if (CommandClauses.acceptBeforeName(cursor, NamespaceReader.DATABASE)) {
      boolean extended = CommandClauses.acceptBeforeName(cursor, "EXTENDED");
      return new Inquiry.OfNamespace(cursor.name(), extended);
    }
    int start = cursor.position();
    if (cursor.accept("FUNCTION") && !cursor.atEnd() && !cursor.sees(".")) {
      return function(cursor);
    }
    cursor.rewind(start);
    if ((cursor.accept("QUERY") || !cursor.sees("TABLE")) && cursor.seesQuery()) {
      return new Inquiry.OfQuery(cursor.query());
    }
    cursor.rewind(start);
    return table(cursor);
  }

  private static Inquiry function(CommandCursor cursor) {
    cursor.accept("EXTENDED");
    if (cursor.seesName() || cursor.seesString()) {
      return new Inquiry.OfFunction(CommandClauses.nameOrString(cursor));
    }
    Span operator = cursor.rest();
    return new Inquiry.OfFunction(new Name(Array.of(operator.text()), operator));
  }

  private static Inquiry table(CommandCursor cursor) {
    CommandClauses.acceptBeforeName(cursor, "TABLE");
    boolean extended = CommandClauses.acceptBeforeName(cursor, "EXTENDED|FORMATTED");
    Name table = cursor.name();
    Option<PartitionSpec> partition = CommandClauses.optionalPartition(cursor);
    CommandClauses.refuse(cursor, "AS JSON");
    return cursor.atEnd()
        ? new Inquiry.OfTable(
            table, extended ? Aspect.EXTENDED_DESCRIPTION : Aspect.DESCRIPTION, partition)
        : new Inquiry.OfColumn(table, cursor.name());
  }
}
