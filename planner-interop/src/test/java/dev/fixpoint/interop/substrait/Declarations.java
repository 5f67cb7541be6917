package dev.fixpoint.interop.substrait;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.Message;
import io.substrait.extension.DefaultExtensionCatalog;
import io.substrait.extension.SimpleExtension;
import io.substrait.proto.AggregateFunction;
import io.substrait.proto.Expression;
import io.substrait.proto.FunctionArgument;
import io.substrait.proto.FunctionOption;
import io.substrait.proto.Plan;
import io.substrait.proto.SimpleExtensionDeclaration;
import io.substrait.proto.SimpleExtensionURN;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Checks each call in a plan against the standard extensions' own files. */
final class Declarations {
  private static final SimpleExtension.ExtensionCollection STANDARD =
      DefaultExtensionCatalog.DEFAULT_COLLECTION;

  private final Map<Integer, SimpleExtension.FunctionAnchor> anchors = new HashMap<>();

  private Declarations(Plan plan) {
    Map<Integer, String> urns = new HashMap<>();
    for (SimpleExtensionURN urn : plan.getExtensionUrnsList()) {
      urns.put(urn.getExtensionUrnAnchor(), urn.getUrn());
    }
    for (SimpleExtensionDeclaration declaration : plan.getExtensionsList()) {
      SimpleExtensionDeclaration.ExtensionFunction function = declaration.getExtensionFunction();
      anchors.put(
          function.getFunctionAnchor(),
          SimpleExtension.FunctionAnchor.of(
              urns.get(function.getExtensionUrnReference()), function.getName()));
    }
  }

  static void check(Plan plan) {
    new Declarations(plan).visit(plan);
  }

  private void visit(Object part) {
    if (part instanceof Expression.ScalarFunction call) {
      check(
          STANDARD.getScalarFunction(anchors.get(call.getFunctionReference())),
          call.getArgumentsList(),
          call.getOptionsList());
    } else if (part instanceof AggregateFunction call) {
      check(
          STANDARD.getAggregateFunction(anchors.get(call.getFunctionReference())),
          call.getArgumentsList(),
          call.getOptionsList());
    } else if (part instanceof Expression.WindowFunction call) {
      check(
          STANDARD.getWindowFunction(anchors.get(call.getFunctionReference())),
          call.getArgumentsList(),
          call.getOptionsList());
    }
    if (part instanceof Message message) {
      message.getAllFields().values().forEach(this::visit);
    } else if (part instanceof List<?> repeated) {
      repeated.forEach(this::visit);
    }
  }

  private static void check(
      SimpleExtension.Function function,
      List<FunctionArgument> arguments,
      List<FunctionOption> options) {
    if (function.variadic().isEmpty()) {
      assertThat(arguments).as(function.key()).hasSameSizeAs(function.args());
    }
    for (int i = 0; i < function.args().size(); i++) {
      if (function.args().get(i) instanceof SimpleExtension.EnumArgument keyword) {
        assertThat(keyword.options()).as(function.key()).contains(arguments.get(i).getEnum());
      }
    }
    for (FunctionOption option : options) {
      assertThat(function.options()).as(function.key()).containsKey(option.getName());
      assertThat(function.options().get(option.getName()).getValues())
          .as(function.key())
          .containsAll(option.getPreferenceList());
    }
  }
}
