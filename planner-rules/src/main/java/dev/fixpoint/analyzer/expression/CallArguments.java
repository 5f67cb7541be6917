package dev.fixpoint.analyzer.expression;

import dev.fixpoint.analyzer.context.Faults;
import dev.fixpoint.expr.Expression;
import dev.fixpoint.expr.Lambda;
import dev.fixpoint.function.CallSite;
import dev.fixpoint.type.DataType;
import dev.fixpoint.type.DataTypes;
import dev.fixpoint.unresolved.NamedArgument;
import dev.fixpoint.unresolved.UnresolvedAlias;
import dev.fixpoint.unresolved.UnresolvedAttribute;
import dev.fixpoint.unresolved.UnresolvedExtractValue;
import dev.fixpoint.unresolved.UnresolvedLambda;
import dev.fixpoint.unresolved.UnresolvedLiteral;
import dev.fixpoint.unresolved.UnresolvedStar;
import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The arguments of one call, resolved as far as they can be before the function is known. */
final class CallArguments extends BindingContext {
  private static final Set<String> TAKING_A_PREDICATE =
      Set.of("exists", "filter", "forall", "map_filter");

  private final ExpressionResolver resolver;
  private final List<Expression> positional;

  /** For each positional argument, what names it: the expression as written, or a star's item. */
  private final List<Object> origins;

  private final List<CallSite.NamedArgument> named = new ArrayList<>(0);
  private boolean failed;
  private String function = "";

  CallArguments(Array<Expression> written, ExpressionResolver resolver) {
    super(resolver.state(), resolver.scope());
    this.resolver = resolver;
    this.positional = new ArrayList<>(written.size());
    this.origins = new ArrayList<>(written.size());
    for (int i = 0; i < written.size(); i++) {
      add(written.get(i));
    }
  }

  /** Whether some argument, or the body of a lambda that was asked for, has a fault. */
  boolean hasFailed() {
    return failed;
  }

  Array<Expression> positional() {
    return Array.ofAll(positional);
  }

  CallSite callOf(String name) {
    function = name;
    CallSite call = CallSite.of(name, positional(), this);
    return named.isEmpty() ? call : call.withNamedArguments(Array.ofAll(named));
  }

  private void add(Expression written) {
    if (written instanceof NamedArgument argument) {
      named.add(
          new CallSite.NamedArgument(argument.name(), noted(resolver.operand(argument.value()))));
    } else if (!named.isEmpty()) {
      noted(
          resolver.fail(
              "UNEXPECTED_POSITIONAL_ARGUMENT",
              "an argument without a name cannot follow one with a name",
              written));
    } else if (written instanceof UnresolvedStar star) {
      failed |= resolver.scope().row().isIncomplete();
      for (StarExpansion.Item item : resolver.expand(star)) {
        positional.add(noted(item.value()));
        origins.add(item);
      }
      resolver.state().requireModestWidth(positional.size());
    } else {
      positional.add(
          written instanceof UnresolvedLambda ? written : noted(resolver.operand(written)));
      origins.add(written);
    }
  }

  private Expression asResult(Expression body, Array<DataType> parameterTypes) {
    if (parameterTypes.size() == 2 && (function.equals("aggregate") || function.equals("reduce"))) {
      return UnknownValues.as(body, parameterTypes.head());
    }
    return TAKING_A_PREDICATE.contains(function) ? UnknownValues.as(body, DataTypes.BOOLEAN) : body;
  }

  private Expression noted(Expression resolved) {
    failed |= Faults.hasFailed(resolved);
    return resolved;
  }

  @Override
  public int lambdaArity(Expression unresolved) {
    return ((UnresolvedLambda) unresolved).parameters().size();
  }

  @Override
  public Lambda resolveLambda(Expression unresolved, Array<DataType> parameterTypes) {
    return resolver
        .names()
        .lambda(
            (UnresolvedLambda) unresolved,
            parameterTypes,
            body -> asResult(noted(resolver.operand(body)), parameterTypes));
  }

  @Override
  public Option<String> argumentName(int index) {
    Object origin = origins.get(index);
    if (origin instanceof StarExpansion.Item item) {
      return Option.some(item.name());
    } else if (origin instanceof UnresolvedAlias alias) {
      return Option.some(alias.name());
    } else if (origin instanceof UnresolvedAttribute name) {
      return Option.some(name.nameParts().last());
    }
    return origin instanceof UnresolvedExtractValue access
            && access.key() instanceof UnresolvedLiteral key
            && key.literal().value() instanceof String field
        ? Option.some(field)
        : Option.none();
  }
}
