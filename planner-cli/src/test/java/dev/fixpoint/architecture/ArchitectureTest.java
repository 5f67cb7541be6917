package dev.fixpoint.architecture;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.core.domain.JavaModifier.PROTECTED;
import static com.tngtech.archunit.core.domain.JavaModifier.PUBLIC;
import static com.tngtech.archunit.core.domain.JavaModifier.SYNTHETIC;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.GeneralCodingRules.ACCESS_STANDARD_STREAMS;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaCall;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.properties.HasModifiers;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** It lives in this module because this one sees all the others. */
class ArchitectureTest {
  /** Public for the other modules. A hidden type in their signatures keeps them from engines. */
  private static final Pattern CLOSED_TO_ENGINES =
      Pattern.compile(
          "dev.fixpoint.\\w+.(Cast.<init>|Casts.conversion|Coercion.special|Environment.(<init>|budget))");

  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .withImportOption(location -> !location.contains("/test/"))
          .importPackages("dev.fixpoint");

  @Test
  void packagesHaveNoCycles() {
    slices().matching("dev.fixpoint.(**)").should().beFreeOfCycles().check(PRODUCT);
  }

  @Test
  void theAnalyzerAndTheOptimizerDoNotKnowEachOther() {
    forbid("dev.fixpoint.analyzer..", "dev.fixpoint.optimizer..");
    forbid("dev.fixpoint.optimizer..", "dev.fixpoint.analyzer..", "dev.fixpoint.unresolved..");
  }

  @Test
  void theInterpreterOwesNothingToWhatItChecks() {
    forbid("dev.fixpoint.interpreter..", "dev.fixpoint.facts..", "dev.fixpoint.rule..");
  }

  @Test
  void theParserNeedsNoCatalogOrRule() {
    forbid("dev.fixpoint.sql.parser..", "dev.fixpoint.analyzer..", "dev.fixpoint.optimizer..");
  }

  @Test
  void nothingIsThreadLocal() {
    noClasses().should().dependOnClassesThat().areAssignableTo(ThreadLocal.class).check(PRODUCT);
  }

  /** The factories that take a bare name make an engine's routine, which no writer would know. */
  @Test
  void builtInRoutinesSayWhoseTheyAre() {
    noClasses()
        .that()
        .resideInAnyPackage("dev.fixpoint.builtin..", "dev.fixpoint.cast..")
        .should()
        .callCodeUnitWhere(
            describe(
                "makes a routine from a bare name",
                (JavaCall<?> call) ->
                    call.getTarget()
                        .getFullName()
                        .matches(
                            ".*(Routine\\.(of|<init>)|Evaluator\\.routine|AggregateFunction\\.call)\\(java\\.lang\\.String,.*")))
        .check(PRODUCT);
  }

  @Test
  void onlyTheCommandLineUsesTheStandardStreams() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.fixpoint.cli")
        .should(ACCESS_STANDARD_STREAMS)
        .check(PRODUCT);
  }

  @Test
  void whatIsExportedNamesOnlyWhatIsExported() throws IOException {
    Set<String> exported = exportedPackages();
    assertThat(exported).contains("dev.fixpoint.sql", "dev.fixpoint.plan");
    for (JavaClass owner : PRODUCT) {
      for (JavaMember member : owner.getMembers()) {
        if (isExported(owner, exported)
            && isVisible(member)
            && !member.getModifiers().contains(SYNTHETIC)
            && !CLOSED_TO_ENGINES.matcher(member.getFullName()).lookingAt()) {
          assertThat(member.getAllInvolvedRawTypes())
              .as(member.getFullName())
              .allMatch(
                  type -> !type.getName().startsWith("dev.fixpoint") || isExported(type, exported));
        }
      }
    }
  }

  private static Set<String> exportedPackages() throws IOException {
    Set<String> packages = new HashSet<>();
    try (DirectoryStream<Path> modules = Files.newDirectoryStream(Path.of(".."), "planner-*")) {
      for (Path module : modules) {
        Pattern.compile("exports ([\\w.]+);")
            .matcher(Files.readString(module.resolve("src/main/java/module-info.java")))
            .results()
            .forEach(export -> packages.add(export.group(1)));
      }
    }
    return packages;
  }

  private static boolean isExported(JavaClass type, Set<String> packages) {
    return isVisible(type)
        && type.getEnclosingClass()
            .map(outer -> isExported(outer, packages))
            .orElse(packages.contains(type.getPackageName()));
  }

  private static boolean isVisible(HasModifiers element) {
    return element.getModifiers().contains(PUBLIC) || element.getModifiers().contains(PROTECTED);
  }

  private static void forbid(String user, String... used) {
    noClasses()
        .that()
        .resideInAPackage(user)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(used)
        .check(PRODUCT);
  }
}
