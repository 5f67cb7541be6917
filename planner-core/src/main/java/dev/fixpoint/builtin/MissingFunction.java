package dev.fixpoint.builtin;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.function.CallSite;
import dev.fixpoint.function.SqlFunction;
import io.vavr.collection.Array;
import io.vavr.control.Option;

/** A function that Spark has and Fixpoint lacks, so that a call is not taken for a misspelling. */
record MissingFunction(String name) implements SqlFunction {
  static final Array<String> NAMES =
      Array.of(
          """
          approx_top_k approx_top_k_accumulate approx_top_k_combine approx_top_k_estimate collate
          collation collations count_min_sketch counter_diff current_path from_avro from_protobuf
          from_xml hll_sketch_agg hll_sketch_estimate hll_union hll_union_agg kll_merge_agg_bigint
          kll_merge_agg_double kll_merge_agg_float kll_sketch_agg_bigint kll_sketch_agg_double
          kll_sketch_agg_float kll_sketch_get_n_bigint kll_sketch_get_n_double
          kll_sketch_get_n_float kll_sketch_get_quantile_bigint kll_sketch_get_quantile_double
          kll_sketch_get_quantile_float kll_sketch_get_rank_bigint kll_sketch_get_rank_double
          kll_sketch_get_rank_float kll_sketch_merge_bigint kll_sketch_merge_double
          kll_sketch_merge_float kll_sketch_to_string_bigint kll_sketch_to_string_double
          kll_sketch_to_string_float measure python_worker_logs schema_of_avro schema_of_xml
          sql_keywords st_asbinary st_geogfromwkb st_geomfromwkb st_setsrid st_srid theta_difference
          theta_intersection theta_intersection_agg theta_sketch_agg theta_sketch_estimate
          theta_union theta_union_agg timestamp_nanos to_avro to_protobuf to_xml
          tuple_difference_double tuple_difference_integer tuple_difference_theta_double
          tuple_difference_theta_integer tuple_intersection_agg_double
          tuple_intersection_agg_integer tuple_intersection_double tuple_intersection_integer
          tuple_intersection_theta_double tuple_intersection_theta_integer tuple_sketch_agg_double
          tuple_sketch_agg_integer tuple_sketch_estimate_double tuple_sketch_estimate_integer
          tuple_sketch_summary_double tuple_sketch_summary_integer tuple_sketch_theta_double
          tuple_sketch_theta_integer tuple_union_agg_double tuple_union_agg_integer
          tuple_union_double tuple_union_integer tuple_union_theta_double tuple_union_theta_integer
          unix_nanos
          """
              .strip()
              .split("\\s+", -1));

  static Option<SqlFunction> lookup(String name) {
    return NAMES.contains(name) ? Option.some(new MissingFunction(name)) : Option.none();
  }

  @Override
  public Array<String> signatures() {
    return Array.empty();
  }

  @Override
  public Expression bind(CallSite call) {
    throw SqlException.unsupported("the function `" + name + "`");
  }
}
