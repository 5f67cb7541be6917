package dev.fixpoint.value.hash;

import dev.fixpoint.diagnostic.SqlException;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Arrays;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** AES as {@code aes_encrypt} lays it out: the initialization vector, then the cipher text. */
public enum Aes {
  ECB("AES/ECB/PKCS5Padding", "PKCS", 0),
  CBC("AES/CBC/PKCS5Padding", "PKCS", 16),
  GCM("AES/GCM/NoPadding", "NONE", 12);

  private static final int TAG_BITS = 128;

  private final String transformation;
  private final String padding;
  private final int vectorLength;

  Aes(String transformation, String padding, int vectorLength) {
    this.transformation = transformation;
    this.padding = padding;
    this.vectorLength = vectorLength;
  }

  public static Aes of(String mode, String padding) {
    for (Aes each : values()) {
      if (each.name().equalsIgnoreCase(mode)
          && (padding.equalsIgnoreCase("DEFAULT") || padding.equalsIgnoreCase(each.padding))) {
        return each;
      }
    }
    throw SqlException.unsupported("AES in mode " + mode + " with padding " + padding);
  }

  /** An empty vector asks for a random one. */
  public byte[] encrypt(byte[] input, byte[] key, byte[] givenVector, byte[] associatedData) {
    if (givenVector.length > 0 && givenVector.length != vectorLength) {
      throw this == ECB
          ? SqlException.unsupported("an initialization vector for ECB")
          : invalid("the initialization vector must have " + vectorLength + " bytes");
    }
    byte[] vector = Arrays.copyOf(givenVector, vectorLength);
    if (givenVector.length == 0) {
      new SecureRandom().nextBytes(vector);
    }
    byte[] encrypted = run(Cipher.ENCRYPT_MODE, input, key, vector, associatedData);
    return ByteBuffer.allocate(vectorLength + encrypted.length).put(vector).put(encrypted).array();
  }

  public byte[] decrypt(byte[] input, byte[] key, byte[] associatedData) {
    if (input.length < vectorLength + (this == GCM ? TAG_BITS / Byte.SIZE : 0)) {
      throw invalid("the input is too short to have been encrypted in mode " + this);
    }
    return run(
        Cipher.DECRYPT_MODE,
        Arrays.copyOfRange(input, vectorLength, input.length),
        key,
        Arrays.copyOf(input, vectorLength),
        associatedData);
  }

  private byte[] run(
      int direction, byte[] input, byte[] key, byte[] vector, byte[] associatedData) {
    if (key.length != 16 && key.length != 24 && key.length != 32) {
      throw invalid("an AES key has 16, 24 or 32 bytes, not " + key.length);
    }
    if (associatedData.length > 0 && this != GCM) {
      throw SqlException.unsupported("authenticated data for " + this);
    }
    try {
      Cipher cipher = Cipher.getInstance(transformation);
      SecretKeySpec secret = new SecretKeySpec(key, "AES");
      switch (this) {
        case ECB -> cipher.init(direction, secret);
        case CBC -> cipher.init(direction, secret, new IvParameterSpec(vector));
        case GCM -> {
          cipher.init(direction, secret, new GCMParameterSpec(TAG_BITS, vector));
          cipher.updateAAD(associatedData);
        }
      }
      return cipher.doFinal(input);
    } catch (GeneralSecurityException e) {
      throw invalid("AES failed: " + e.getMessage());
    }
  }

  private static SqlException invalid(String message) {
    return new SqlException("INVALID_PARAMETER_VALUE", message);
  }
}
