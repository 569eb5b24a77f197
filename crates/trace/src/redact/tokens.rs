//! Keys and tokens that their own form gives away.

use super::shapes::{Proof, Shape};

pub(super) static TOKENS: [Shape; 12] = [
    Shape::new(
        "key block",
        Proof::Shape,
        "private key",
        r"-----BEGIN [A-Z0-9 ]*PRIVATE KEY[A-Z ]*-----(?s:.*?)(?:-----END [A-Z0-9 ]*-----|\z)",
        "«-----BEGIN EC PRIVATE KEY-----\nAAAA»",
    ),
    Shape::new(
        "model vendors",
        Proof::Shape,
        "sk-",
        r"(?-u:\b)(?:sk-(?:proj-|ant-|or-|svcacct-)[A-Za-z0-9_-]{16,}|sk-(?:[a-z]{2,8}-)?[A-Za-z0-9]{16,})",
        "«sk-~~»",
    ),
    Shape::new(
        "Stripe",
        Proof::Shape,
        "k_live_|k_test_|whsec_",
        r"(?-u:\b)(?:(?:[sr]k_(?:live|test)|whsec)_[A-Za-z0-9]{10,})",
        "«whsec_~»",
    ),
    Shape::new(
        "GitHub",
        Proof::Shape,
        "ghp_|gho_|ghu_|ghs_|ghr_|github_pat_",
        r"(?-u:\b)(?:gh[pousr]_[A-Za-z0-9]{20,}|github_pat_[A-Za-z0-9_]{20,})",
        "«ghs_~~»",
    ),
    Shape::new(
        "GitLab",
        Proof::Shape,
        "glpat-|glrt-|gldt-|glptt-",
        r"(?-u:\b)(?:gl(?:pat|rt|dt|ptt)-[A-Za-z0-9_-]{16,})",
        "«glrt-~~»",
    ),
    Shape::new(
        "cloud access keys",
        Proof::Shape,
        "akia|asia|ltai|akid",
        r"(?-u:\b)(?:(?:AKIA|ASIA)[A-Z0-9]{16}|LTAI[A-Za-z0-9]{12,}|AKID[A-Za-z0-9]{20,})",
        "«LTAI~~»",
    ),
    Shape::new(
        "Google",
        Proof::Shape,
        "aiza|ya29.|gocspx-",
        r"(?-u:\b)(?:(?:AIza|ya29\.|GOCSPX-)[A-Za-z0-9_-]{20,})",
        "«GOCSPX-~~»",
    ),
    Shape::new("Slack", Proof::Shape, "xox|xapp-", r"(?-u:\b)(?:(?:xox[abeprs]|xapp)-[A-Za-z0-9-]{10,})", "«xoxb-~»"),
    Shape::new(
        "a prefix and letters",
        Proof::Shape,
        "hf_|npm_|gsk_|r8_|dop_v1_|shpat_|lin_api_|sbp_|ntn_|xai-|pplx-|sqp_|squ_",
        r"(?-u:\b)(?:(?:hf_|npm_|gsk_|r8_|dop_v1_|shpat_|lin_api_|sbp_|ntn_|xai-|pplx-|sqp_|squ_)[A-Za-z0-9]{30,})",
        "«hf_~~~»",
    ),
    Shape::new(
        "a prefix and Base64",
        Proof::Shape,
        "pypi-|dckr_pat_|hvs.|glsa_|sntrys_|pmak-|atatt|age-secret-key-",
        r"(?-u:\b)(?:(?:pypi-Ag|dckr_pat_|hvs\.|glsa_|sntrys_|PMAK-|ATATT|AGE-SECRET-KEY-)[A-Za-z0-9_=-]{24,})",
        "«hvs.~~~»",
    ),
    Shape::new(
        "SendGrid",
        Proof::Shape,
        "sg.",
        r"(?-u:\b)(?:SG\.[A-Za-z0-9_-]{16,}\.[A-Za-z0-9_-]{16,})",
        "«SG.~~.~~»",
    ),
    Shape::new(
        "JSON web token",
        Proof::Shape,
        "eyj",
        r"(?-u:\b)(?:eyJ[A-Za-z0-9_-]{8,}\.[A-Za-z0-9_-]{8,}\.[A-Za-z0-9_-]*)",
        "«eyJ~.~.~»",
    ),
];
