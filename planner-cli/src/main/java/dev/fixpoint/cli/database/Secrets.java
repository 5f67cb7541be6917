package dev.fixpoint.cli.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The texts that no message may show: passwords, and whatever looks like one in a JDBC URL. */
public final class Secrets {
  private static final String SECRET_KEY = "(?i)(?:pass|pwd|secret|token)\\w*=";

  /** Drivers differ in what ends a value, so each reading of a URL counts. */
  private static final List<Pattern> IN_URL =
      List.of(
          Pattern.compile(SECRET_KEY + "([^&]+)"),
          Pattern.compile(SECRET_KEY + "([^;]+)"),
          Pattern.compile(SECRET_KEY + "\\{(.+?)\\}(?:;|$)"),
          Pattern.compile("//[^/:]*:(.+)@"),
          Pattern.compile(":\\w+/(.+)@"));

  private final List<String> longestFirst;

  private Secrets(List<String> secrets) {
    longestFirst =
        secrets.stream()
            .filter(secret -> !secret.isEmpty())
            .sorted(Comparator.comparing(String::length).reversed())
            .toList();
  }

  /** The passwords in the arguments of a call, wherever a slip of the hand has put its URL. */
  public static Secrets in(List<String> arguments) {
    List<String> found = new ArrayList<>();
    for (String argument : arguments) {
      if (argument.contains("jdbc:") || argument.contains("://")) {
        IN_URL.forEach(pattern -> addMatches(pattern.matcher(argument), found));
      }
    }
    return new Secrets(found);
  }

  private static void addMatches(Matcher matcher, List<String> found) {
    while (matcher.find()) {
      String written = matcher.group(1);
      found.add(written);
      found.add(URLDecoder.decode(written.replaceAll("%(?!\\p{XDigit}{2})", "%25"), UTF_8));
    }
  }

  Secrets and(String password) {
    List<String> more = new ArrayList<>(longestFirst);
    more.add(password);
    return new Secrets(more);
  }

  public String hideIn(String message) {
    String hidden = message;
    for (String secret : longestFirst) {
      hidden = hidden.replace(secret, "***");
    }
    return hidden;
  }
}
