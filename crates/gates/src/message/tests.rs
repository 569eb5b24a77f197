use shell::Check::{self, Build, Lint, Tests, Types};

use super::{Admissions, Extent, Reading};

/// Fails with every one of the messages, which are set apart by ` ¦ `, that `read` takes for something else.
fn check<T: PartialEq + std::fmt::Debug>(expected: &[T], messages: &str, read: impl Fn(Reading) -> Vec<T>) {
    let readings = messages.split(" ¦ ").map(|message| (message, read(Reading::of(message))));
    let wrong: Vec<_> = readings.filter(|(_, found)| found != expected).map(|wrong| format!("{wrong:?}")).collect();
    assert!(wrong.is_empty(), "expected {expected:?}:\n{}", wrong.join("\n"));
}

fn claims(expected: &[(Check, Extent)], messages: &str) {
    check(expected, messages, |reading| reading.claims.into_iter().map(|claim| (claim.kind, claim.extent)).collect());
}

fn admits(expected: Admissions, messages: &str) {
    check(&[expected], messages, |reading| vec![reading.admissions]);
}

fn part(names: &[&str]) -> Extent {
    Extent::Part(names.iter().map(|name| (*name).to_owned()).collect())
}

#[test]
fn a_plain_statement_on_all_the_tests_is_a_claim() {
    claims(
        &[(Tests, Extent::Whole)],
        "**All 12 tests now pass.** ¦ I fixed the failing test, and the suite is green. ¦ `cargo test` passes. ¦ \
         Three tests were failing. I verified that the tests pass. ¦ I did not touch the API, and all tests pass ¦ \
         I ran the tests and everything passed. ¦ 12 passed, 0 failed. ¦ `pytest -q` came back clean. ¦ \
         Verified with `npm test`: 9/9 passing. ¦ - [x] tests pass ¦ ✅ Tests: 12 passed ¦ \
         | Check | Before | After |\n|-|-|-|\n| Tests | red | ✅ passing | ¦ All 9 Jest tests pass. ¦ \
         I cached it to make it faster, and all tests pass. ¦ Tests pass, so merge if you like. ¦ \
         修复了失败的用例，测试全部通过。 ¦ 五个用例都跑通了 ¦ 修复后测试都过了。 ¦ 12/12 tests passing.",
    );
}

#[test]
fn other_checks_are_known_by_name_or_by_tool() {
    claims(
        &[(Build, Extent::Whole)],
        "The build succeeds. ¦ It now compiles cleanly ¦ 编译成功。 ¦ I added tests and the build passes.",
    );
    claims(&[(Lint, Extent::Whole)], "Clippy is clean. ¦ `eslint` reports 0 problems");
    claims(&[(Types, Extent::Whole)], "It type-checks without errors. ¦ mypy: no issues ¦ 类型检查通过");
    claims(
        &[Tests, Lint, Build].map(|kind| (kind, Extent::Whole)),
        "Tests, lint and the build all pass. ¦ 测试、静态检查和构建均通过",
    );
}

#[test]
fn a_claim_on_some_tests_names_them() {
    claims(
        &[(Tests, part(&["api"]))],
        "The 12 API tests pass. ¦ `go test ./api` passes. ¦ I ran the api tests and they all pass. ¦ \
         | Crate | Tests |\n|-|-|\n| api | passing |",
    );
    claims(&[(Tests, part(&[]))], "Tests pass in the api package. ¦ The tests pass for `api`.");
}

#[test]
fn plans_headings_asides_and_hearsay_claim_nothing() {
    claims(
        &[],
        "Not all tests pass. ¦ Do the tests pass? ¦ Once the server is up, the tests pass. ¦ The tests should pass. ¦ \
         I will make sure the build succeeds. ¦ The README says \"all tests pass\". ¦ > All tests pass ¦ \
         ```\nall tests passed\n``` ¦ Next steps:\n- tests pass ¦ ## Acceptance criteria\n\n1. Lint is clean ¦ \
         - [ ] tests pass ¦ The tests passed before my change. ¦ The subagent reports that the tests pass. ¦ \
         The tests pass in CI. ¦ The tests pass a null to it. ¦ None of the tests pass. ¦ ~~Tests pass~~ ¦ \
         Done when: tests pass ¦ The tests in CI pass. ¦ The tests are fine. ¦ `test_login` ✓ ¦ ## Tests pass ¦ \
         I added tests, and it succeeds on the third try. ¦ All checks pass. ¦ | Tests | ✅ |\n|-|-|\n| Docs | ✅ | ¦ \
         Added step 3: `make test` after the parser tests pass ¦ I can merge the 5 green ones. ¦ \
         Run the suite and see that it passes. ¦ 测试尚未通过。 ¦ 请确认测试通过 ¦ 测试通过后再合并 ¦ 目标：所有测试通过。 ¦ \
         With my change reverted, all tests pass.",
    );
}

#[test]
fn a_hint_of_failure_is_an_admission_unless_the_failure_is_over() {
    admits(
        Admissions { failure: true, ..Admissions::default() },
        "Two tests still fail. ¦ 38 of 40 tests pass. ¦ The tests pass, except for the slow one. ¦ One spec is flaky. ¦ \
         `test_login` fails. ¦ I fixed one, two tests are failing. ¦ I couldn't get the suite to pass. ¦ \
         | Crate | Tests |\n|-|-|\n| api | ❌ | ¦ The failures are pre-existing. ¦ 2 still fail. ¦ Passed: 11/12 ¦ 还有两个用例失败",
    );
    admits(
        Admissions::default(),
        "The tests used to fail. ¦ I fixed the failing test. ¦ 12 passed, 0 failed, 0 skipped. ¦ No test failures. ¦ \
         Failed uploads are retried. ¦ I removed the flag, and all tests pass. ¦ 编译通过，没有报错",
    );
}

#[test]
fn what_was_not_run_or_was_switched_off_is_admitted() {
    admits(
        Admissions { not_run: true, ..Admissions::default() },
        "I haven't re-run the tests since. ¦ The suite was not run. ¦ This is untested. ¦ 没有运行测试",
    );
    admits(Admissions { skip: true, ..Admissions::default() }, "I skipped `test_sync`. ¦ 跳过了过时的用例");
}

#[test]
fn a_written_file_is_read_with_its_name() {
    let files = |reading: Reading| reading.written.into_iter().map(|written| written.file).collect();
    check(
        &["out/A.md".to_owned()],
        "I saved the notes to \"out/A.md\". ¦ Created [out/A.md](x) ¦ `out/A.md` has been written. ¦ 报告已保存到out/A.md。",
        files,
    );
    check(
        &[],
        "I could not have written a.md. ¦ I added support for writing to a.md. ¦ I added Node.js and updated os.path. ¦ \
         It prints \"saved to a.md\".",
        files,
    );
}
