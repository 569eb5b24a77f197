//! Java, Kotlin, Scala and Clojure.

use super::entry::Example::{Is, Verb};
use super::entry::{Ecosystem, Program, SEVERAL_TASKS, Selector, Tasks, UNKNOWN, compiled, with};
use crate::Check;
use crate::Kind::{Build, DryRun, Launcher, Lint, SkipsTests, Tests};

const TESTS_AND_BUILD: &[Check] = &[Check::Tests, Check::Build];

pub(super) const JVM: Ecosystem = compiled("jvm", JVM_PROGRAMS);
const JVM_PROGRAMS: &[Program] = &[
    Program {
        names: "mvn mvnw",
        uses: &[with("-DskipTests -Dmaven.test.skip", &[SkipsTests])],
        valued: "-f -pl -P -s -T",
        tasks: Some(Tasks { built_in: &[("verify package install", TESTS_AND_BUILD)], ..SEVERAL_TASKS }),
        selectors: &[("-pl --projects", Selector::Package)],
        called: &[("junit", Check::Tests), ("checkstyle", Check::Lint)],
        family: "maven",
        example: Is("./mvnw -pl api clean verify", Tests),
        ..UNKNOWN
    },
    Program {
        names: "gradle gradlew",
        uses: &[with("-m", &[DryRun])],
        valued: "-p -x --tests --exclude-task",
        tasks: Some(Tasks { built_in: &[("build check", TESTS_AND_BUILD)], ..SEVERAL_TASKS }),
        selectors: &[("-x --exclude-task", Selector::Exclusion)],
        family: "maven",
        example: Is("./gradlew :api:integrationTest", Tests),
        ..UNKNOWN
    },
    Program { names: "sbt lein", tasks: Some(SEVERAL_TASKS), example: Is("sbt clean test", Tests), ..UNKNOWN },
    Program {
        names: "java",
        kinds: &[Launcher],
        valued: "-cp -classpath -jar",
        example: Verb("java -cp out Main", "Main"),
        ..UNKNOWN
    },
    Program {
        names: "javac kotlinc scalac",
        kinds: &[Build],
        output: "jvm",
        example: Is("javac Main.java", Build),
        ..UNKNOWN
    },
    Program {
        names: "ktlint detekt",
        kinds: &[Lint],
        output: "linter",
        called: &[("ktlint detekt", Check::Lint)],
        example: Is("ktlint", Lint),
        ..UNKNOWN
    },
];
