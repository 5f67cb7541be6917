package dev.fixpoint.cli.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;

/** The three standard streams, in UTF-8 whatever the locale. Each write is flushed. */
public record Streams(InputStream in, OutputStream out, OutputStream err) {
  public void print(String text) {
    print(text.getBytes(UTF_8));
  }

  public void print(byte[] bytes) {
    write(out, bytes);
  }

  public void printError(String text) {
    write(err, text.getBytes(UTF_8));
  }

  /** Java tells of a closed pipe only in the system's words, which depend on the locale. */
  public static boolean isClosedPipe(String reason) {
    return reason.contains("pipe") || reason.equals(wordsForClosedPipe());
  }

  private static String wordsForClosedPipe() {
    try {
      Pipe pipe = Pipe.open();
      pipe.source().close();
      try (Pipe.SinkChannel sink = pipe.sink()) {
        sink.write(ByteBuffer.allocate(1));
      }
      return "";
    } catch (IOException e) {
      return String.valueOf(e.getMessage());
    }
  }

  private static void write(OutputStream stream, byte[] bytes) {
    try {
      stream.write(bytes);
      stream.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
