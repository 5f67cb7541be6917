package dev.fixpoint.value.text;

import dev.fixpoint.diagnostic.SqlException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Takes URLs apart, and converts text to and from the encoding of forms. */
public final class Urls {
  private Urls() {}

  public static String encode(String text) {
    String encoded = URLEncoder.encode(text, StandardCharsets.UTF_8);
    TextLimits.checkLength(encoded.length());
    return encoded;
  }

  public static String decode(String text) {
    try {
      return URLDecoder.decode(text, StandardCharsets.UTF_8);
    } catch (IllegalArgumentException e) {
      throw new SqlException("CANNOT_DECODE_URL", "'" + text + "' has a malformed % escape");
    }
  }

  /** The part as it is written; null if the URL lacks it, or there is no part of that name. */
  public static @Nullable String part(String url, String part) {
    URI uri = parse(url);
    return switch (part) {
      case "PROTOCOL" -> uri.getScheme();
      case "AUTHORITY" -> uri.getRawAuthority();
      case "USERINFO" -> uri.getRawUserInfo();
      case "HOST" -> uri.getHost();
      case "PATH" -> uri.getRawPath();
      case "QUERY" -> uri.getRawQuery();
      case "REF" -> uri.getRawFragment();
      case "FILE" ->
          uri.getRawQuery() == null ? uri.getRawPath() : uri.getRawPath() + '?' + uri.getRawQuery();
      default -> null;
    };
  }

  /** The value of a query's parameter; its key is a regular expression, as in Spark. */
  public static @Nullable String parameter(String url, String part, String key) {
    String query = part.equals("QUERY") ? parse(url).getRawQuery() : null;
    return query == null ? null : new Regex("(&|^)" + key + "=([^&]*)").extract(query, 2);
  }

  private static URI parse(String url) {
    try {
      return new URI(url);
    } catch (URISyntaxException e) {
      throw new SqlException("INVALID_URL", "'" + url + "' is no URL: " + e.getReason());
    }
  }
}
