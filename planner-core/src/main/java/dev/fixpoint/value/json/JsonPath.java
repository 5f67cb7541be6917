package dev.fixpoint.value.json;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The paths of {@code get_json_object}: {@code $.a['b c'][0][*]}. */
public final class JsonPath {
  private static final Pattern STEP =
      Pattern.compile("\\s*(?:\\.\\s*([^.\\[]+)|\\['([^']+)'\\]|\\[(\\d{1,9})\\]|\\[\\*\\])");

  private sealed interface Step {}

  private record Name(String name) implements Step {}

  private record Index(int index) implements Step {}

  private record Wildcard() implements Step {}

  /** Where a match goes. */
  private enum Place {
    /** It is the whole result. */
    TOP,
    /** Into an array. */
    NESTED,
    /** Into an array, element by element if it is an array itself. */
    FLATTENED
  }

  private final List<Step> steps;

  private JsonPath(List<Step> steps) {
    this.steps = steps;
  }

  /** Null if the text is not a path. */
  public static @Nullable JsonPath parse(String text) {
    if (!text.startsWith("$")) {
      return null;
    }
    List<Step> steps = new ArrayList<>();
    Matcher step = STEP.matcher(text);
    for (int position = 1; position < text.length(); position = step.end()) {
      if (!step.region(position, text.length()).lookingAt()) {
        return null;
      }
      String name = step.group(1) != null ? step.group(1) : step.group(2);
      steps.add(
          name != null
              ? new Name(name)
              : step.group(3) != null
                  ? new Index(Integer.parseInt(step.group(3)))
                  : new Wildcard());
    }
    return new JsonPath(steps);
  }

  /** What the path selects, or null. A string has quotes only if a wildcard led to it. */
  public @Nullable String select(Json document) {
    List<Json> found = new ArrayList<>();
    if (!collect(document, 0, Place.TOP, found)) {
      return null;
    }
    return steps.contains(new Wildcard()) ? found.get(0).compact() : found.get(0).unquoted();
  }

  private boolean collect(Json json, int next, Place place, List<Json> found) {
    if (next == steps.size()) {
      return (place == Place.FLATTENED && json instanceof Json.Elements array)
          ? collectEach(array, next, place, found) > 0
          : found.add(json);
    }
    if (steps.get(next) instanceof Name name) {
      return json instanceof Json.Members object
          && collectMember(object, name.name(), next + 1, place, found);
    }
    if (!(json instanceof Json.Elements array)) {
      return false;
    }
    if (steps.get(next) instanceof Index index) {
      return index.index() < array.values().size()
          && collect(
              array.values().get(index.index()),
              next + 1,
              isWildcard(next + 1) ? Place.NESTED : place,
              found);
    }
    return collectAll(array, next, place, found);
  }

  private boolean collectMember(
      Json.Members object, String name, int next, Place place, List<Json> found) {
    for (Json.Member member : object.members()) {
      if (member.name().equals(name)
          && member.value() != Json.Word.NULL
          && collect(member.value(), next, place, found)) {
        return true;
      }
    }
    return false;
  }

  /** Two wildcards in a row flatten. A single match of an outermost wildcard is not wrapped. */
  private boolean collectAll(Json.Elements array, int wildcard, Place place, List<Json> found) {
    List<Json> matches = new ArrayList<>();
    boolean flattens = isWildcard(wildcard + 1);
    int count =
        collectEach(
            array,
            wildcard + (flattens ? 2 : 1),
            flattens || place == Place.FLATTENED ? Place.FLATTENED : Place.NESTED,
            matches);
    if (flattens || place == Place.NESTED || count > 1) {
      found.add(new Json.Elements(matches));
    } else if (count == 1) {
      found.addAll(matches);
    }
    return count > 0;
  }

  private int collectEach(Json.Elements array, int next, Place place, List<Json> found) {
    int count = 0;
    for (Json element : array.values()) {
      count += collect(element, next, place, found) ? 1 : 0;
    }
    return count;
  }

  private boolean isWildcard(int position) {
    return position < steps.size() && steps.get(position) instanceof Wildcard;
  }
}
