package dev.fixpoint.cli.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fixpoint.diagnostic.Source;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;

/** Reads the scripts that a call names. */
public final class ScriptFiles {
  private static final String BYTE_ORDER_MARK = "\uFEFF";

  private ScriptFiles() {}

  /** Reads a file, or standard input for {@code -}. */
  public static Source read(String file, InputStream standardInput) {
    boolean isStandardInput = file.equals("-");
    String name = isStandardInput ? "<stdin>" : file;
    try (InputStream in = isStandardInput ? null : new FileInputStream(file)) {
      byte[] bytes = (in == null ? standardInput : in).readAllBytes();
      String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      return new Source(name, text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text);
    } catch (CharacterCodingException e) {
      throw new UsageException("cannot read " + name + ": it is not UTF-8 text; save it as UTF-8");
    } catch (FileNotFoundException e) {
      throw new UsageException("cannot read " + e.getMessage());
    } catch (IOException e) {
      throw new UsageException("cannot read " + name + ": " + e.getMessage());
    }
  }
}
