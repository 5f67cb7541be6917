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
  ROUNDING,
  CONVERSION,
  REGEX,
  CLOCK,
  DATETIME_FORMAT,
  DATETIME_CONSTRUCTOR,
  LOGICAL_AGGREGATE,
  BITMAP_AGGREGATE,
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
      case ROUNDING -> RoundingFunctions.functions();
      case BITMAP_AGGREGATE -> BitmapAggregates.functions();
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
