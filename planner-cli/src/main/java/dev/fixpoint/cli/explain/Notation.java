package dev.fixpoint.cli.explain;

import java.util.List;
import java.util.stream.Collectors;

/**
 * The languages that a plan or a lineage graph can be drawn in. Each escapes labels so that they
 * stay text.
 */
public enum Notation {
  DOT("digraph plan {\n  node [shape=box, fontname=\"monospace\"];\n", "}\n") {
    @Override
    public String diagramFromLeftToRight(String groups) {
      return diagram("  rankdir=LR;\n" + groups);
    }

    @Override
    public String group(String id, String title, String body) {
      return "  subgraph cluster_" + id + " {\n    label=\"" + title + "\";\n" + body + "  }\n";
    }

    @Override
    public String node(String id, List<String> lines) {
      return id + " [label=\"" + join(lines, "\\n") + "\"];";
    }

    @Override
    public String edge(String from, String to, boolean isDashed) {
      return from + " -> " + to + (isDashed ? " [style=dashed];" : ";");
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
    public String group(String id, String title, String body) {
      return "  subgraph " + id + " [\"" + title + "\"]\n    direction TB\n" + body + "  end\n";
    }

    @Override
    public String node(String id, List<String> lines) {
      return id + "[\"" + join(lines, "<br>") + "\"]";
    }

    @Override
    public String edge(String from, String to, boolean isDashed) {
      return from + (isDashed ? " -.-> " : " --> ") + to;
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

  public String diagramFromLeftToRight(String groups) {
    return diagram(groups);
  }

  /** What keeps groups side by side in their order. */
  String inOrder(List<String> groups) {
    return "";
  }

  public abstract String group(String id, String title, String body);

  public abstract String node(String id, List<String> lines);

  public abstract String edge(String from, String to, boolean isDashed);

  abstract String escape(int character);

  public final String escape(String text) {
    return text.codePoints().mapToObj(this::escape).collect(Collectors.joining());
  }

  final String join(List<String> lines, String lineBreak) {
    return lines.stream().map(this::escape).collect(Collectors.joining(lineBreak));
  }
}
