package dev.fixpoint.value.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.regex.Pattern;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

class TextPropertiesTest {
  @Provide
  Arbitrary<String> texts() {
    return wordsOf("a", "b", "\n", "😀");
  }

  @Provide
  Arbitrary<String> likePatterns() {
    return wordsOf("a", "😀", "%", "_");
  }

  private static Arbitrary<String> wordsOf(String... characters) {
    return Arbitraries.of(characters).list().ofMaxSize(6).map(word -> String.join("", word));
  }

  @Property(seed = "1")
  void likeAgreesWithItsRegularExpression(
      @ForAll("texts") String text, @ForAll("likePatterns") String pattern) {
    Pattern regex = Pattern.compile(pattern.replace("_", ".").replace("%", ".*"), Pattern.DOTALL);

    assertThat(new LikePattern(pattern, '\\').matches(text))
        .isEqualTo(regex.matcher(text).matches());
  }

  @Property(seed = "1", tries = 300)
  void splitAgreesWithTheJdk(
      @ForAll("texts") String text, @ForAll @IntRange(min = 1, max = 4) int limit) {
    for (String regex : List.of("a", "a+", "b|\n", "(?=a)", "^")) {
      assertThat(new Regex(regex).split(text, limit)).containsExactly(text.split(regex, limit));
    }
  }

  @Property(seed = "1", tries = 300)
  void leftAndSubstringPartATextBetweenCodePoints(
      @ForAll("texts") String text, @ForAll @IntRange(max = 8) int count) {
    String left = Substrings.left(text, count);

    assertThat(left + Substrings.substring(text, count + 1L, Integer.MAX_VALUE)).isEqualTo(text);
    assertThat(Substrings.length(left)).isEqualTo(Math.min(count, Substrings.length(text)));
  }

  @Property(seed = "1", tries = 300)
  void editDistanceIsAMetric(
      @ForAll("texts") String a, @ForAll("texts") String b, @ForAll("texts") String c) {
    assertThat(distance(a, b))
        .isEqualTo(distance(b, a))
        .isLessThanOrEqualTo(distance(a, c) + distance(c, b));
    assertThat(distance(a, b) == 0).isEqualTo(a.equals(b));
  }

  private static int distance(String left, String right) {
    return Similarity.editDistance(left, right, Integer.MAX_VALUE);
  }

  @Property(seed = "1", tries = 300)
  void decodingUndoesEncoding(@ForAll byte[] bytes) {
    assertThat(BaseEncodings.fromBase32(BaseEncodings.toBase32(bytes))).isEqualTo(bytes);
    assertThat(BaseEncodings.fromStrictBase64(BaseEncodings.toBase64(bytes))).isEqualTo(bytes);
  }
}
