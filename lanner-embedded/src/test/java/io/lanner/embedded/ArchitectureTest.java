package io.lanner.embedded;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses LANNER = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("io.lanner");
    private static final String[] DETERMINISTIC = {"io.lanner.store..", "io.lanner.engine.."};
    private static final String FILE_DISK = "io\\.lanner\\.store\\.FileDisk(\\$.*)?";
    private static final String SYSTEM_TIME = "io\\.lanner\\.store\\.Time\\$1";

    @Test
    void aModuleDependsOnlyOnThoseBelowIt() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .ensureAllClassesAreContainedInArchitecture()
                .layer("embedded")
                .definedBy("io.lanner.embedded..")
                .layer("client")
                .definedBy(
                        "io.lanner", "io.lanner.client..", "io.lanner.component", "io.lanner.jdbc", "io.lanner.trigger")
                .layer("net")
                .definedBy("io.lanner.net..")
                .layer("engine")
                .definedBy("io.lanner.engine..")
                .layer("store")
                .definedBy("io.lanner.store..")
                .layer("core")
                .definedBy("io.lanner.core..")
                .whereLayer("client")
                .mayOnlyAccessLayers("core")
                .whereLayer("net")
                .mayOnlyAccessLayers("engine", "store", "core")
                .whereLayer("engine")
                .mayOnlyAccessLayers("store", "core")
                .whereLayer("store")
                .mayOnlyAccessLayers("core")
                .whereLayer("core")
                .mayNotAccessAnyLayer()
                .check(LANNER);
    }

    @Test
    void theCoreNeedsOnlyTheJdk() {
        classes()
                .that()
                .resideInAPackage("io.lanner.core..")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage("io.lanner.core..", "java..", "javax.crypto..", "org.jspecify..")
                .check(LANNER);
    }

    @Test
    void theStoreAndEngineUseNoSockets() {
        noClasses()
                .that()
                .resideInAnyPackage(DETERMINISTIC)
                .should()
                .dependOnClassesThat()
                .haveNameMatching(
                        "(javax?\\.net\\.|io\\.netty\\.|java\\.nio\\.channels\\..*(Socket|Datagram|Select)).*")
                .check(LANNER);
    }

    @Test
    void theyReachFilesOnlyThroughTheDiskTheyAreGiven() {
        noClasses()
                .that()
                .resideInAnyPackage(DETERMINISTIC)
                .and()
                .haveNameNotMatching(FILE_DISK)
                .should()
                .dependOnClassesThat()
                .haveNameMatching(
                        "java\\.(nio\\.file\\.Files|nio\\.channels\\..*FileChannel|io\\.(RandomAccess)?File(InputStream|OutputStream|Reader|Writer)?)")
                .check(LANNER);
    }

    @Test
    void theyReadNoSystemClock() {
        assertNoCalls(
                "java\\.lang\\.System\\.(nanoTime|currentTimeMillis)\\(\\)|java\\.time\\.(\\w+\\.now|(Clock|InstantSource)\\.(system|tick)).*"
                        + "|java\\.util\\.Date\\.<init>\\(\\)|io\\.lanner\\.store\\.Time\\.SYSTEM");
    }

    @Test
    void theyStartNoThreadsAndNeverSleep() {
        assertNoCalls(
                "java\\.lang\\.Thread\\..*|java\\.util\\.Timer\\..*|.*\\.parallel(Stream)?\\(\\)"
                        + "|java\\.util\\.concurrent\\.(Executors|\\w*Pool\\w*|locks\\.LockSupport|TimeUnit\\.sleep|CompletableFuture\\.\\w+Async)\\b.*");
    }

    @Test
    void theyDrawNoUnseededRandomness() {
        assertNoCalls(
                "java\\.util\\.(Splittable)?Random\\.<init>\\(\\)|.*\\.(SecureRandom|ThreadLocalRandom)\\..*|.*\\.randomUUID\\(\\)"
                        + "|java\\.lang\\.(Strict)?Math\\.random\\(\\)|.*\\.RandomGenerator\\.(of|getDefault)\\(.*|.*\\.shuffle\\(java\\.util\\.List\\)");
    }

    private static void assertNoCalls(String targets) {
        noClasses()
                .that()
                .resideInAnyPackage(DETERMINISTIC)
                .and()
                .haveNameNotMatching(FILE_DISK + "|" + SYSTEM_TIME)
                .should()
                .accessTargetWhere(DescribedPredicate.describe(
                        targets,
                        (JavaAccess<?> access) -> !access.getOriginOwner().equals(access.getTargetOwner())
                                && access.getTarget().getFullName().matches(targets)))
                .check(LANNER);
    }
}
