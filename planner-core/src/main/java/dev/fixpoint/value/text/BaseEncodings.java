package dev.fixpoint.value.text;

import dev.fixpoint.diagnostic.SqlException;
import java.io.ByteArrayOutputStream;
import java.util.Base64;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Bases 64, 32 and 16. Their lenient decoders skip what is not in the alphabet. */
public final class BaseEncodings {
  private static final String BASE32 = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";
  private static final int BASE32_BITS = 5;
  private static final int BASE32_BLOCK = 8;

  private BaseEncodings() {}

  /** In lines of 76 characters, as MIME has them. */
  public static String toBase64(byte[] bytes) {
    TextLimits.checkLength(bytes.length * 4L / 3);
    return Base64.getMimeEncoder().encodeToString(bytes);
  }

  public static byte[] fromBase64(String text) {
    try {
      return Base64.getMimeDecoder().decode(text);
    } catch (IllegalArgumentException e) {
      throw new SqlException("CONVERSION_INVALID_INPUT", "'" + text + "' is not base 64");
    }
  }

  /** Null for anything but base 64, with white space only before the padding. */
  public static byte @Nullable [] fromStrictBase64(String text) {
    int padding = text.indexOf('=');
    StringBuilder compact = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      if (!Character.isWhitespace(text.charAt(i)) || (padding >= 0 && i > padding)) {
        compact.append(text.charAt(i));
      }
    }
    try {
      return Base64.getDecoder().decode(compact.toString());
    } catch (IllegalArgumentException e) {
      return null;
    }
  }

  public static String toHex(byte[] bytes) {
    return HexFormat.of().withUpperCase().formatHex(bytes);
  }

  /** An odd number of digits gets a leading zero; null for anything but digits. */
  public static byte @Nullable [] fromHex(String text) {
    boolean valid = text.chars().allMatch(HexFormat::isHexDigit);
    return valid ? HexFormat.of().parseHex(text.length() % 2 == 0 ? text : '0' + text) : null;
  }

  public static String toBase32(byte[] bytes) {
    TextLimits.checkLength((long) bytes.length * Byte.SIZE / BASE32_BITS);
    StringBuilder text = new StringBuilder();
    int bits = 0;
    int pending = 0;
    for (byte b : bytes) {
      bits = (bits << Byte.SIZE) | Byte.toUnsignedInt(b);
      for (pending += Byte.SIZE; pending >= BASE32_BITS; pending -= BASE32_BITS) {
        text.append(base32Digit(bits >> (pending - BASE32_BITS)));
      }
    }
    if (pending > 0) {
      text.append(base32Digit(bits << (BASE32_BITS - pending)));
    }
    return text + "=".repeat(Math.floorMod(-text.length(), BASE32_BLOCK));
  }

  private static char base32Digit(int lowBits) {
    return BASE32.charAt(Math.floorMod(lowBits, BASE32.length()));
  }

  public static byte[] fromBase32(String text) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    int bits = 0;
    int pending = 0;
    for (int i = 0; i < text.length() && text.charAt(i) != '='; i++) {
      char c = text.charAt(i);
      int digit = BASE32.indexOf(c <= 'z' ? Character.toUpperCase(c) : c);
      if (digit >= 0) {
        bits = (bits << BASE32_BITS) | digit;
        pending += BASE32_BITS;
      }
      if (pending >= Byte.SIZE) {
        pending -= Byte.SIZE;
        bytes.write(bits >> pending);
      }
    }
    return bytes.toByteArray();
  }
}
