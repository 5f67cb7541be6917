package dev.fixpoint.interop.substrait.message;

import io.substrait.proto.FunctionArgument;
import io.substrait.proto.FunctionOption;
import io.vavr.collection.Array;

/**
 * A function that an extension declares, with the choices that a call of it makes.
 *
 * @param name with a colon, the whole signature; without, the arguments' types complete it
 * @param keywords the enumeration arguments, which come before the values
 */
public record Declared(
    String urn, String name, Array<String> keywords, Array<FunctionOption> options, Nulls nulls) {
  /** When the declaration lets the result be NULL. */
  public enum Nulls {
    IF_AN_ARGUMENT_CAN,
    ALWAYS,
    NEVER
  }

  public static Declared in(String urn, String name) {
    return new Declared(urn, name, Array.empty(), Array.empty(), Nulls.IF_AN_ARGUMENT_CAN);
  }

  public Declared withKeywords(String... chosen) {
    return new Declared(urn, name, Array.of(chosen), options, nulls);
  }

  public Declared with(String option, String choice) {
    FunctionOption chosen =
        FunctionOption.newBuilder().setName(option).addPreference(choice).build();
    return new Declared(urn, name, keywords, options.append(chosen), nulls);
  }

  public Declared failingOnOverflow() {
    return with("overflow", "ERROR");
  }

  public Declared nullable() {
    return new Declared(urn, name, keywords, options, Nulls.ALWAYS);
  }

  public Declared neverNull() {
    return new Declared(urn, name, keywords, options, Nulls.NEVER);
  }

  String signatureFor(Array<Value> values) {
    return name.contains(":")
        ? name
        : keywords
            .map(keyword -> "req")
            .appendAll(values.map(value -> TypeMessages.abbreviationOf(value.type())))
            .mkString(name + ":", "_", "");
  }

  Array<FunctionArgument> argumentsFor(Array<Value> values) {
    return keywords
        .map(keyword -> FunctionArgument.newBuilder().setEnum(keyword).build())
        .appendAll(
            values.map(value -> FunctionArgument.newBuilder().setValue(value.message()).build()));
  }

  boolean isNullableFor(Array<Value> values) {
    return nulls == Nulls.ALWAYS
        || (nulls == Nulls.IF_AN_ARGUMENT_CAN && values.exists(Value::nullable));
  }
}
