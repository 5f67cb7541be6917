package dev.fixpoint.sql.parser;

import dev.fixpoint.expr.Expression;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.sql.grammar.SqlGrammar;
import dev.fixpoint.sql.grammar.SqlGrammar.CollatedTypeContext;
import dev.fixpoint.sql.grammar.SqlGrammar.ColumnSettingContext;
import dev.fixpoint.sql.grammar.SqlGrammar.CreateContext;
import dev.fixpoint.sql.grammar.SqlGrammar.CreateTableContext;
import dev.fixpoint.sql.grammar.SqlGrammar.CreateViewContext;
import dev.fixpoint.sql.grammar.SqlGrammar.DropContext;
import dev.fixpoint.sql.grammar.SqlGrammar.ExpressionContext;
import dev.fixpoint.sql.grammar.SqlGrammar.IfNotExistsContext;
import dev.fixpoint.sql.grammar.SqlGrammar.InsertTargetContext;
import dev.fixpoint.sql.grammar.SqlGrammar.PartitionFieldContext;
import dev.fixpoint.sql.grammar.SqlGrammar.PropertyContext;
import dev.fixpoint.sql.grammar.SqlGrammar.QualifiedNameContext;
import dev.fixpoint.sql.grammar.SqlGrammar.QueryPrimaryContext;
import dev.fixpoint.sql.grammar.SqlGrammar.StatementContext;
import dev.fixpoint.sql.grammar.SqlGrammar.TableClauseContext;
import dev.fixpoint.sql.grammar.SqlGrammar.TableElementContext;
import dev.fixpoint.sql.grammar.SqlGrammar.ViewColumnContext;
import dev.fixpoint.sql.grammar.SqlGrammar.WithContext;
import dev.fixpoint.unresolved.UnresolvedLiteral;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Builds statements. */
final class StatementBuilder {
  private static final Set<String> EXPLAIN_DETAILS =
      Set.of("EXTENDED", "FORMATTED", "COST", "CODEGEN", "LOGICAL");

  private final AstBuilder ast;

  StatementBuilder(AstBuilder ast) {
    this.ast = ast;
  }

  ParsedStatement statement(StatementContext context) {
    if (context.body != null
        && !context.body.first.inserts.isEmpty()
        && context.body.steps.isEmpty()) {
      return multiInsert(context.body.first, context.ctes);
    }
    if (context.body != null) {
      return new ParsedStatement.Select(
          ast.queries().with(context.ctes, ast.queries().body(context.body), context.body.stop));
    }
    if (context.insertion != null) {
      LogicalPlan source =
          ast.queries()
              .with(
                  context.ctes,
                  ast.queries().query(context.insertion.source),
                  context.insertion.stop);
      return new ParsedStatement.Insert(Array.of(insertion(context.insertion.target, source)));
    }
    if (context.explained != null) {
      return new ParsedStatement.Explain(
          ast.queries().query(context.explained), isExtended(context.detail));
    }
    if (context.creation != null) {
      return create(context.creation);
    }
    return context.removal != null
        ? drop(context.removal)
        : new ParsedStatement.Use(name(context.used));
  }

  private static boolean isExtended(@Nullable Token detail) {
    if (detail == null || detail.getText().equalsIgnoreCase("EXTENDED")) {
      return detail != null;
    }
    String word = detail.getText().toUpperCase(Locale.ROOT);
    throw EXPLAIN_DETAILS.contains(word) || Keywords.isKeyword(((Lexeme) detail).spelling())
        ? Syntax.unsupported("EXPLAIN " + word, Syntax.span(detail))
        : Syntax.error(
            "expected EXTENDED or a query, but found `" + detail.getText() + "`",
            Syntax.span(detail));
  }

  private ParsedStatement multiInsert(QueryPrimaryContext context, @Nullable WithContext ctes) {
    LogicalPlan from = ast.relations().from(context.from);
    return new ParsedStatement.Insert(
        Syntax.map(
            context.inserts,
            branch -> {
              LogicalPlan block =
                  ast.selects().block(branch.select, from, branch.clauses, Syntax.span(branch));
              return insertion(branch.target, ast.queries().with(ctes, block, branch.stop));
            }));
  }

  private static ParsedStatement.Insertion insertion(
      InsertTargetContext context, LogicalPlan source) {
    return new ParsedStatement.Insertion(
        name(context.table),
        context.manner.getType() == SqlGrammar.OVERWRITE,
        Syntax.map(
            context.partitions,
            each ->
                new ParsedStatement.PartitionValue(
                    name(each.name), Syntax.optional(each.constant))),
        context.columns == null
            ? Array.empty()
            : Syntax.map(context.columns.content.parts, StatementBuilder::name),
        context.byName != null,
        source);
  }

  private ParsedStatement create(CreateContext context) {
    if (context.view != null) {
      return context.view.source != null ? view(context) : storageView(context);
    }
    if (context.table != null) {
      return table(context.table, ifExists(context, context.table.lenient), visibility(context));
    }
    if (context.temporary != null || context.replace != null) {
      throw Syntax.error(
          "a database cannot be temporary or replaced", Syntax.span(context.database.start));
    }
    return new ParsedStatement.CreateDatabase(
        name(context.database.name), ifExists(context, context.database.lenient));
  }

  private static ParsedStatement.Visibility visibility(CreateContext context) {
    if (context.temporary == null) {
      return ParsedStatement.Visibility.STORED;
    }
    return context.global != null
        ? ParsedStatement.Visibility.GLOBAL_TEMPORARY
        : ParsedStatement.Visibility.TEMPORARY;
  }

  private static ParsedStatement.IfExists ifExists(
      CreateContext context, @Nullable IfNotExistsContext lenient) {
    if (lenient == null) {
      return context.replace != null
          ? ParsedStatement.IfExists.REPLACE
          : ParsedStatement.IfExists.FAIL;
    }
    if (context.replace != null) {
      throw Syntax.invalid("OR REPLACE and IF NOT EXISTS exclude each other", Syntax.span(lenient));
    }
    return ParsedStatement.IfExists.IGNORE;
  }

  private ParsedStatement view(CreateContext context) {
    CreateViewContext view = context.view;
    TypeBuilder.requireBinaryCollation(view.collation);
    for (ViewColumnContext column : view.columns) {
      if (column.type != null) {
        throw Syntax.error(
            "a view's columns take their types from its query", Syntax.span(column.type));
      }
    }
    return new ParsedStatement.CreateView(
        name(view.name),
        ifExists(context, view.lenient),
        visibility(context),
        Syntax.map(view.columns, column -> column.name.getText()),
        ast.queries().query(view.source),
        Syntax.span(view.source));
  }

  /** {@code CREATE TEMPORARY VIEW v (a INT) USING csv} is a temporary table in all but name. */
  private ParsedStatement storageView(CreateContext context) {
    CreateViewContext view = context.view;
    if (context.temporary == null
        || view.columns.isEmpty()
        || view.columns.stream().anyMatch(column -> column.type == null)) {
      throw Syntax.unsupported(
          "USING for a view that is not temporary or lacks typed columns", Syntax.span(view.name));
    }
    return new ParsedStatement.CreateTable(
        name(view.name),
        ifExists(context, view.lenient),
        visibility(context),
        Syntax.map(view.columns, column -> column(column.name, column.type, column.settings)),
        Array.empty(),
        Array.empty(),
        Map.of(),
        Option.none(),
        Option.none());
  }

  private ParsedStatement table(
      CreateTableContext context,
      ParsedStatement.IfExists ifExists,
      ParsedStatement.Visibility visibility) {
    List<ParsedStatement.ColumnDefinition> columns = new ArrayList<>();
    List<ParsedStatement.Name> partitionColumns = new ArrayList<>();
    for (TableElementContext element : context.elements) {
      if (element.column != null) {
        columns.add(column(element.column.name, element.column.type, element.column.settings));
      }
    }
    for (TableClauseContext clause : context.clauses) {
      TypeBuilder.requireBinaryCollation(clause.collation);
      for (PartitionFieldContext field : clause.partitions) {
        if (field.type != null) {
          columns.add(column(field.name.stop, field.type, field.settings));
        }
        if (field.transform == null) {
          partitionColumns.add(name(field.name));
        }
      }
    }
    ast.checkColumns(columns.size(), context.name.start);
    if (context.source != null && (!columns.isEmpty() || context.model != null)) {
      throw Syntax.invalid(
          "a table that is made from a query takes its columns from that query",
          Syntax.span(context.name));
    }
    return new ParsedStatement.CreateTable(
        name(context.name),
        ifExists,
        visibility,
        Array.ofAll(columns),
        Array.ofAll(context.elements).flatMap(StatementBuilder::keyIn),
        Array.ofAll(partitionColumns),
        properties(context.clauses),
        context.model == null ? Option.none() : Option.some(name(context.model)),
        context.source == null ? Option.none() : Option.some(ast.queries().query(context.source)));
  }

  private static Option<ParsedStatement.Key> keyIn(TableElementContext element) {
    if (element.column == null) {
      return element.key == null || element.waiver != null
          ? Option.none()
          : Option.some(
              key(Syntax.map(element.columns.content.parts, StatementBuilder::name), element.key));
    }
    Array<ColumnSettingContext> settings = Array.ofAll(element.column.settings);
    return settings
        .find(setting -> setting.key != null && settings.forAll(other -> other.waiver == null))
        .map(setting -> key(Array.of(name(element.column.name)), setting.key));
  }

  private static ParsedStatement.Key key(Array<ParsedStatement.Name> columns, Token kind) {
    return new ParsedStatement.Key(columns, kind.getType() == SqlGrammar.PRIMARY);
  }

  private ParsedStatement.ColumnDefinition column(
      Token name, CollatedTypeContext type, List<ColumnSettingContext> settings) {
    boolean notNull = false;
    Option<Expression> defaultValue = Option.none();
    for (ColumnSettingContext setting : settings) {
      notNull |= setting.notNull != null;
      defaultValue = Syntax.optional(setting.defaultValue).orElse(defaultValue);
    }
    return new ParsedStatement.ColumnDefinition(
        name.getText(), ast.types().declared(type), notNull, defaultValue, Syntax.span(name));
  }

  private static Map<String, String> properties(List<TableClauseContext> clauses) {
    Map<String, String> properties = new LinkedHashMap<>();
    for (TableClauseContext clause : clauses) {
      if (clause.provider != null) {
        properties.put("provider", String.join(".", Syntax.names(clause.provider)));
      }
      if (clause.entries != null) {
        clause.entries.entries.forEach(
            entry -> properties.put(keyOf(entry), valueOf(entry.setting)));
      }
    }
    return properties;
  }

  private static String keyOf(PropertyContext entry) {
    return entry.name == null
        ? Literals.string(entry.quotedName)
        : String.join(".", Syntax.names(entry.name));
  }

  private static String valueOf(@Nullable ExpressionContext setting) {
    if (setting == null) {
      return "";
    }
    return setting.built instanceof UnresolvedLiteral constant
            && constant.literal().value() instanceof String text
        ? text
        : Syntax.span(setting).text();
  }

  private static ParsedStatement drop(DropContext context) {
    boolean ifExists = context.lenient != null;
    return context.kind.getType() == SqlGrammar.DATABASE
        ? new ParsedStatement.DropDatabase(name(context.name), ifExists, context.cascade != null)
        : new ParsedStatement.DropEntry(
            name(context.name), context.kind.getType() == SqlGrammar.VIEW, ifExists);
  }

  private static ParsedStatement.Name name(QualifiedNameContext context) {
    return new ParsedStatement.Name(Syntax.names(context), Syntax.span(context));
  }

  private static ParsedStatement.Name name(Token token) {
    return new ParsedStatement.Name(Array.of(token.getText()), Syntax.span(token));
  }
}
