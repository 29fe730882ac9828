package org.kernelscope;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Arrays;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
  private static final JavaClasses MAIN_CLASSES =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("org.kernelscope");

  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "core, core",
    "numeric, core",
    "data, core numeric",
    "transform, core numeric",
    "tree, core numeric",
    "classify, core numeric transform",
    "model, core numeric data transform tree classify",
    "experiment, core numeric data transform tree classify model",
    "figure, core numeric data transform tree classify model experiment",
    "workspace, core numeric data transform tree classify model experiment figure",
    "lesson, core numeric data transform tree classify model experiment figure workspace",
    "api, core numeric data transform tree classify model experiment figure workspace lesson",
    "cli, core numeric data transform tree classify model experiment figure workspace lesson api",
    "ui, core numeric data transform tree classify model experiment figure workspace lesson api"
  })
  void packageDependsOnlyOnLowerLayers(String name, String allowed) {
    String[] allowedPatterns =
        Stream.concat(Stream.of(name), Arrays.stream(allowed.split(" ")))
            .map(ArchitectureTest::toPackagePattern)
            .toArray(String[]::new);
    classes()
        .that()
        .resideInAPackage(toPackagePattern(name))
        .should()
        .onlyDependOnClassesThat(
            JavaClass.Predicates.resideInAnyPackage(allowedPatterns)
                .or(JavaClass.Predicates.resideOutsideOfPackage("org.kernelscope..")))
        .check(MAIN_CLASSES);
  }

  @Test
  void packagesFormNoCycle() {
    slices().matching("org.kernelscope.(**)").should().beFreeOfCycles().check(MAIN_CLASSES);
  }

  @Test
  void onlyUiDependsOnJavaFx() {
    noClasses()
        .that()
        .resideOutsideOfPackage(toPackagePattern("ui"))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("javafx..", "atlantafx..")
        .check(MAIN_CLASSES);
  }

  @Test
  void everyPackageIsNullMarked() {
    assertThat(MAIN_CLASSES.stream().map(JavaClass::getPackage).distinct())
        .allMatch(p -> p.isAnnotatedWith(NullMarked.class));
  }

  private static String toPackagePattern(String name) {
    return "org.kernelscope." + name + "..";
  }
}
