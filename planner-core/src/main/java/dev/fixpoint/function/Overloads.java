package dev.fixpoint.function;

import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.TypePattern;
import io.vavr.collection.Array;
import io.vavr.control.Option;

/**
 * The overloads of one function, each a signature with a body. A call gets the one that needs the
 * fewest casts, widening ones counting least; of equals, the one that was declared first.
 */
final class Overloads<T> {
  private static final long IMPOSSIBLE = Long.MAX_VALUE;
  private static final long WIDENING = 1;
  private static final long OTHER_CAST = 1L << 32;

  /** The chosen body, and the call with its arguments in place, completed by defaults, and cast. */
  record Match<T>(CallSite call, T body) {}

  private final Array<Signature> signatures;
  private final Array<T> bodies;

  private Overloads(Array<Signature> signatures, Array<T> bodies) {
    this.signatures = signatures;
    this.bodies = bodies;
  }

  static <T> Overloads<T> none() {
    return new Overloads<>(Array.empty(), Array.empty());
  }

  Overloads<T> with(Signature signature, T body) {
    return new Overloads<>(signatures.append(signature), bodies.append(body));
  }

  /** Each signature, after a function's name. */
  Array<String> describe(String name) {
    return signatures.map(signature -> name + signature);
  }

  /** Chooses for a call, or fails with a message that lists the signatures. */
  Match<T> select(CallSite written) {
    CallSite call = written.namedArguments().isEmpty() ? written : arrange(written);
    int best = -1;
    long lowest = IMPOSSIBLE;
    for (int i = 0; i < signatures.size() && lowest > 0; i++) {
      long cost = cost(signatures.get(i), call);
      if (cost < lowest) {
        best = i;
        lowest = cost;
      }
    }
    if (best < 0) {
      throw noMatch(call);
    }
    Signature signature = signatures.get(best);
    CallSite complete = call.withArguments(signature.withDefaults(call.arguments()));
    return new Match<>(
        lowest == 0 && complete.size() == call.size() ? call : coerce(complete, signature),
        bodies.get(best));
  }

  /** Arranges by the first signature whose names fit; the fault reported is that of the last. */
  private CallSite arrange(CallSite call) {
    SqlException failure =
        new SqlException(
            "NAMED_PARAMETERS_NOT_SUPPORTED", "`" + call.name() + "` takes no named arguments");
    for (Signature signature : signatures.filter(Signature::hasNames)) {
      try {
        return signature.arrange(call);
      } catch (SqlException e) {
        failure = e;
      }
    }
    throw failure;
  }

  private static long cost(Signature signature, CallSite call) {
    if (!signature.acceptsCount(call.size())) {
      return IMPOSSIBLE;
    }
    long total = 0;
    for (int i = 0; i < call.size(); i++) {
      TypePattern parameter = signature.parameter(i);
      if (call.isLambda(i)) {
        if (parameter != Signature.LAMBDA) {
          return IMPOSSIBLE;
        }
      } else if (!parameter.matches(call.type(i))) {
        Option<DataType> target = call.coercion().implicitType(call.type(i), parameter);
        if (target.isEmpty()) {
          return IMPOSSIBLE;
        }
        total +=
            call.coercion().special().widens(call.type(i), target.get()) ? WIDENING : OTHER_CAST;
      }
    }
    return total;
  }

  private static CallSite coerce(CallSite call, Signature signature) {
    return call.withArguments(
        Array.tabulate(
            call.size(),
            i -> call.isLambda(i) ? call.argument(i) : call.coerced(i, signature.parameter(i))));
  }

  private SqlException noMatch(CallSite call) {
    String expected = "expected " + describe(call.name()).mkString(" or ");
    Array<Signature> ofArity = signatures.filter(signature -> signature.acceptsCount(call.size()));
    if (ofArity.isEmpty() && call.size() == 0 && signatures.forAll(Signature::hasNames)) {
      return new SqlException(
          "REQUIRED_PARAMETER_NOT_FOUND", "cannot call " + call + ": " + expected);
    }
    if (ofArity.isEmpty()) {
      return new SqlException("WRONG_NUM_ARGS", "cannot call " + call + ": " + expected);
    }
    for (int i = 0; i < call.size(); i++) {
      if (call.isLambda(i) && ofArity.head().parameter(i) != Signature.LAMBDA) {
        return new SqlException(
            "INVALID_LAMBDA_FUNCTION_CALL", "cannot call " + call + ": " + expected);
      }
    }
    return call.mismatch(expected);
  }
}
