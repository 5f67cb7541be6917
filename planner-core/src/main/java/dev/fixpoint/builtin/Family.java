package dev.fixpoint.builtin;

import dev.fixpoint.function.SqlFunction;
import io.vavr.collection.Array;

/** The families of built-in functions, the most used first, since they load in this order. */
enum Family {
  PREDICATE,
  ARITHMETIC,
  AGGREGATE,
  CONDITIONAL,
  LIKE,
  SUBSTRING,
  FIELD,
  CONCAT,
  STRING,
  DATE,
  TIMESTAMP,
  WINDOW,
  STATISTICAL_AGGREGATE,
  CONSTRUCTOR,
  GENERATOR,
  MATH,
  CONVERSION,
  REGEX,
  CLOCK,
  DATETIME_FORMAT,
  DATETIME_CONSTRUCTOR,
  LOGICAL_AGGREGATE,
  COLLECTING_AGGREGATE,
  DISTRIBUTION_AGGREGATE,
  ARRAY,
  ARRAY_ELEMENT,
  ARRAY_SET,
  SEQUENCE,
  MAP,
  HIGHER_ORDER,
  TIME,
  ENCODING,
  TEXT,
  BITWISE,
  HASH,
  RANDOM,
  MISC,
  JSON,
  CSV,
  VECTOR;

  Array<SqlFunction> functions() {
    return switch (this) {
      case PREDICATE -> PredicateFunctions.functions();
      case ARITHMETIC -> ArithmeticFunctions.functions();
      case AGGREGATE -> AggregateFunctions.functions();
      case CONDITIONAL -> ConditionalFunctions.functions();
      case LIKE -> LikeFunctions.functions();
      case SUBSTRING -> SubstringFunctions.functions();
      case FIELD -> FieldFunctions.functions();
      case CONCAT -> ConcatFunctions.functions();
      case STRING -> StringFunctions.functions();
      case DATE -> DateFunctions.functions();
      case TIMESTAMP -> TimestampFunctions.functions();
      case REGEX -> RegexFunctions.functions();
      case CLOCK -> ClockFunctions.functions();
      case DATETIME_FORMAT -> DateTimeFormatFunctions.functions();
      case DATETIME_CONSTRUCTOR -> DateTimeConstructors.functions();
      case WINDOW -> WindowFunctions.functions();
      case STATISTICAL_AGGREGATE -> StatisticalAggregates.functions();
      case CONSTRUCTOR -> ConstructorFunctions.functions();
      case GENERATOR -> GeneratorFunctions.functions();
      case LOGICAL_AGGREGATE -> LogicalAggregates.functions();
      case COLLECTING_AGGREGATE -> CollectingAggregates.functions();
      case DISTRIBUTION_AGGREGATE -> DistributionAggregates.functions();
      case ARRAY -> ArrayFunctions.functions();
      case ARRAY_ELEMENT -> ArrayElementFunctions.functions();
      case ARRAY_SET -> ArraySetFunctions.functions();
      case SEQUENCE -> SequenceFunction.functions();
      case MAP -> MapFunctions.functions();
      case HIGHER_ORDER -> HigherOrderFunctions.functions();
      case TIME -> TimeFunctions.functions();
      case ENCODING -> EncodingFunctions.functions();
      case TEXT -> TextFunctions.functions();
      case MATH -> MathFunctions.functions();
      case CONVERSION -> ConversionFunctions.functions();
      case BITWISE -> BitwiseFunctions.functions();
      case HASH -> HashFunctions.functions();
      case RANDOM -> RandomFunctions.functions();
      case MISC -> MiscFunctions.functions();
      case JSON -> JsonFunctions.functions();
      case CSV -> CsvFunctions.functions();
      case VECTOR -> VectorFunctions.functions();
    };
  }
}
