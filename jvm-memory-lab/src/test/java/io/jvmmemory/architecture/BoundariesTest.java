package io.jvmmemory.architecture;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.domain.properties.HasModifiers;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.jvmmemory.testkit.HeapSetup;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The boundaries of modules and packages that docs/architecture.md describes. */
class BoundariesTest {
  private static final JavaClasses ALL =
      new ClassFileImporter()
          .importPaths(Stream.of(Artifact.values()).map(Artifact::classes).toList());

  @Test
  void packagesHaveNoCycles() {
    slices().matching("io.(**)").should().beFreeOfCycles().check(ALL);
  }

  @ParameterizedTest
  @EnumSource
  void aModuleUsesOnlyWhatItMay(Artifact artifact) {
    List<String> allowed = new ArrayList<>(List.of("java..", "javax..", "org.jspecify.."));
    allowed.addAll(artifact.packages());
    allowed.addAll(Artifact.API.exports());
    allowed.addAll(
        switch (artifact) {
          case API, GC -> List.of();
          case IMPL -> List.of(Artifact.INTERNAL, "com.google.common..", "io.smallrye.classfile..");
          case TESTKIT ->
              List.of("com.google.common..", "net.jqwik.api..", "org.junit.jupiter.api..");
          case INTERPRETER -> List.of("io.smallrye.classfile..", "com.sun.source..");
          case LAB ->
              Stream.concat(
                      Artifact.INTERPRETER.exports().stream(),
                      Stream.of(
                          Artifact.INTERNAL,
                          "picocli..",
                          "com.fasterxml.jackson..",
                          "org.apache.commons.csv..",
                          "me.tongfei.progressbar..",
                          "io.smallrye.classfile.."))
                  .toList();
        });

    classes()
        .that(resideInAnyPackage(artifact.packages().toArray(String[]::new)))
        .should()
        .onlyDependOnClassesThat(resideInAnyPackage(allowed.toArray(String[]::new)))
        .check(ALL);
  }

  @Test
  void partsKnowNoCollector() {
    noClasses()
        .that(resideInAPackage("io.jvmmemory.gc.parts"))
        .should()
        .dependOnClassesThat(
            resideInAPackage("io.jvmmemory.gc.*")
                .and(not(resideInAPackage("io.jvmmemory.gc.parts"))))
        .check(ALL);
  }

  @Test
  void theApiShowsNothingHiddenAndNoInnerLibrary() {
    List<String> exported =
        Stream.of(Artifact.values()).flatMap(each -> each.exports().stream()).toList();
    List<String> leaks = new ArrayList<>();
    for (JavaClass type : ALL) {
      if (exported.contains(type.getPackageName()) && isVisible(type)) {
        for (JavaMember member : type.getMembers()) {
          if (isOpen(member)) {
            member.getAllInvolvedRawTypes().stream()
                .map(JavaClass::getBaseComponentType)
                .filter(shown -> isInternal(shown, exported))
                .forEach(shown -> leaks.add(member.getFullName() + " shows " + shown.getName()));
          }
        }
      }
    }
    assertThat(exported).isNotEmpty();
    assertThat(leaks).isEmpty();
  }

  /** The guest package runs on the model, so each runtime has its own statics. */
  @Test
  void runtimesShareNoVariable() {
    fields()
        .that()
        .areStatic()
        .and()
        .areDeclaredInClassesThat()
        .resideOutsideOfPackage("io.jvmmemory.interpreter.guest")
        .should()
        .beFinal()
        .check(ALL);
  }

  @Test
  void librariesPrintNothing() {
    noClasses()
        .that()
        .resideOutsideOfPackages("io.jvmmemory.lab..", "io.jvmmemory.interpreter.guest")
        // A test's -Xlog flags ask for output.
        .and()
        .doNotBelongToAnyOf(HeapSetup.class)
        .should()
        .accessField(System.class, "out")
        .orShould()
        .accessField(System.class, "err")
        .check(ALL);
  }

  private static boolean isInternal(JavaClass type, List<String> exported) {
    String name = type.getPackageName();
    return name.startsWith("io.jvmmemory")
        ? !exported.contains(name) || !isVisible(type)
        : name.startsWith("com.google") || name.startsWith("io.smallrye");
  }

  private static boolean isVisible(JavaClass type) {
    return isOpen(type) && type.getEnclosingClass().map(BoundariesTest::isVisible).orElse(true);
  }

  private static boolean isOpen(HasModifiers element) {
    return !element.getModifiers().contains(JavaModifier.SYNTHETIC)
        && (element.getModifiers().contains(JavaModifier.PUBLIC)
            || element.getModifiers().contains(JavaModifier.PROTECTED));
  }
}
