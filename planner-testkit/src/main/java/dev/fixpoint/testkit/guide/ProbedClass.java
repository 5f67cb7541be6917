package dev.fixpoint.testkit.guide;

import io.vavr.collection.Array;
import io.vavr.control.Option;
import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * A class of a rule, with a probe at each method and branch, and the constants that each method
 * names.
 */
final class ProbedClass {
  private static final int PROBES_PER_CLASS = 1 << 16;

  private final int firstProbe;
  private final Map<Integer, Set<Object>> hintsByMethod = new LinkedHashMap<>();
  private final Set<String> called = new LinkedHashSet<>();
  private final Option<byte[]> bytes;
  private int nextProbe;

  ProbedClass(Class<?> type, int number) {
    this.firstProbe = number * PROBES_PER_CLASS;
    this.nextProbe = firstProbe;
    this.bytes = read(type).map(this::withProbes);
  }

  /** None if its class file cannot be read. */
  Option<byte[]> bytes() {
    return bytes;
  }

  /** Those of some probes that are in this class, in the order of its code. */
  Array<Integer> own(Set<Integer> probes) {
    return Array.ofAll(probes).filter(probe -> probe >= firstProbe && probe < nextProbe).sorted();
  }

  /** The strings, numbers, classes and enum constants of the methods whose first probe passes. */
  Array<Object> hints(Predicate<Integer> entered) {
    return Array.ofAll(hintsByMethod.entrySet())
        .filter(method -> entered.test(method.getKey()))
        .flatMap(Map.Entry::getValue);
  }

  /** The names of the classes whose static methods it calls. */
  Set<String> called() {
    return called;
  }

  private static Option<ClassReader> read(Class<?> type) {
    try (InputStream file = type.getResourceAsStream("/" + Type.getInternalName(type) + ".class")) {
      return file == null ? Option.none() : Option.some(new ClassReader(file));
    } catch (IOException | IllegalArgumentException unreadableOrTooNew) {
      return Option.none();
    }
  }

  private byte[] withProbes(ClassReader reader) {
    ClassWriter writer = new ClassWriter(reader, ClassWriter.COMPUTE_MAXS);
    reader.accept(
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] exceptions) {
            return new ProbedMethod(
                super.visitMethod(access, name, descriptor, signature, exceptions));
          }
        },
        0);
    return writer.toByteArray();
  }

  private final class ProbedMethod extends MethodVisitor {
    private final Set<Object> hints = new LinkedHashSet<>();

    ProbedMethod(MethodVisitor target) {
      super(Opcodes.ASM9, target);
    }

    @Override
    public void visitCode() {
      super.visitCode();
      hintsByMethod.put(nextProbe, hints);
      probe();
    }

    /** One probe says that the test was reached, the other that the code went on past it. */
    @Override
    public void visitJumpInsn(int opcode, Label label) {
      probe();
      super.visitJumpInsn(opcode, label);
      if (opcode != Opcodes.GOTO) {
        probe();
      }
    }

    @Override
    public void visitLdcInsn(Object value) {
      hints.add(value instanceof Type type ? simpleName(type.getInternalName()) : value);
      super.visitLdcInsn(value);
    }

    @Override
    public void visitIntInsn(int opcode, int operand) {
      if (opcode != Opcodes.NEWARRAY) {
        hints.add(operand);
      }
      super.visitIntInsn(opcode, operand);
    }

    @Override
    public void visitTypeInsn(int opcode, String type) {
      if (opcode == Opcodes.INSTANCEOF) {
        hints.add(simpleName(type));
      }
      super.visitTypeInsn(opcode, type);
    }

    @Override
    public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
      if (opcode == Opcodes.GETSTATIC) {
        hints.add(new Word(name));
      }
      super.visitFieldInsn(opcode, owner, name, descriptor);
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String name, String descriptor, boolean isInterface) {
      if (opcode == Opcodes.INVOKESTATIC) {
        called.add(owner.replace('/', '.'));
      }
      super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
    }

    private void probe() {
      super.visitLdcInsn(nextProbe++);
      super.visitMethodInsn(
          Opcodes.INVOKESTATIC, Type.getInternalName(Probes.class), "hit", "(I)V", false);
    }
  }

  private static Word simpleName(String internalName) {
    return new Word(internalName.replaceAll(".*[/$]", ""));
  }

  /** A name in the code, which unlike a string is no constant for a plan. */
  private record Word(String name) {
    @Override
    public String toString() {
      return name;
    }
  }
}
