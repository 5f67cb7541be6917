package dev.fixpoint.cli.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fixpoint.diagnostic.Source;
import java.io.BufferedInputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Reads the scripts that a call names. */
public final class ScriptFiles {
  private static final String BYTE_ORDER_MARK = "\uFEFF";

  private ScriptFiles() {}

  /** Reads a file, the scripts of a folder, or standard input for {@code -}. */
  public static List<ScriptFile> read(String path, InputStream standardInput) {
    if (path.equals(ScriptFile.STANDARD_INPUT)) {
      return List.of(new ScriptFile(path, decode("<stdin>", standardInput)));
    }
    if (!new File(path).isDirectory()) {
      return List.of(readFile(path));
    }
    List<Path> scripts = scriptsIn(Path.of(path));
    if (scripts.isEmpty()) {
      throw new UsageException("the folder " + path + " has no .sql or .hql file");
    }
    return scripts.stream().map(script -> readFile(script.toString())).toList();
  }

  /** In order of name, with a subfolder's scripts in its place. Hidden entries are left out. */
  private static List<Path> scriptsIn(Path folder) {
    List<Path> scripts = new ArrayList<>();
    try (Stream<Path> entries = Files.list(folder)) {
      for (Path entry : entries.sorted().toList()) {
        String name = entry.getFileName().toString().toLowerCase(Locale.ROOT);
        if (name.startsWith(".")) {
          continue;
        }
        if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
          scripts.addAll(scriptsIn(entry));
        } else if (name.endsWith(".sql") || name.endsWith(".hql")) {
          scripts.add(entry);
        }
      }
    } catch (IOException e) {
      throw new UsageException("cannot list the folder " + folder);
    }
    return scripts;
  }

  private static ScriptFile readFile(String path) {
    // FileInputStream's own readAllBytes seeks, which a pipe does not allow.
    try (InputStream in = new BufferedInputStream(new FileInputStream(path))) {
      return new ScriptFile(path, decode(path, in));
    } catch (IOException e) {
      throw new UsageException("cannot read " + e.getMessage());
    }
  }

  private static Source decode(String name, InputStream in) {
    try {
      String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(in.readAllBytes())).toString();
      return new Source(name, text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text);
    } catch (CharacterCodingException e) {
      throw new UsageException("cannot read " + name + ": it is not UTF-8 text; save it as UTF-8");
    } catch (IOException e) {
      throw new UsageException("cannot read " + name + ": " + e.getMessage());
    }
  }
}
