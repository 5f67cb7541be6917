package dev.fixpoint.sql.session;

import dev.fixpoint.analysis.Analysis;
import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.analyzer.Analyzer;
import dev.fixpoint.analyzer.expression.FunctionBodies;
import dev.fixpoint.cast.Casts;
import dev.fixpoint.catalog.StoredFunction;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableName;
import dev.fixpoint.catalog.View;
import dev.fixpoint.diagnostic.Span;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.name.NameIndex;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.With;
import dev.fixpoint.sql.command.FunctionCommand;
import dev.fixpoint.sql.command.IfExists;
import dev.fixpoint.sql.command.Visibility;
import dev.fixpoint.sql.command.WrittenExpression;
import dev.fixpoint.sql.parser.ParsedStatement.Name;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.StructField;
import dev.fixpoint.type.StructType;
import dev.fixpoint.unresolved.UnresolvedAlias;
import dev.fixpoint.unresolved.UnresolvedAttribute;
import dev.fixpoint.unresolved.UnresolvedSelect;
import dev.fixpoint.unresolved.UnresolvedStar;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.HashSet;
import java.util.Set;

/** Carries out CREATE FUNCTION and DROP FUNCTION. */
final class FunctionDefinitions {
  private final SessionCatalog catalog;
  private final Analyzer analyzer;
  private final Set<StoredFunction> declared = new HashSet<>();

  FunctionDefinitions(SessionCatalog catalog, Analyzer analyzer) {
    this.catalog = catalog;
    this.analyzer = analyzer;
  }

  void execute(FunctionCommand command, QueryContext context) {
    if (command instanceof FunctionCommand.CreateInSql create) {
      create(create, context);
    } else if (command instanceof FunctionCommand.CreateExternal create) {
      TableName name = catalog.placeOf(create.name(), create.visibility());
      if (mayCreate(name, create.name(), create.ifExists())) {
        catalog.putFunction(StoredFunction.external(name));
      }
    } else {
      drop((FunctionCommand.Drop) command);
    }
  }

  /** Makes an external function that comes from the cluster, and that a script may create again. */
  void declare(Name written) {
    Array<String> parts = written.parts();
    if (parts.size() > 2) {
      catalog.directory().declare(parts.head());
    }
    StoredFunction function =
        StoredFunction.external(
            switch (parts.size()) {
              case 1 -> TableName.temporary(parts.last());
              case 2 ->
                  new TableName(
                      TableName.DEFAULT_CATALOG, NameIndex.fold(parts.head()), parts.last());
              default -> catalog.placeOf(written, Visibility.STORED);
            });
    catalog.putFunction(function);
    declared.add(function);
  }

  private boolean mayCreate(TableName name, Name written, IfExists ifExists) {
    if (catalog.findFunction(name).forAll(declared::contains) || ifExists == IfExists.REPLACE) {
      return true;
    }
    if (ifExists == IfExists.IGNORE) {
      return false;
    }
    throw new SqlException(
        "ROUTINE_ALREADY_EXISTS", "there is a function `" + name + "` already", written.span());
  }

  private void create(FunctionCommand.CreateInSql create, QueryContext context) {
    TableName name = catalog.placeOf(create.name(), create.visibility());
    if (!mayCreate(name, create.name(), create.ifExists())) {
      return;
    }
    checkInputs(name, create.inputs(), context);

    StructType parameters =
        new StructType(
            create.inputs().map(input -> new StructField(input.name().last(), input.type())));
    Analysis body = analyzer.analyzeBody(create.body(), name.name(), parameters, context);
    Array<StoredFunction.Input> inputs =
        create
            .inputs()
            .map(
                input ->
                    new StoredFunction.Input(
                        input.name().last(),
                        input.type(),
                        input.defaultValue().map(WrittenExpression::sql)));
    String sql = create.text().text();
    StoredFunction function =
        create.givesRows()
            ? StoredFunction.table(name, inputs, rowType(name, create, body), sql)
            : StoredFunction.scalar(name, inputs, valueType(create, body), sql);
    checkUses(name, body, create.name().span());
    if (!create.mayReadTables() && !(body.tables().isEmpty() && body.views().isEmpty())) {
      throw new SqlException(
          "INVALID_SQL_FUNCTION_DATA_ACCESS",
          "a function that reads a table or a view needs READS SQL DATA",
          create.name().span());
    }
    catalog.putFunction(
        function
            .withDefaults(context.catalog(), context.schema())
            .withSettings(context.settings().get()));
  }

  private void checkInputs(
      TableName function, Array<FunctionCommand.Input> inputs, QueryContext context) {
    requireDistinct(inputs.map(input -> input.name().last()), "DUPLICATE_ROUTINE_PARAMETER_NAMES");
    for (FunctionCommand.Input input : inputs.dropUntil(each -> each.defaultValue().isDefined())) {
      Span span = input.name().span();
      if (input.defaultValue().isEmpty()) {
        throw new SqlException(
            "USER_DEFINED_FUNCTIONS.NOT_A_VALID_DEFAULT_PARAMETER_POSITION",
            "a parameter without a default cannot follow one that has a default",
            span);
      }
      Expression written = input.defaultValue().get().parsed();
      if (written.contains(Trait.SUBQUERY)) {
        throw new SqlException(
            "USER_DEFINED_FUNCTIONS.NOT_A_VALID_DEFAULT_EXPRESSION",
            "a default cannot hold a subquery",
            span);
      }
      Analysis value =
          analyzer.analyze(UnresolvedSelect.ofValues(Array.of(written), span), context);
      requireCast(value.columns().head().type(), input.type());
      checkUses(function, value, span);
    }
  }

  private static DataType valueType(FunctionCommand.CreateInSql create, Analysis body) {
    LogicalPlan plan = body.plan();
    while (plan instanceof With sharedView) {
      plan = sharedView.body();
    }
    DataType given = FunctionBodies.valueOf(plan).type();
    create.returns().forEach(declared -> requireCast(given, declared));
    return create.returns().getOrElse(given);
  }

  private StructType rowType(TableName name, FunctionCommand.CreateInSql create, Analysis body) {
    Array<StructField> given =
        body.columns().map(column -> new StructField(column.name(), column.type()));
    StructType row = (StructType) create.returns().getOrElse(() -> new StructType(given));
    if (create.returns().isEmpty()
        && create.body() instanceof UnresolvedSelect select
        && !select.items().forAll(FunctionDefinitions::hasName)) {
      throw new SqlException(
          "USER_DEFINED_FUNCTIONS.SQL_TABLE_UDF_MISSING_COLUMN_NAMES",
          "give each column of the query an alias, or list the columns after RETURNS TABLE",
          create.text());
    }
    requireDistinct(row.fields().map(StructField::name), "DUPLICATE_ROUTINE_RETURNS_COLUMNS");
    FunctionBodies.requireWidth(name, row.fields().size(), given.size());
    for (int i = 0; i < given.size(); i++) {
      requireCast(given.get(i).type(), row.fields().get(i).type());
    }
    return row;
  }

  private static boolean hasName(Expression item) {
    return item instanceof UnresolvedAlias
        || item instanceof UnresolvedAttribute
        || item instanceof UnresolvedStar;
  }

  private static void checkUses(TableName function, Analysis analysis, Span where) {
    if (!analysis.parameters().isEmpty()) {
      throw SqlException.unsupported("a parameter marker in a function").orAt(where);
    }
    Array<TableName> called =
        analysis.functions().reject(StoredFunction::isExternal).map(StoredFunction::name);
    if (called.exists(name -> name.toString().equalsIgnoreCase(function.toString()))) {
      throw new SqlException(
          "CYCLIC_FUNCTION_REFERENCE", "the function `" + function + "` would call itself", where);
    }
    Option<TableName> temporary =
        called
            .appendAll(analysis.views().map(View::name))
            .appendAll(analysis.tables().map(Table::name))
            .appendAll(analysis.variables().map(TableName::temporary))
            .find(Entries::isTemporary);
    if (temporary.isDefined() && !Entries.isTemporary(function)) {
      throw new SqlException(
          "INVALID_TEMP_OBJ_REFERENCE",
          "a function that is not temporary cannot use `" + temporary.get() + "`, which is",
          where);
    }
  }

  private static void requireCast(DataType from, DataType to) {
    if (!Casts.canCast(from, to)) {
      throw new SqlException("DATATYPE_MISMATCH", "cannot cast " + from + " to " + to);
    }
  }

  private void requireDistinct(Array<String> names, String errorClass) {
    Set<String> seen = new HashSet<>();
    for (String name : names) {
      if (!seen.add(catalog.keyOf(name))) {
        throw new SqlException(errorClass, "`" + name + "` is declared twice");
      }
    }
  }

  private void drop(FunctionCommand.Drop drop) {
    Name written = drop.name();
    TableName name =
        catalog.placeOf(written, drop.isTemporary() ? Visibility.TEMPORARY : Visibility.STORED);
    if (exists(name)) {
      catalog.removeFunction(name);
    } else if (written.parts().size() == 1
        && catalog.settings().functions().lookup(written.last()).isDefined()) {
      throw new SqlException(
          "FORBIDDEN_OPERATION",
          "`" + written + "` is built in, and cannot be dropped",
          written.span());
    } else if (written.parts().size() == 1 && exists(TableName.temporary(written.last()))) {
      throw new SqlException(
          "EXPECT_PERSISTENT_FUNCTION_NOT_TEMP",
          "`" + written + "` is temporary; use DROP TEMPORARY FUNCTION",
          written.span());
    } else if (!drop.ifExists()) {
      throw new SqlException(
          "ROUTINE_NOT_FOUND", "there is no function `" + written + "`", written.span());
    }
  }

  private boolean exists(TableName name) {
    return catalog.findFunction(name).isDefined();
  }
}
