use super::{MASK, all_shapes, redact};

#[test]
fn secrets_are_masked_and_their_surroundings_kept() {
    for (text, expected) in [
        ("PGPASSWORD=swordfish psql -h db", "PGPASSWORD=[redacted] psql -h db"),
        ("export API_KEY=\"a b c\"", "export API_KEY=\"[redacted]\""),
        ("postgres://app:p@ss@db:5432/app", "postgres://app:[redacted]@db:5432/app"),
        ("The password is tr0ub4dor for now", "The password is [redacted] for now"),
        ("数据库密码是abc12345，端口不变", "数据库密码是[redacted]，端口不变"),
        ("mysql -u root -pswordfish app", "mysql -u root -p[redacted] app"),
        ("curl -u bob:swordfish localhost", "curl -u bob:[redacted] localhost"),
        ("Authorization: Bearer 9f8e7d6c5b", "Authorization: Bearer [redacted]"),
        ("db:\n  password: swordfish\n", "db:\n  password: [redacted]\n"),
        (r#"{"password": "swordfish"}"#, r#"{"password": "[redacted]"}"#),
        ("login --token abcdef", "login --token [redacted]"),
        (&format!("key ghp_{}.", "a1".repeat(18)), "key [redacted]."),
        ("-----BEGIN RSA PRIVATE KEY-----\nAAAA\n-----END RSA PRIVATE KEY-----\nok", "[redacted]\nok"),
    ] {
        assert_eq!(redact(text), expected);
        assert_eq!(redact(expected), expected, "redacting twice changes nothing more");
    }
}

#[test]
fn talk_about_secrets_is_left_alone() {
    for text in [
        "The password is stored in the vault, and the token expires hourly.",
        "GITHUB_TOKEN=$GH_TOKEN gh pr list",
        "password=<your password>",
        "max_tokens=4096 with tokenizer2024",
        "risk-assessment-for-the-whole-team",
        "mkdir -p build && ssh -p 2222 host",
        "密码错误时请重试",
    ] {
        assert_eq!(redact(text), text);
    }
}

/// The text of an example, and what is left of it.
fn marked(example: &str) -> (String, String) {
    let example = example.replace('~', "q7Xw2Lm9Zt");
    let parts = example.split(['«', '»']).enumerate();
    (example.replace(['«', '»'], ""), parts.map(|(n, part)| if n % 2 == 1 { MASK } else { part }).collect())
}

#[test]
fn each_shape_finds_its_example() {
    for shape in all_shapes() {
        let (text, expected) = marked(shape.example);
        assert!(!shape.find(&text, &text.to_ascii_lowercase()).is_empty(), "{}", shape.name);
        assert_eq!(redact(&text), expected, "{}", shape.name);
    }
}

#[test]
fn a_name_is_known_in_any_spelling_and_format() {
    for example in [
        "PRICING_KEY=«~» DB_PW=«swordfish» make",
        "const apiSecret = '«~»';",
        r#"-d "{\"authToken\":\"«~»\"}""#,
        "[db]\npassword = \"«two words»\"",
        "<Password>«swordfish»</Password>",
        r#"<add key="MailPassword" value="«~»"/>"#,
        "- name: DB_PASSWORD\n  value: «~»",
        "//registry.test/:_authToken=«~»",
        "Server=db;Uid=app;Pwd=«swordfish»;Encrypt=true",
        "https://files.test/a?X-Amz-Signature=«~»&part=2",
        "ENV SECRET_KEY_BASE «~»",
        "We changed the password of the wiki to «~».",
        "os.environ.setdefault('API_KEY', '«~»')",
    ] {
        let (text, expected) = marked(example);
        assert_eq!(redact(&text), expected);
    }
}

#[test]
fn harmless_names_and_values_stay() {
    for text in [
        "SORT_KEY=name CACHE_KEY=deps9f8e7d6c PWD=/srv/app",
        "--- PASS: TestLogin2FA (0.01s)",
        "connect(password=password, token=self.token, secret=load())",
        "session: 0b1c2d3e-1111-4222-8333-444455556666",
        "The token bug came with commit 9f8e7d6.",
        "TLS_KEY=certs/site2.pem",
        "password: string;",
        "Secret detected! Give --api-key API_KEY",
    ] {
        assert_eq!(redact(text), text);
    }
}

#[test]
fn an_everyday_command_compiles_no_pattern() {
    for command in ["git commit -m 'add a key'", "mkdir -p out && cargo test", "curl -s http://localhost:8080/"] {
        assert!(!all_shapes().any(|shape| shape.shows_in(command)), "{command}");
    }
}

#[test]
fn a_random_value_is_masked_under_any_name() {
    for example in [
        "MAILER=«~~~» npm run mail",
        "export relay='«~!~&~»'",
        "$env:MAILER = \"«~~»\"; npm run mail",
        "send --via «~~» --to=«~/~+~==» -x \"«~_~-~»\"",
        "docker run -e MAILER=«key-3f9a1c07be52d8846a0f17c9e3b5d2a4» app",
        "Run it with MAILER=«xkqzjwpfhvbmtdgyrlcnwqzkxjvpfhsu».",
    ] {
        let (text, expected) = marked(example);
        assert_eq!(redact(&text), expected);
    }
}

#[test]
fn nearly_every_random_value_of_each_alphabet_is_masked() {
    let (small, capitals, digits) = ("abcdefghijklmnopqrstuvwxyz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "0123456789");
    let mut dice = fastrand::Rng::with_seed(1);
    for (alphabet, most_missed) in [
        (format!("{small}{capitals}{digits}"), 1),
        (format!("{small}{capitals}{digits}+/"), 10),
        (format!("{small}{capitals}{digits}-_"), 10),
        (format!("{small}{capitals}"), 10),
        (format!("{small}{digits}"), 10),
        (format!("{capitals}{digits}"), 10),
        (format!("abcdef{digits}"), 1),
        (small.to_owned(), 50),
    ] {
        let mut value = || (0..32).map(|_| char::from(dice.choice(alphabet.bytes()).unwrap())).collect::<String>();
        let missed = (0..1000).filter(|_| redact(&format!("MAILER={} make", value())) != "MAILER=[redacted] make");
        let missed = missed.count();
        assert!(missed <= most_missed, "{missed} of 1000 in {alphabet}");
    }
}

#[test]
fn hashes_ids_paths_versions_and_long_names_stay() {
    for text in [
        "REF=c80f993e753826a02166780c6f2b9ae156aaf32a git diff --stat d169a2951ae5c37a23cb670beae6775bbce33d6a..HEAD",
        "IMAGE=app@sha256:9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08",
        "fetch --md5 098f6bcd4621d373cade4e832627b4f6 --integrity=sha512-q7Xw2Lm9Ztq7Xw2Lm9Ztq7Xw2Lm9Zt==",
        "TENANT=f6199adc-fdea-4388-a5e1-9e0b850328b2",
        "OUT=/tmp/tmp.q7Xw2Lm9Zt/out CC=/nix/store/7q2xw9zlm4kd8vb1njc5hr3ypg6sf0ai-gcc-13/bin/gcc",
        "ls -l target/debug/build/app-e03eec5209cade06/out -d cache/q7Xw2Lm9Ztq7Xw2Lm9Zt",
        "V=v0.0.0-20240101120000-3f9a1c07be52 make --target x86_64-pc-windows-msvc --abi cp312-manylinux2014_x86_64",
        "go test -run TestParseHTTP2FrameWithTLS13 --filter=XMLHttpRequestJSONBodyTest",
        "git log --format=%H%x09%an%x09%ad%x09%s%x09%cn%x09%cd",
        "kubectl logs -f checkout-worker-7d4b9c8f6d-x2x9z",
        "CIPHER=TLS_ECDHE_RSA_WITH_CHACHA20_POLY1305_SHA256",
    ] {
        assert_eq!(redact(text), text);
    }
}
