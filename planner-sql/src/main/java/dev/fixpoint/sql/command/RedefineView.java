package dev.fixpoint.sql.command;

import dev.fixpoint.catalog.TableName;
import dev.fixpoint.catalog.View;
import dev.fixpoint.sql.parser.ParsedStatement;
import dev.fixpoint.sql.parser.ParsedStatement.Name;
import io.vavr.collection.Array;

/** ALTER VIEW … AS. Only a session knows which view the name means, and what that keeps. */
public record RedefineView(CreateViewCommand definition) implements ParsedStatement {
  /** The statement that replaces a view, which keeps its place, its properties and its mode. */
  public CreateViewCommand replacing(View old) {
    TableName name = old.name();
    Visibility visibility = Visibility.STORED;
    if (name.catalog().isEmpty()) {
      visibility = name.schema().isEmpty() ? Visibility.TEMPORARY : Visibility.GLOBAL_TEMPORARY;
    }
    return new CreateViewCommand(
        new Name(
            visibility == Visibility.STORED ? name.parts() : Array.of(name.name()),
            definition.name().span()),
        IfExists.REPLACE,
        visibility,
        Array.empty(),
        old.schemaMode(),
        old.properties(),
        definition.source(),
        definition.text());
  }
}
