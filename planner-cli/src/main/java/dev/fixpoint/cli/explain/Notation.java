package dev.fixpoint.cli.explain;

import java.util.List;
import java.util.stream.Collectors;

/** The languages that a plan can be drawn in. Each escapes labels so that they stay text. */
public enum Notation {
  DOT("digraph plan {\n  node [shape=box, fontname=\"monospace\"];\n", "}\n") {
    @Override
    String group(String id, String title, String body) {
      return "  subgraph cluster_" + id + " {\n    label=\"" + title + "\";\n" + body + "  }\n";
    }

    @Override
    String node(String id, List<String> lines) {
      return id + " [label=\"" + join(lines, "\\n") + "\"];";
    }

    @Override
    String edge(String from, String to, boolean isSubquery) {
      return from + " -> " + to + (isSubquery ? " [style=dashed];" : ";");
    }

    @Override
    String escape(int character) {
      return switch (character) {
        case '"' -> "\\\"";
        case '\\' -> "\\\\";
        case '&' -> "&amp;";
        default -> Character.toString(character);
      };
    }
  },

  MERMAID("flowchart LR\n", "") {
    @Override
    String group(String id, String title, String body) {
      return "  subgraph " + id + " [\"" + title + "\"]\n    direction TB\n" + body + "  end\n";
    }

    @Override
    String node(String id, List<String> lines) {
      return id + "[\"" + join(lines, "<br>") + "\"]";
    }

    @Override
    String edge(String from, String to, boolean isSubquery) {
      return from + (isSubquery ? " -.-> " : " --> ") + to;
    }

    /** Without invisible links, Mermaid puts the frames in any order. */
    @Override
    String inOrder(List<String> groups) {
      return groups.size() < 2 ? "" : "  " + String.join(" ~~~ ", groups) + "\n";
    }

    /** Mermaid reads HTML, Markdown, icons and formulas in labels, so little may stand bare. */
    @Override
    String escape(int character) {
      if (character == '$') {
        // Even as entities, two dollars would start a formula; a word joiner parts them.
        return "#36;#8288;";
      }
      boolean isPlain =
          Character.isLetterOrDigit(character) || " ,.()[]='+-/".indexOf(character) >= 0;
      return isPlain ? Character.toString(character) : "#" + character + ";";
    }
  };

  private final String opening;
  private final String closing;

  Notation(String opening, String closing) {
    this.opening = opening;
    this.closing = closing;
  }

  String diagram(String groups) {
    return opening + groups + closing;
  }

  /** What keeps groups side by side in their order. */
  String inOrder(List<String> groups) {
    return "";
  }

  abstract String group(String id, String title, String body);

  abstract String node(String id, List<String> lines);

  abstract String edge(String from, String to, boolean isSubquery);

  abstract String escape(int character);

  final String join(List<String> lines, String lineBreak) {
    return lines.stream()
        .map(line -> line.codePoints().mapToObj(this::escape).collect(Collectors.joining()))
        .collect(Collectors.joining(lineBreak));
  }
}
