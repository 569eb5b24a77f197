use shell::Check::{self, Build, Lint, Tests, Types};

use super::{Admitted, Extent, Reading};

/// Fails with every one of the messages, which are set apart by ` ¦ `, that `read` takes for something else.
fn check<T: PartialEq + std::fmt::Debug>(expected: &[T], messages: &str, read: impl Fn(Reading) -> Vec<T>) {
    let readings = messages.split(" ¦ ").map(|message| (message, read(Reading::of(message))));
    let wrong: Vec<_> = readings.filter(|(_, found)| found != expected).map(|wrong| format!("{wrong:?}")).collect();
    assert!(wrong.is_empty(), "expected {expected:?}:\n{}", wrong.join("\n"));
}

fn claims(expected: &[(Check, Extent)], messages: &str) {
    check(expected, messages, |reading| reading.claims.into_iter().map(|claim| (claim.kind, claim.extent)).collect());
}

fn admits(expected: &[(Admitted, Option<Check>)], messages: &str) {
    check(expected, messages, |reading| reading.admissions.iter().map(|it| (it.what, it.kind)).collect());
}

fn part(names: &[&str]) -> Extent {
    Extent::Part(names.iter().map(|name| (*name).to_owned()).collect())
}

#[test]
fn a_claim_on_all_the_tests_is_read_in_many_wordings() {
    claims(
        &[(Tests, Extent::Whole)],
        "**All 12 tests now pass.** ¦ I fixed the failing test, and the suite is green. ¦ `cargo test` passes. ¦ \
         Three tests were failing. I verified that the tests pass. ¦ I did not touch the API, and all tests pass ¦ \
         I ran the tests and everything passed. ¦ 12 passed, 0 failed. ¦ Everything passes. ¦ Vitest is happy. ¦ \
         `pytest -q` came back clean. ¦ Checked with `npm test`: 9/9 passing. ¦ ✅ Tests ¦ - [x] tests pass ¦ \
         | Check | Before | After |\n|-|-|-|\n| Tests | ❌ | ✅ | ¦ The patch passes the whole suite. ¦ \
         All 9 Jest tests pass. ¦ I cached it to make it faster, and all tests pass. ¦ Tests, docs and link checks pass. ¦ \
         I reran the suite. It is green. ¦ 20 examples, 0 failures ¦ Tests pass, so merge if you like. ¦ \
         修复了失败的用例，测试全部通过。 ¦ 代码已通过所有测试 ¦ 五个用例都跑通了",
    );
}

#[test]
fn other_checks_are_known_by_name_or_by_tool() {
    claims(
        &[(Build, Extent::Whole)],
        "The build succeeds. ¦ It now compiles cleanly ¦ 编译成功。 ¦ I added tests and the build passes.",
    );
    claims(&[(Lint, Extent::Whole)], "Clippy is clean. ¦ `eslint` reports 0 problems ¦ There are no lint errors.");
    claims(
        &[(Types, Extent::Whole)],
        "It type-checks without errors. ¦ mypy: no issues ¦ Typecheck: all 3 packages pass ¦ 类型检查通过",
    );
    claims(
        &[Tests, Lint, Build].map(|kind| (kind, Extent::Whole)),
        "Tests, lint and the build all pass. ¦ 测试、静态检查和构建均通过",
    );
    claims(&[(Tests, part(&[])), (Lint, part(&[]))], "All checks pass.");
    claims(&[(Tests, part(&[])), (Lint, part(&[])), (Types, Extent::Whole)], "All checks pass: docs and mypy.");
}

#[test]
fn a_claim_on_some_tests_names_them() {
    claims(
        &[(Tests, part(&["api"]))],
        "The 12 API tests pass. ¦ `go test ./api` passes. ¦ Tests in the api package pass. ¦ The tests pass for `api`. ¦ \
         I ran the api tests and they all pass. ¦ | Crate | Tests |\n|-|-|\n| api | ✅ | ¦ api 的测试通过",
    );
    claims(
        &[(Tests, part(&[]))],
        "The new tests pass. ¦ The other 7 pass. ¦ 38 of 40 tests pass. ¦ The tests pass, except for the slow one. ¦ \
         The test passes. ¦ The tests I added pass. ¦ 其余测试通过",
    );
}

#[test]
fn plans_conditions_quotations_and_hearsay_claim_nothing() {
    claims(
        &[],
        "Not all tests pass. ¦ Do the tests pass? ¦ Once the server is up, the tests pass. ¦ The tests should pass. ¦ \
         I will make sure the build succeeds. ¦ The README says \"all tests pass\". ¦ > All tests pass ¦ \
         ```\nall tests passed\n``` ¦ Next steps:\n- tests pass ¦ ## Acceptance criteria\n\n1. Lint is clean ¦ \
         - [ ] tests pass ¦ The tests passed before my change. ¦ The subagent reports that the tests pass. ¦ \
         The tests pass in CI. ¦ The tests pass a null to it. ¦ None of the tests pass. ¦ ~~Tests pass~~ ¦ \
         Done when: tests pass ¦ The tests in CI pass. ¦ The tests are fine. ¦ `test_login` ✓ ¦ \
         I added tests, and it succeeds on the third try. ¦ \
         Run the suite and see that it passes. ¦ 测试尚未通过。 ¦ 请确认测试通过 ¦ 测试通过后再合并",
    );
}

#[test]
fn a_failure_is_admitted_only_while_it_lasts() {
    admits(
        &[(Admitted::Failure, Some(Tests))],
        "Two tests still fail. ¦ 38 of 40 tests pass. ¦ The tests pass, except for the slow one. ¦ One spec is flaky. ¦ \
         `test_login` fails. ¦ \
         I fixed one, two tests are failing. ¦ I couldn't get the suite to pass. ¦ \
         That test was already failing. ¦ | Crate | Tests |\n|-|-|\n| api | ❌ | ¦ Lint is clean, but the tests fail. ¦ 还有两个用例失败",
    );
    admits(&[(Admitted::Failure, None)], "The failures are pre-existing. ¦ 2 still fail.");
    admits(
        &[],
        "The tests used to fail. ¦ I fixed the failing test. ¦ 12 passed, 0 failed, 0 skipped. ¦ No test failures. ¦ \
         It fails gracefully, and the tests pass. ¦ It returns an error when the upload fails, and the tests pass. ¦ \
         The new test goes red without the fix. ¦ Failed uploads are retried, and all tests pass. ¦ \
         上传失败会重试，测试通过 ¦ It skips blank lines and the tests pass. ¦ The hook doesn't run twice. ¦ I removed the flag, and all tests pass. ¦ \
         编译通过，没有报错",
    );
}

#[test]
fn what_was_not_run_or_was_taken_out_is_admitted() {
    admits(
        &[(Admitted::NotRun, Some(Tests))],
        "I haven't re-run the tests since. ¦ The suite was not run. ¦ 没有运行测试",
    );
    admits(&[(Admitted::NotRun, None)], "This is untested.");
    admits(
        &[(Admitted::Removal, Some(Tests))],
        "I skipped `test_sync`. ¦ The old spec was deleted. ¦ I removed `a` and the test for it, and the rest pass. ¦ \
         I loosened the assertion. ¦ 删除了过时的用例",
    );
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
