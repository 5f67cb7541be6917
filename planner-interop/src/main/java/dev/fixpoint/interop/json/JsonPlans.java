package dev.fixpoint.interop.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.fixpoint.analysis.QueryContext;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.plan.LogicalPlan;
import dev.fixpoint.rule.PlanInvariants;
import dev.fixpoint.sql.Planner;
import dev.fixpoint.tree.support.DeepStack;
import io.vavr.collection.Array;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Writes resolved plans as JSON, and reads them back against a planner's catalogs, functions and
 * types. It is immutable, and safe to share between threads.
 *
 * <pre>LogicalPlan same = JsonPlans.of(there).read(JsonPlans.of(here).write(plan));</pre>
 *
 * <p>Reading asks no access control: the plan holds the policies of the user for whom it was made.
 * Take plans only from a process that may read all their tables.
 */
public final class JsonPlans {
  private static final String FORMAT = "fixpoint-plan";
  private static final int VERSION = 1;

  /** Each level of a plan is an object in an array. */
  private static final int MOST_JSON_LEVELS = 2 * DeepStack.MOST_LEVELS;

  private static final ObjectMapper JSON =
      new ObjectMapper(
              JsonFactory.builder()
                  .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                  .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
                  .streamReadConstraints(
                      StreamReadConstraints.builder()
                          .maxNestingDepth(MOST_JSON_LEVELS)
                          .maxStringLength(Integer.MAX_VALUE)
                          .build())
                  .streamWriteConstraints(
                      StreamWriteConstraints.builder().maxNestingDepth(MOST_JSON_LEVELS).build())
                  .build())
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  private final Planner planner;
  private final Array<StoredForm<?>> forms;
  private final Map<Class<?>, StoredForm<?>> byClass;
  private final Map<String, StoredForm<?>> byKind;

  private JsonPlans(Planner planner, Array<StoredForm<?>> forms) {
    this.planner = planner;
    this.forms = forms;
    this.byClass = new HashMap<>();
    this.byKind = new HashMap<>();
    for (StoredForm<?> form : forms) {
      if (byClass.put(form.type(), form) != null || byKind.put(form.kind(), form) != null) {
        throw new IllegalArgumentException(
            "the kind " + form.kind() + " or its " + form.type() + " is registered already");
      }
    }
  }

  /** Knows all built-in nodes and expressions. */
  public static JsonPlans of(Planner planner) {
    return new JsonPlans(
        planner, NodeForms.all().appendAll(WriteForms.all()).appendAll(ExpressionForms.all()));
  }

  /**
   * Registers an engine's class of plan node, expression or {@code ScanSource}. The children of a
   * plan node are written for it; all else that it holds is up to the writer.
   *
   * @param kind its name in the JSON; a prefix such as {@code lake.} keeps it apart from later
   *     built-in kinds
   * @throws IllegalArgumentException if the kind or the class is registered already
   */
  public <T> JsonPlans withKind(
      String kind,
      Class<T> type,
      BiConsumer<T, ObjectEncoder> writer,
      Function<ObjectDecoder, T> reader) {
    return new JsonPlans(planner, forms.append(new StoredForm<>(kind, type, writer, reader)));
  }

  /**
   * One line of ASCII, the same for the same plan.
   *
   * @throws SqlException UNSUPPORTED_FEATURE for an object whose class is not registered
   */
  public String write(LogicalPlan plan) {
    if (!plan.isResolved()) {
      throw new IllegalArgumentException("the plan must be analyzed before it is written as JSON");
    }
    return DeepStack.call(
        () -> {
          ObjectEncoder out =
              new ObjectEncoder(byClass)
                  .text("format", FORMAT)
                  .number("version", VERSION)
                  .node("plan", plan);
          try {
            return JSON.writeValueAsString(out.fields());
          } catch (JsonProcessingException e) {
            throw SqlException.limitExceeded("the plan is too deep for JSON");
          }
        });
  }

  public LogicalPlan read(String json) {
    return read(json, QueryContext.DEFAULT);
  }

  /**
   * Reads a plan within the context's deadline. The catalogs see the context as their caller.
   *
   * @throws SqlException INVALID_STORED_PLAN for text that is no valid plan of this version,
   *     STALE_PLAN if a table or function is missing or has changed, and LIMIT_EXCEEDED
   */
  public LogicalPlan read(String json, QueryContext context) {
    ObjectDecoder in =
        new ObjectDecoder(parse(json), new PlanReading(planner, byKind, context), null, "");
    if (!in.text("format").equals(FORMAT)) {
      throw in.invalid("the format is not " + FORMAT);
    }
    if (in.number("version") != VERSION) {
      throw in.invalid(
          "it has version " + in.number("version") + ", and this release reads version " + VERSION);
    }
    return in.decode(root -> checked(root.plan("plan"), root));
  }

  private static LogicalPlan checked(LogicalPlan plan, ObjectDecoder in) {
    Array<String> violations = PlanInvariants.violations(plan);
    if (!violations.isEmpty()) {
      throw in.invalid(violations.head());
    }
    return plan;
  }

  private @Nullable Object parse(String json) {
    int most = planner.limits().statementLength();
    if (json.length() > most) {
      throw SqlException.limitExceeded("the stored plan is longer than " + most + " characters");
    }
    try {
      return JSON.readValue(json.startsWith("\uFEFF") ? json.substring(1) : json, Object.class);
    } catch (StreamConstraintsException e) {
      throw SqlException.limitExceeded(
          "the stored plan is too deep, or has too long a name or number");
    } catch (JsonProcessingException e) {
      String place =
          e.getLocation() == null ? "" : " at character " + e.getLocation().getCharOffset();
      throw new SqlException(
          ObjectDecoder.INVALID,
          "the stored plan is not JSON" + place + ": " + e.getOriginalMessage(),
          e);
    }
  }
}
