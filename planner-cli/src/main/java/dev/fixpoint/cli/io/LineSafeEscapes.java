package dev.fixpoint.cli.io;

import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.CharacterEscapes;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.fixpoint.display.DisplayText;
import org.jspecify.annotations.Nullable;

/** Also escapes what JSON allows in a string, but a reader of lines or a terminal would act on. */
final class LineSafeEscapes extends CharacterEscapes {
  private static final long serialVersionUID = 1;
  private static final int DELETE = 0x7F;

  private final int[] ascii = standardAsciiEscapesForJSON();

  LineSafeEscapes() {
    ascii[DELETE] = ESCAPE_STANDARD;
  }

  @Override
  public int[] getEscapeCodesForAscii() {
    return ascii;
  }

  @Override
  public @Nullable SerializableString getEscapeSequence(int character) {
    return DisplayText.isControl(character)
        ? new SerializedString("\\u%04X".formatted(character))
        : null;
  }
}
