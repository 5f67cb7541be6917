package dev.fixpoint.builtin;

import dev.fixpoint.builtin.aggregate.AggregateFunctions;
import dev.fixpoint.builtin.aggregate.BitmapAggregates;
import dev.fixpoint.builtin.aggregate.CollectingAggregates;
import dev.fixpoint.builtin.aggregate.DistributionAggregates;
import dev.fixpoint.builtin.aggregate.LogicalAggregates;
import dev.fixpoint.builtin.aggregate.StatisticalAggregates;
import dev.fixpoint.builtin.aggregate.WindowFunctions;
import dev.fixpoint.builtin.collection.ArrayElementFunctions;
import dev.fixpoint.builtin.collection.ArrayFunctions;
import dev.fixpoint.builtin.collection.ArraySetFunctions;
import dev.fixpoint.builtin.collection.ConstructorFunctions;
import dev.fixpoint.builtin.collection.GeneratorFunctions;
import dev.fixpoint.builtin.collection.HigherOrderFunctions;
import dev.fixpoint.builtin.collection.MapFunctions;
import dev.fixpoint.builtin.collection.SequenceFunction;
import dev.fixpoint.builtin.conversion.ConversionFunctions;
import dev.fixpoint.builtin.conversion.CsvFunctions;
import dev.fixpoint.builtin.conversion.JsonFunctions;
import dev.fixpoint.builtin.conversion.VariantFunctions;
import dev.fixpoint.builtin.conversion.XPathFunctions;
import dev.fixpoint.builtin.logic.ConditionalFunctions;
import dev.fixpoint.builtin.logic.PredicateFunctions;
import dev.fixpoint.builtin.math.ArithmeticFunctions;
import dev.fixpoint.builtin.math.BitwiseFunctions;
import dev.fixpoint.builtin.math.MathFunctions;
import dev.fixpoint.builtin.math.RandomFunctions;
import dev.fixpoint.builtin.math.RoundingFunctions;
import dev.fixpoint.builtin.math.VectorFunctions;
import dev.fixpoint.builtin.misc.HashFunctions;
import dev.fixpoint.builtin.misc.MiscFunctions;
import dev.fixpoint.builtin.string.ConcatFunctions;
import dev.fixpoint.builtin.string.EncodingFunctions;
import dev.fixpoint.builtin.string.LikeFunctions;
import dev.fixpoint.builtin.string.RegexFunctions;
import dev.fixpoint.builtin.string.StringFunctions;
import dev.fixpoint.builtin.string.SubstringFunctions;
import dev.fixpoint.builtin.string.TextFunctions;
import dev.fixpoint.builtin.temporal.ClockFunctions;
import dev.fixpoint.builtin.temporal.DateFunctions;
import dev.fixpoint.builtin.temporal.DateTimeConstructors;
import dev.fixpoint.builtin.temporal.DateTimeFormatFunctions;
import dev.fixpoint.builtin.temporal.FieldFunctions;
import dev.fixpoint.builtin.temporal.TimeFunctions;
import dev.fixpoint.builtin.temporal.TimestampFunctions;
import dev.fixpoint.function.SqlFunction;
import io.vavr.collection.Array;
import java.util.List;

/**
 * The families of built-in functions, each with its functions' names and aliases. Declaring all of
 * them takes a cold JVM a third of a second, so a query loads only the families that it names.
 */
enum Family {
  PREDICATE("= == <=> equal_null < <= > >= != <> and or not ! isnull isnotnull in between isnan"),
  CONDITIONAL(
      "coalesce nvl ifnull zeroifnull nullif nullifzero if nvl2 when case nanvl greatest least"),
  ARITHMETIC(
      """
      + - * / % mod div pmod negative positive abs try_add try_subtract try_multiply try_divide
      try_mod
      """),
  ROUNDING("round bround ceil ceiling floor"),
  MATH(
      """
      e pi sqrt cbrt exp expm1 rint sign signum pow power hypot ln log2 log10 log1p log factorial
      width_bucket sin cos tan cot sec csc asin acos atan atan2 sinh cosh tanh asinh acosh atanh
      degrees radians bin hex unhex conv
      """),
  BITWISE(
      """
      & | ^ ~ shiftleft << shiftright >> shiftrightunsigned >>> bit_count bit_get getbit
      bitmap_bit_position bitmap_bucket_number bitmap_count
      """),
  RANDOM("rand random randn uuid randstr uniform"),
  VECTOR(
      """
      vector_inner_product vector_l2_distance vector_cosine_similarity vector_norm
      vector_normalize vector_sum vector_avg
      """),
  SUBSTRING(
      """
      length len char_length character_length octet_length bit_length substring substr left right
      substring_index split_part find_in_set locate position instr contains startswith endswith
      """),
  STRING(
      """
      upper ucase lower lcase initcap trim ltrim rtrim btrim lpad rpad repeat space replace
      translate overlay quote ascii chr char mask
      """),
  CONCAT("concat || concat_ws reverse elt"),
  LIKE("like ilike"),
  REGEX(
      """
      rlike regexp regexp_like regexp_count regexp_instr regexp_substr regexp_extract
      regexp_extract_all regexp_replace split
      """),
  ENCODING(
      """
      encode decode base64 unbase64 to_base32 from_base32 to_binary try_to_binary is_valid_utf8
      try_validate_utf8 validate_utf8 make_valid_utf8
      """),
  TEXT(
      """
      soundex levenshtein jaro_winkler_similarity sentences luhn_check format_string printf
      url_encode url_decode try_url_decode parse_url try_parse_url
      """),
  CLOCK(
      """
      current_date curdate current_timestamp now localtimestamp current_time localtime
      current_timezone
      """),
  FIELD(
      """
      extract date_part datepart year quarter month weekofyear day dayofmonth dayofweek dayofyear
      hour minute second weekday dayname monthname
      """),
  DATE(
      """
      make_date date_add dateadd date_sub add_months datediff date_diff last_day next_day trunc
      unix_date date_from_unix_date
      """),
  TIME(
      """
      make_time to_time try_to_time time_diff time_trunc time_from_seconds time_from_millis
      time_from_micros time_to_seconds time_to_millis time_to_micros
      """),
  TIMESTAMP(
      """
      date_trunc timestampadd timestampdiff timediff months_between time_bucket from_utc_timestamp
      to_utc_timestamp convert_timezone timestamp_seconds timestamp_millis timestamp_micros
      unix_seconds unix_millis unix_micros
      """),
  DATETIME_CONSTRUCTOR(
      """
      make_timestamp try_make_timestamp make_timestamp_ltz try_make_timestamp_ltz
      make_timestamp_ntz try_make_timestamp_ntz make_interval try_make_interval make_ym_interval
      make_dt_interval
      """),
  DATETIME_FORMAT(
      """
      date_format from_unixtime to_date to_timestamp to_timestamp_ltz to_timestamp_ntz try_to_date
      try_to_timestamp to_unix_timestamp unix_timestamp
      """),
  CONSTRUCTOR(
      "array struct named_struct map size cardinality array_size get element_at try_element_at"),
  ARRAY(
      """
      array_compact array_distinct array_min array_max sort_array shuffle slice flatten
      array_repeat array_join arrays_zip
      """),
  ARRAY_ELEMENT(
      "array_contains array_position array_remove array_append array_prepend array_insert"),
  ARRAY_SET("array_union array_intersect array_except arrays_overlap"),
  SEQUENCE("sequence"),
  MAP(
      """
      map_keys map_values map_entries map_contains_key map_from_arrays map_from_entries map_concat
      str_to_map
      """),
  HIGHER_ORDER(
      """
      transform filter exists forall aggregate reduce zip_with array_sort map_filter
      transform_keys transform_values map_zip_with
      """),
  GENERATOR("explode explode_outer posexplode posexplode_outer inline inline_outer stack range"),
  AGGREGATE(
      "count sum try_sum avg mean try_avg min max first first_value last last_value any_value"),
  LOGICAL_AGGREGATE("bool_and every bool_or any some bit_and bit_or bit_xor count_if"),
  BITMAP_AGGREGATE("bitmap_construct_agg bitmap_or_agg bitmap_and_agg"),
  COLLECTING_AGGREGATE(
      """
      collect_list array_agg collect_set collect_union listagg string_agg min_by max_by
      approx_count_distinct
      """),
  STATISTICAL_AGGREGATE(
      """
      var_pop var_samp variance stddev_pop stddev_samp stddev std skewness kurtosis covar_pop
      covar_samp corr regr_sxx regr_syy regr_sxy regr_slope regr_intercept regr_r2 regr_count
      regr_avgx regr_avgy
      """),
  DISTRIBUTION_AGGREGATE(
      """
      median percentile percentile_cont percentile_disc percentile_approx approx_percentile mode
      histogram_numeric
      """),
  WINDOW("row_number rank dense_rank percent_rank cume_dist ntile lead lag nth_value"),
  CONVERSION(
      """
      boolean tinyint smallint int bigint float double string binary date timestamp decimal time
      to_number try_to_number to_char to_varchar format_number
      """),
  JSON(
      """
      get_json_object json_array_length json_object_keys from_json to_json schema_of_json
      json_tuple
      """),
  VARIANT(
      """
      parse_json try_parse_json to_variant_object : variant_get try_variant_get is_variant_null
      is_valid_variant schema_of_variant schema_of_variant_agg variant_explode variant_explode_outer
      variant_delete variant_strip_nulls variant_insert try_variant_insert variant_array_append
      try_variant_array_append variant_set try_variant_set
      """),
  CSV("from_csv to_csv schema_of_csv"),
  XPATH(
      """
      xpath xpath_string xpath_boolean xpath_short xpath_int xpath_long xpath_float xpath_double
      xpath_number
      """),
  HASH("hash xxhash64 crc32 md5 sha1 sha sha2 hmac aes_encrypt aes_decrypt try_aes_decrypt"),
  MISC(
      """
      typeof raise_error assert_true current_user user session_user current_catalog current_schema
      current_database spark_partition_id input_file_name input_file_block_start
      input_file_block_length monotonically_increasing_id version reflect java_method try_reflect
      """);

  private final String names;

  Family(String names) {
    this.names = names;
  }

  List<String> names() {
    return List.of(names.strip().replace('\n', ' ').split(" ", -1));
  }

  /** A switch, since a method reference for each family would load every one of them. */
  Array<SqlFunction> functions() {
    return switch (this) {
      case PREDICATE -> PredicateFunctions.functions();
      case CONDITIONAL -> ConditionalFunctions.functions();
      case ARITHMETIC -> ArithmeticFunctions.functions();
      case ROUNDING -> RoundingFunctions.functions();
      case MATH -> MathFunctions.functions();
      case BITWISE -> BitwiseFunctions.functions();
      case RANDOM -> RandomFunctions.functions();
      case VECTOR -> VectorFunctions.functions();
      case SUBSTRING -> SubstringFunctions.functions();
      case STRING -> StringFunctions.functions();
      case CONCAT -> ConcatFunctions.functions();
      case LIKE -> LikeFunctions.functions();
      case REGEX -> RegexFunctions.functions();
      case ENCODING -> EncodingFunctions.functions();
      case TEXT -> TextFunctions.functions();
      case CLOCK -> ClockFunctions.functions();
      case FIELD -> FieldFunctions.functions();
      case DATE -> DateFunctions.functions();
      case TIME -> TimeFunctions.functions();
      case TIMESTAMP -> TimestampFunctions.functions();
      case DATETIME_CONSTRUCTOR -> DateTimeConstructors.functions();
      case DATETIME_FORMAT -> DateTimeFormatFunctions.functions();
      case CONSTRUCTOR -> ConstructorFunctions.functions();
      case ARRAY -> ArrayFunctions.functions();
      case ARRAY_ELEMENT -> ArrayElementFunctions.functions();
      case ARRAY_SET -> ArraySetFunctions.functions();
      case SEQUENCE -> SequenceFunction.functions();
      case MAP -> MapFunctions.functions();
      case HIGHER_ORDER -> HigherOrderFunctions.functions();
      case GENERATOR -> GeneratorFunctions.functions();
      case AGGREGATE -> AggregateFunctions.functions();
      case LOGICAL_AGGREGATE -> LogicalAggregates.functions();
      case BITMAP_AGGREGATE -> BitmapAggregates.functions();
      case COLLECTING_AGGREGATE -> CollectingAggregates.functions();
      case STATISTICAL_AGGREGATE -> StatisticalAggregates.functions();
      case DISTRIBUTION_AGGREGATE -> DistributionAggregates.functions();
      case WINDOW -> WindowFunctions.functions();
      case CONVERSION -> ConversionFunctions.functions();
      case JSON -> JsonFunctions.functions();
      case VARIANT -> VariantFunctions.functions();
      case XPATH -> XPathFunctions.functions();
      case CSV -> CsvFunctions.functions();
      case HASH -> HashFunctions.functions();
      case MISC -> MiscFunctions.functions();
    };
  }
}
