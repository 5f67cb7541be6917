package dev.fixpoint.interop.sql.writer;

import dev.fixpoint.catalog.ReadOptions;
import dev.fixpoint.catalog.Table;
import dev.fixpoint.catalog.TableColumn;
import dev.fixpoint.catalog.TimeTravel;
import dev.fixpoint.expr.Column;
import dev.fixpoint.expr.ColumnSet;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.GeneratorCall;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.interop.jdbc.StoredType;
import dev.fixpoint.interop.sql.spelling.Constructs;
import dev.fixpoint.interop.sql.spelling.Feature;
import dev.fixpoint.interop.sql.syntax.Compound;
import dev.fixpoint.interop.sql.syntax.Ending;
import dev.fixpoint.interop.sql.syntax.From;
import dev.fixpoint.interop.sql.syntax.FromSource;
import dev.fixpoint.interop.sql.syntax.Name;
import dev.fixpoint.interop.sql.syntax.Precedence;
import dev.fixpoint.interop.sql.syntax.Sql;
import dev.fixpoint.interop.sql.syntax.SqlQuery;
import dev.fixpoint.interop.sql.syntax.Text;
import dev.fixpoint.interop.sql.syntax.ValuesList;
import dev.fixpoint.plan.Generate;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.plan.Relation;
import dev.fixpoint.plan.SetOperation;
import dev.fixpoint.plan.Union;
import dev.fixpoint.plan.Values;
import dev.fixpoint.plan.support.NeededColumns;
import dev.fixpoint.tree.Trait;
import dev.fixpoint.type.CharType;
import dev.fixpoint.type.TypeKind;
import io.vavr.collection.Array;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The nodes that become an item of FROM: tables, VALUES, generators and set operations. */
final class SourceWriter {
  private final QueryWriter writer;

  SourceWriter(QueryWriter writer) {
    this.writer = writer;
  }

  Block source(LogicalPlan plan, Demand demand, @Nullable Block outer) {
    if (plan instanceof Generate generate) {
      return generate(generate, demand, outer);
    }
    Block block = writer.emptyBlock(outer);
    if (plan instanceof Relation relation) {
      readTable(relation, demand, block);
    } else if (plan instanceof Values values) {
      readValues(values, demand, block);
    } else if (plan instanceof Union union) {
      readUnion(union, demand, block);
    } else if (plan instanceof SetOperation set) {
      writer.requireGroupable(set.output());
      List<SqlQuery> operands = set.children().map(child -> writer.query(child, outer)).asJava();
      String operator = set.type() + (set.isAll() ? " ALL" : "");
      block.read(new Compound(operator, operands, Ending.NONE), set.output());
    } else {
      throw writer.dialect.refusal("the plan node " + plan.kind());
    }
    return block;
  }

  private String readClauses(ReadOptions read) {
    if (read.isEmpty()) {
      return "";
    }
    if (!writer.dialect.has(Feature.READ_OPTIONS)) {
      throw writer.dialect.refusal(read.toString());
    }
    return read.timeTravel().map(this::clauseOf).getOrElse("")
        + SparkWriteClauses.options(" WITH", read.options(), writer.dialect);
  }

  private String clauseOf(TimeTravel travel) {
    if (travel instanceof TimeTravel.Timestamp timestamp) {
      return " TIMESTAMP AS OF TIMESTAMP '" + timestamp.instant() + "'";
    }
    String id = ((TimeTravel.Version) travel).id();
    return " VERSION AS OF "
        + (id.matches("[0-9]{1,18}") ? id : writer.dialect.literal(Literal.of(id)));
  }

  private void readTable(Relation relation, Demand demand, Block block) {
    Table table = relation.table();
    Array<String> parts = writer.dialect.tableNames().apply(table);
    FromSource source =
        FromSource.table(
            parts.map(writer.dialect::quote).mkString(".") + readClauses(table.readOptions()),
            parts.last());
    block.read(source);
    for (int position : positionsOf(relation, demand)) {
      TableColumn stored = table.columns().get(position);
      Column column = relation.output().get(position);
      Sql value = source.column(writer.name(stored.name()));
      if (stored.handle().exists(handle -> handle instanceof StoredType type && type.needsCast())) {
        value =
            writer.speller.spell(
                Constructs.STORED, Array.of(column), List.of(value), column.type());
      }
      if (stored.type() instanceof CharType type && !type.isVarying()) {
        Literal length = Literal.of(type.length());
        Sql padded =
            writer.speller.spell(
                Constructs.PADDED,
                Array.of(column, length),
                List.of(value, writer.speller.literal(length)),
                column.type());
        writer.bareColumns.notePadding(padded, value, type.length());
        value = padded;
      }
      block.bind(column, value);
    }
  }

  private void readUnion(Union union, Demand demand, Block block) {
    Array<Integer> positions = positionsOf(union, demand);
    List<SqlQuery> operands = new ArrayList<>();
    for (LogicalPlan child : union.children()) {
      Array<Column> columns = positions.map(child.output()::get);
      operands.add(
          writer.write(child, Demand.of(ColumnSet.of(columns)), block.outer()).select(columns));
    }
    block.read(
        new Compound(Compound.UNION_ALL, operands, Ending.NONE),
        positions.map(union.output()::get));
  }

  private void readValues(Values values, Demand demand, Block block) {
    Array<Integer> positions = positionsOf(values, demand);
    Array<Column> columns = positions.map(values.output()::get);
    if (values.rowCount() == 0) {
      columns.forEach(
          column ->
              block.bind(column, writer.expressions.value(Literal.nullOf(column.type()), block)));
      block.clauses().filter(List.of(Sql.atom("FALSE")));
      return;
    }
    List<List<Sql>> rows = new ArrayList<>();
    for (int row = 0; row < values.rowCount(); row++) {
      rows.add(
          positions
              .map(values.row(row)::get)
              .map(cell -> writer.expressions.value(cell, block))
              .asJava());
    }
    // Spark takes only constants in VALUES, and spreads a lone struct over several columns.
    boolean isList =
        !values.expressionsContain(Trait.LAMBDA_VARIABLE)
            && rows.stream().flatMap(List::stream).allMatch(Sql::isConstant)
            && !(columns.size() == 1 && columns.head().type().is(TypeKind.STRUCT));
    if (rows.size() == 1) {
      columns.forEachWithIndex((column, i) -> block.bind(column, rows.get(0).get(i)));
    } else if (isList) {
      rows.replaceAll(row -> row.isEmpty() ? List.of(Block.FILLER) : row);
      List<Name> names = namesOf(columns);
      FromSource source = FromSource.withColumnList(ValuesList.of(rows), names);
      block.read(source);
      bind(block, columns, source, names);
    } else {
      List<SqlQuery> selects =
          rows.stream().map(row -> new SelectClauses().toQuery(row, Ending.NONE)).toList();
      block.read(new Compound(Compound.UNION_ALL, selects, Ending.NONE), columns);
    }
  }

  private Block generate(Generate generate, Demand demand, @Nullable Block outer) {
    GeneratorCall call = generate.generator();
    Demand below =
        Demand.of(NeededColumns.of(generate.child(), generate, demand.columns()))
            .ordered(demand.isOrdered());
    Block block = writer.write(generate.child(), below, outer);
    block.backTo(Block.Stage.ROWS);
    BlockMerging.prepare(block, call.arguments(), demand.columns(), BlockMerging.SUBQUERIES);
    boolean asView = writer.dialect.has(Feature.LATERAL_VIEW) && !call.isBuiltin("range");
    boolean isAlone =
        block.clauses().from == null
            && !call.isOuter()
            && (!asView || call.arguments().forAll(Expression::isFoldable));
    if (block.clauses().isVolatile
        || (block.clauses().hasLateralView && !asView)
        || (block.clauses().from == null && !isAlone)) {
      block.nest();
    }
    Sql rows = generated(call, block);
    List<Name> names = namesOf(generate.generated());
    From from = block.clauses().from;
    FromSource source =
        asView && from != null
            ? FromSource.lateralView(rows, names)
            : FromSource.withColumnList(rows, names);
    if (from == null) {
      block.read(source);
    } else if (asView) {
      from.join(
          call.isOuter() ? "LATERAL VIEW OUTER" : "LATERAL VIEW", new From(source), List.of());
      block.clauses().hasLateralView = true;
    } else if (call.isOuter()) {
      from.join("LEFT JOIN LATERAL", new From(source), List.of(Sql.atom("TRUE")));
    } else {
      from.join(
          rows.isConstant() ? "CROSS JOIN" : "CROSS JOIN LATERAL", new From(source), List.of());
    }
    block.clauses().isVolatile |= !call.isDeterministic();
    bind(block, generate.generated(), source, names);
    return block;
  }

  private Sql generated(GeneratorCall call, Block block) {
    Array<Array<Expression>> listed =
        writer.dialect.has(Feature.LATERAL_VIEW) ? Array.empty() : ListedRows.of(call);
    if (listed.isEmpty()) {
      return writer.speller.spellWritten(
          call,
          call.id(),
          () -> call.arguments().map(each -> writer.expressions.value(each, block)).asJava());
    }
    if (!call.isDeterministic() && block.clauses().from != null) {
      throw writer.dialect.refusal(
          "`" + call.id().name() + "`",
          "the engine would draw its random values once for all rows");
    }
    List<Sql> rows =
        listed
            .map(
                row ->
                    Sql.call("", row.map(cell -> writer.expressions.value(cell, block)).asJava()))
            .asJava();
    return Sql.of(Precedence.ATOM, new Text("(VALUES "), Sql.list(rows), new Text(")"));
  }

  private List<Name> namesOf(Array<Column> columns) {
    return Block.columnNames(writer.dialect, columns.map(Column::name).asJava());
  }

  private static void bind(
      Block block, Array<Column> columns, FromSource source, List<Name> names) {
    columns.forEachWithIndex((column, i) -> block.bind(column, source.column(names.get(i))));
  }

  private static Array<Integer> positionsOf(LogicalPlan plan, Demand demand) {
    return Array.range(0, plan.output().size())
        .filter(position -> demand.columns().contains(plan.output().get(position)));
  }
}
