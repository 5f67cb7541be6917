package dev.fixpoint.architecture;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.GeneralCodingRules.ACCESS_STANDARD_STREAMS;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

/** It lives in this module because this one sees all the others. */
class ArchitectureTest {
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

  @Test
  void onlyTheCommandLineUsesTheStandardStreams() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.fixpoint.cli")
        .should(ACCESS_STANDARD_STREAMS)
        .check(PRODUCT);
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
