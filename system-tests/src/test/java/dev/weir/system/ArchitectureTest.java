package dev.weir.system;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses WEIR =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("dev.weir");

  @Test
  void modulesDependOneWay() {
    layeredArchitecture()
        .consideringOnlyDependenciesInLayers()
        .ensureAllClassesAreContainedInArchitecture()
        .layer("batch")
        .definedBy("dev.weir.batch..")
        .layer("checkpoint")
        .definedBy("dev.weir.checkpoint..")
        .layer("streaming")
        .definedBy("dev.weir.streaming..")
        .layer("connectors")
        .definedBy("dev.weir.connectors..")
        .layer("programs")
        .definedBy("dev.weir.cli..", "dev.weir.benchmarks..")
        .whereLayer("batch")
        .mayNotAccessAnyLayer()
        .whereLayer("checkpoint")
        .mayOnlyAccessLayers("batch")
        .whereLayer("streaming")
        .mayOnlyAccessLayers("batch", "checkpoint")
        .whereLayer("connectors")
        .mayOnlyAccessLayers("batch", "streaming")
        .whereLayer("programs")
        .mayOnlyAccessLayers("batch", "streaming", "connectors")
        .check(WEIR);
  }

  @Test
  void programsUseThePublicApiAlone() {
    noClasses()
        .that()
        .resideInAnyPackage("dev.weir.cli..", "dev.weir.benchmarks..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.weir..internal..")
        .check(WEIR);
  }

  @Test
  void connectorsNeedNothingThatAUsersOwnCouldNotHave() {
    noClasses()
        .that()
        .resideInAPackage("dev.weir.connectors..")
        .should()
        .dependOnClassesThat(
            resideInAPackage("dev.weir..internal..")
                .and(not(resideInAPackage("dev.weir.connectors.."))))
        .check(WEIR);
  }

  @Test
  void theCheckpointKnowsNothingOfHowBatchesRun() {
    noClasses()
        .that()
        .resideInAPackage("dev.weir.checkpoint..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "..internal.plan..", "..internal.local..", "..internal.step..", "..internal.shuffle..")
        .check(WEIR);
  }

  @Test
  void onlyTheEnvironmentChoosesARunnerAndAStore() {
    noClasses()
        .that()
        .resideOutsideOfPackages("..internal.setup..", "..internal.local..", "..internal.rocks..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "dev.weir.batch.internal.local..",
            "dev.weir.checkpoint.internal.rocks..",
            "org.rocksdb..")
        .check(WEIR);
  }

  @Test
  void internalPackagesFormNoCycle() {
    slices().matching("dev.weir.(*).internal.(*)..").should().beFreeOfCycles().check(WEIR);
  }

  @Test
  void noPublicSignatureShowsAnInternalType() {
    List<JavaMember> api =
        WEIR.stream()
            .filter(type -> !isInternal(type) && type.getModifiers().contains(JavaModifier.PUBLIC))
            .flatMap(type -> type.getMembers().stream())
            .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
            .toList();
    assertThat(api)
        .isNotEmpty()
        .noneMatch(
            member ->
                member.getAllInvolvedRawTypes().stream().anyMatch(ArchitectureTest::isInternal));
  }

  private static boolean isInternal(JavaClass type) {
    return type.getPackageName().contains(".internal");
  }
}
