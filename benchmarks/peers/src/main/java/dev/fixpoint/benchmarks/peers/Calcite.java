package dev.fixpoint.benchmarks.peers;

import dev.fixpoint.benchmarks.speed.Engine;
import java.util.List;
import java.util.Properties;
import org.apache.calcite.avatica.util.Casing;
import org.apache.calcite.avatica.util.Quoting;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.config.CalciteConnectionConfigImpl;
import org.apache.calcite.config.CalciteConnectionProperty;
import org.apache.calcite.jdbc.JavaTypeFactoryImpl;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.RelFactories;
import org.apache.calcite.rel.rules.CoreRules;
import org.apache.calcite.rel.rules.PruneEmptyRules;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlOperatorTable;
import org.apache.calcite.sql.fun.SqlLibrary;
import org.apache.calcite.sql.fun.SqlLibraryOperatorTableFactory;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.sql.validate.SqlConformanceEnum;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.apache.calcite.sql2rel.RelDecorrelator;
import org.apache.calcite.sql2rel.RelFieldTrimmer;
import org.apache.calcite.sql2rel.SqlToRelConverter;
import org.apache.calcite.sql2rel.StandardConvertletTable;
import org.apache.calcite.tools.RelBuilder;

/**
 * Calcite's parser, validator and converter, then rules that do what Fixpoint's do: unnest
 * subqueries, fold constants, push and infer filters, simplify joins and prune columns.
 */
public final class Calcite implements Engine {
  private static final SqlParser.Config PARSER =
      SqlParser.config()
          .withQuoting(Quoting.BACK_TICK)
          .withUnquotedCasing(Casing.UNCHANGED)
          .withCaseSensitive(false)
          .withConformance(SqlConformanceEnum.BABEL);

  private static final SqlValidator.Config VALIDATOR =
      SqlValidator.Config.DEFAULT
          .withConformance(SqlConformanceEnum.BABEL)
          .withIdentifierExpansion(true);

  private static final SqlOperatorTable OPERATORS =
      SqlLibraryOperatorTableFactory.INSTANCE.getOperatorTable(
          SqlLibrary.STANDARD, SqlLibrary.SPARK);

  private static final HepProgram SUBQUERIES =
      HepProgram.builder()
          .addRuleCollection(
              List.of(
                  CoreRules.FILTER_SUB_QUERY_TO_CORRELATE,
                  CoreRules.PROJECT_SUB_QUERY_TO_CORRELATE,
                  CoreRules.JOIN_SUB_QUERY_TO_CORRELATE))
          .build();

  private static final HepProgram OPERATOR_RULES =
      HepProgram.builder()
          .addRuleCollection(
              List.of(
                  CoreRules.FILTER_REDUCE_EXPRESSIONS,
                  CoreRules.PROJECT_REDUCE_EXPRESSIONS,
                  CoreRules.JOIN_REDUCE_EXPRESSIONS))
          .addRuleCollection(
              List.of(
                  CoreRules.FILTER_INTO_JOIN,
                  CoreRules.JOIN_CONDITION_PUSH,
                  CoreRules.FILTER_PROJECT_TRANSPOSE,
                  CoreRules.FILTER_AGGREGATE_TRANSPOSE,
                  CoreRules.FILTER_SET_OP_TRANSPOSE,
                  CoreRules.FILTER_MERGE,
                  CoreRules.PROJECT_MERGE,
                  CoreRules.PROJECT_REMOVE,
                  CoreRules.UNION_MERGE,
                  PruneEmptyRules.FILTER_INSTANCE,
                  PruneEmptyRules.PROJECT_INSTANCE,
                  PruneEmptyRules.UNION_INSTANCE))
          .addRuleInstance(CoreRules.JOIN_PUSH_TRANSITIVE_PREDICATES)
          .build();

  @Override
  public String name() {
    return "Calcite";
  }

  @Override
  public Instance open(String schema) {
    RelDataTypeFactory types = new JavaTypeFactoryImpl();
    CalciteConnectionConfig connection =
        new CalciteConnectionConfigImpl(new Properties())
            .set(CalciteConnectionProperty.CASE_SENSITIVE, "false");
    CalciteCatalogReader catalog =
        new CalciteCatalogReader(CalciteTables.of(schema), List.of(), types, connection);
    return sql -> optimize(convert(sql, catalog, types));
  }

  private static RelNode convert(String sql, CalciteCatalogReader catalog, RelDataTypeFactory types)
      throws SqlParseException {
    SqlValidator validator = SqlValidatorUtil.newValidator(OPERATORS, catalog, types, VALIDATOR);
    RelOptCluster cluster = RelOptCluster.create(planner(SUBQUERIES), new RexBuilder(types));
    SqlToRelConverter converter =
        new SqlToRelConverter(
            null,
            validator,
            catalog,
            cluster,
            StandardConvertletTable.INSTANCE,
            SqlToRelConverter.config().withExpand(false));
    return converter.convertQuery(SqlParser.create(sql, PARSER).parseQuery(), true, true).project();
  }

  private static RelNode optimize(RelNode converted) {
    RelBuilder builder = RelFactories.LOGICAL_BUILDER.create(converted.getCluster(), null);
    RelNode unnested = RelDecorrelator.decorrelateQuery(apply(SUBQUERIES, converted), builder);
    return new RelFieldTrimmer(null, builder).trim(apply(OPERATOR_RULES, unnested));
  }

  private static RelNode apply(HepProgram program, RelNode plan) {
    HepPlanner planner = planner(program);
    planner.setRoot(plan);
    return planner.findBestExp();
  }

  private static HepPlanner planner(HepProgram program) {
    HepPlanner planner = new HepPlanner(program);
    planner.setExecutor(RexUtil.EXECUTOR);
    return planner;
  }
}
