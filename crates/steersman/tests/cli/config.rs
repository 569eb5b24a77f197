use crate::scratch::{Scratch, utf16};

const FILE: &str = "home/steersman/config.yaml";

#[test]
fn each_setting_is_shown_with_its_source() {
    let scratch = Scratch::new();
    scratch.write(FILE, utf16("# mine\n\ninjectTopK: 2\nrecall: false\n"));
    let shown = scratch.run(&["config"]);
    shown.says(0, "injectTopK: 2  # config.yaml").says(0, "recall.enabled: false  # config.yaml");
    shown.says(0, "recall.threshold: 1.0  # default");
}

#[test]
fn a_bad_setting_names_the_key_the_value_and_the_rule() {
    let scratch = Scratch::new();
    for (yaml, message) in [
        ("injectTopK: 99", "`injectTopK: 99`: expected a whole number from 0 to 10"),
        ("language: fr", "`language: \"fr\"`: expected one of auto, en, zh"),
        ("recall:\n  treshold: 2", "did you mean `recall.threshold`?"),
        ("recall: 3", "`recall: 3`: expected a map"),
        ("a: [", "is not valid YAML"),
    ] {
        scratch.write(FILE, yaml);
        scratch.run(&["search", "x"]).says(2, message);
        scratch.run(&["doctor"]).says(1, message);
    }
}

#[test]
fn an_empty_file_is_no_settings() {
    let scratch = Scratch::new();
    for yaml in ["", "# nothing yet\n", "---\n", "recall:\n  # threshold: 2\n"] {
        scratch.write(FILE, yaml);
        scratch.run(&["config"]).says(0, "injectTopK: 3  # default");
    }
}

#[test]
fn values_are_read_as_people_type_them() {
    let scratch = Scratch::new();
    scratch.write("home/steersman/config.yaml", "injectTopK: '2'\rlearning: Off\rguard:\r  unattended: WARN\r");
    for setting in ["injectTopK: 2 ", "learning.enabled: false", "guard.unattended: \"warn\""] {
        scratch.run(&["config"]).says(0, setting);
    }
}
