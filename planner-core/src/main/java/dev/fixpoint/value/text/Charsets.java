package dev.fixpoint.value.text;

import dev.fixpoint.diagnostic.SqlException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Strict conversions between strings and bytes. */
public final class Charsets {
  private static final List<String> SUPPORTED =
      List.of("ISO-8859-1", "US-ASCII", "UTF-8", "UTF-16", "UTF-16BE", "UTF-16LE", "UTF-32");

  private Charsets() {}

  public static byte[] encode(String text, String charset) {
    try {
      ByteBuffer encoded = named(charset).newEncoder().encode(CharBuffer.wrap(text));
      TextLimits.checkLength(encoded.remaining());
      byte[] bytes = new byte[encoded.remaining()];
      encoded.get(bytes);
      return bytes;
    } catch (CharacterCodingException e) {
      throw malformed("the string cannot be written in " + charset);
    }
  }

  public static String decode(byte[] bytes, String charset) {
    String text = decodeOrNull(bytes, named(charset));
    if (text == null) {
      throw malformed("the bytes are not " + charset);
    }
    return text;
  }

  public static @Nullable String utf8OrNull(byte[] bytes) {
    return decodeOrNull(bytes, StandardCharsets.UTF_8);
  }

  private static @Nullable String decodeOrNull(byte[] bytes, Charset charset) {
    try {
      return charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      return null;
    }
  }

  private static Charset named(String name) {
    if (!SUPPORTED.contains(name.toUpperCase(Locale.ROOT))) {
      throw new SqlException(
          "INVALID_PARAMETER_VALUE.CHARSET",
          "the character set '" + name + "' is none of " + String.join(", ", SUPPORTED));
    }
    return Charset.forName(name);
  }

  private static SqlException malformed(String message) {
    return new SqlException("MALFORMED_CHARACTER_CODING", message);
  }
}
