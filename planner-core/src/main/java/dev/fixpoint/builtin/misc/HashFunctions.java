package dev.fixpoint.builtin.misc;

import static dev.fixpoint.builtin.support.Declarations.total;
import static dev.fixpoint.function.ScalarFunction.named;
import static dev.fixpoint.function.Signature.takes;
import static dev.fixpoint.type.DataTypes.BIGINT;
import static dev.fixpoint.type.DataTypes.BINARY;
import static dev.fixpoint.type.DataTypes.INT;
import static dev.fixpoint.type.DataTypes.STRING;

import dev.fixpoint.builtin.support.Lenient;
import dev.fixpoint.cast.TypeFamily;
import dev.fixpoint.diagnostic.SqlException;
import dev.fixpoint.expr.Literal;
import dev.fixpoint.function.Arguments;
import dev.fixpoint.function.Signature;
import dev.fixpoint.function.SqlFunction;
import dev.fixpoint.type.TypeKind;
import dev.fixpoint.type.TypePattern;
import dev.fixpoint.value.hash.Aes;
import dev.fixpoint.value.hash.HashAlgorithm;
import dev.fixpoint.value.hash.ValueHash;
import io.vavr.collection.Array;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.zip.CRC32;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** Hashes, checksums and ciphers. */
public final class HashFunctions {
  private static final int SEED = 42;
  private static final Signature HASHABLES = takes(hashable()).variadic(hashable());
  private static final Literal NO_BYTES = new Literal(new byte[0], BINARY);
  private static final Signature CIPHER =
      takes(BINARY, BINARY)
          .optional(STRING, Literal.of("GCM"))
          .optional(STRING, Literal.of("DEFAULT"));

  private HashFunctions() {}

  public static Array<SqlFunction> functions() {
    SqlFunction decrypt =
        named("aes_decrypt")
            .strict()
            .overload(
                CIPHER.optional(BINARY, NO_BYTES),
                BINARY,
                values -> aes(values).decrypt(values.bytes(0), values.bytes(1), values.bytes(4)));
    return Array.of(
        named("hash")
            .neverNull()
            .total()
            .overload(HASHABLES, INT, values -> (int) hash(HashAlgorithm.MURMUR3, values)),
        named("xxhash64")
            .neverNull()
            .total()
            .overload(HASHABLES, BIGINT, values -> hash(HashAlgorithm.XXHASH64, values)),
        total("crc32").overload(BINARY, BIGINT, HashFunctions::crc32),
        total("md5").overload(BINARY, STRING, (byte[] bytes) -> digest("MD5", bytes)),
        total("sha1", "sha").overload(BINARY, STRING, (byte[] bytes) -> digest("SHA-1", bytes)),
        named("sha2").propagatesNull().total().overload(BINARY, INT, STRING, HashFunctions::sha2),
        named("hmac")
            .strict()
            .overload(
                takes(BINARY, BINARY).optional(STRING, Literal.of("SHA-256")),
                BINARY,
                HashFunctions::hmac),
        named("aes_encrypt")
            .strict()
            .nondeterministic()
            .overload(
                CIPHER.optional(BINARY, NO_BYTES).optional(BINARY, NO_BYTES),
                BINARY,
                values ->
                    aes(values)
                        .encrypt(
                            values.bytes(0), values.bytes(1), values.bytes(4), values.bytes(5))),
        decrypt,
        named("try_aes_decrypt")
            .overload(
                CIPHER.optional(BINARY, NO_BYTES), call -> Lenient.bind(call, decrypt::bind)));
  }

  private static TypePattern hashable() {
    return TypeFamily.of(
        "any but a map or a variant",
        type -> !type.contains(TypeKind.MAP) && !type.contains(TypeKind.VARIANT));
  }

  private static Aes aes(Arguments values) {
    return Aes.of(values.string(2), values.string(3));
  }

  private static long hash(HashAlgorithm algorithm, Arguments values) {
    long hash = SEED;
    for (int i = 0; i < values.size(); i++) {
      hash = ValueHash.hash(algorithm, values.valueOrNull(i), values.type(i), hash);
    }
    return hash;
  }

  private static long crc32(byte[] bytes) {
    CRC32 checksum = new CRC32();
    checksum.update(bytes);
    return checksum.getValue();
  }

  private static @Nullable String sha2(byte[] bytes, Integer bits) {
    return switch (bits) {
      case 0 -> digest("SHA-256", bytes);
      case 224, 256, 384, 512 -> digest("SHA-" + bits, bytes);
      default -> null;
    };
  }

  private static String digest(String algorithm, byte[] bytes) {
    try {
      return HexFormat.of().formatHex(MessageDigest.getInstance(algorithm).digest(bytes));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("this JVM lacks " + algorithm, e);
    }
  }

  private static byte[] hmac(Arguments values) {
    String digest = values.string(2).toUpperCase(Locale.ROOT).replace("-", "");
    if (!List.of("MD5", "SHA1", "SHA224", "SHA256", "SHA384", "SHA512").contains(digest)) {
      throw new SqlException(
          "INVALID_PARAMETER_VALUE", "hmac has no algorithm '" + values.string(2) + "'");
    }
    try {
      Mac mac = Mac.getInstance("Hmac" + digest);
      mac.init(new SecretKeySpec(values.bytes(0), mac.getAlgorithm()));
      return mac.doFinal(values.bytes(1));
    } catch (GeneralSecurityException | IllegalArgumentException e) {
      throw new SqlException("INVALID_PARAMETER_VALUE", "hmac failed: " + e.getMessage(), e);
    }
  }
}
