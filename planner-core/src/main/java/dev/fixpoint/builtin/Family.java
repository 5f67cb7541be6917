package dev.fixpoint.builtin;

import dev.fixpoint.function.SqlFunction;
import io.vavr.collection.Array;

/** The families of built-in functions, the most used first, since they load in this order. */
enum Family {
  PREDICATE,
  ARITHMETIC,
  CONDITIONAL,
  LIKE,
  SUBSTRING,
  FIELD,
  CONCAT,
  STRING,
  DATE,
  TIMESTAMP,
  MATH,
  CONVERSION,
  REGEX,
  CLOCK,
  DATETIME_FORMAT,
  DATETIME_CONSTRUCTOR,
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
