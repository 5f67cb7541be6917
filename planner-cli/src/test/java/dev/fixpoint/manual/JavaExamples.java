package dev.fixpoint.manual;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fixpoint.cli.Cli;
import dev.fixpoint.manual.Page.Block;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;

/**
 * Compiles a page's Java blocks as one program, and runs it. Each block is the body of a class
 * within the one before, so it sees the earlier variables and may declare them anew.
 */
final class JavaExamples {
  private static final String END_OF_BLOCK = "\f";
  private static final Pattern EXPORT = Pattern.compile("exports ([\\w.]+);");
  private static final Pattern PACKAGE =
      Pattern.compile("dev\\.fixpoint(\\.[a-z]\\w*)+(?=\\.[A-Z*])");
  private static final String IMPORTS =
      """
      import static dev.fixpoint.type.DataTypes.*;
      import io.vavr.collection.Array;
      import io.vavr.control.Option;
      import java.nio.file.*;
      import java.sql.Connection;
      import java.sql.DriverManager;
      import java.time.*;
      import java.util.*;
      """;

  private JavaExamples() {}

  static void check(List<Block> blocks, Path folder) throws Exception {
    compile(Files.writeString(folder.resolve("Example.java"), program(blocks)));
    String[] printed = run(folder).split(END_OF_BLOCK, -1);
    for (int i = 0; i < blocks.size(); i++) {
      Block block = blocks.get(i);
      if (block.output().isPresent()) {
        Shown.assertMatches(block.place(), block.output().get(), printed[i]);
      }
    }
  }

  private static String program(List<Block> blocks) throws IOException {
    Set<String> exported = exportedPackages();
    StringBuilder imports = new StringBuilder(IMPORTS);
    exported.forEach(name -> imports.append("import ").append(name).append(".*;\n"));
    StringBuilder body = new StringBuilder();
    for (Block block : blocks) {
      List<String> named = PACKAGE.matcher(block.code()).results().map(m -> m.group()).toList();
      assertThat(named).as("the packages in %s", block.place()).isSubsetOf(exported);
      body.append("new Object() { void run() throws Exception {\n");
      for (String line : block.code().split("\n")) {
        (line.startsWith("import ") ? imports : body).append(line).append('\n');
      }
      body.append("System.out.print('\\f');\n");
    }
    return imports
        + "public class Example implements java.util.concurrent.Callable<Void> {\n"
        + "public Void call() throws Exception {\n"
        + body
        + "}}.run();\n".repeat(blocks.size())
        + "return null; }}\n";
  }

  private static Set<String> exportedPackages() throws IOException {
    Set<String> packages = new TreeSet<>();
    try (DirectoryStream<Path> modules = Files.newDirectoryStream(Cli.ROOT, "planner-*")) {
      for (Path module : modules) {
        String descriptor = Files.readString(module.resolve("src/main/java/module-info.java"));
        EXPORT.matcher(descriptor).results().forEach(export -> packages.add(export.group(1)));
      }
    }
    return packages;
  }

  private static void compile(Path source) {
    List<String> options = new ArrayList<>(List.of("-proc:none", "-encoding", "UTF-8"));
    options.addAll(List.of("-cp", System.getProperty("java.class.path"), source.toString()));
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(null, errors, errors, options.toArray(String[]::new));
    assertThat(status).as("the compiler says:%n%s", errors).isZero();
  }

  private static String run(Path folder) throws Exception {
    PrintStream original = System.out;
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    URL[] classPath = {folder.toUri().toURL()};
    try (URLClassLoader loader =
        new URLClassLoader(classPath, JavaExamples.class.getClassLoader())) {
      System.setOut(new PrintStream(printed, true, UTF_8));
      ((Callable<?>) loader.loadClass("Example").getConstructor().newInstance()).call();
    } finally {
      System.setOut(original);
    }
    return printed.toString(UTF_8);
  }
}
