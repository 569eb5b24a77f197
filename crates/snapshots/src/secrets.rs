//! The files whose content is never shown, since no redaction can be trusted to know every secret in them.

use trace::{listed, path};

const NAMES: &str = ".npmrc .yarnrc.yml .pypirc .netrc _netrc .pgpass .my.cnf .htpasswd .git-credentials .dockercfg \
    .s3cfg .boto .vault-token auth.json kubeconfig wp-config.php local.properties local.settings.json";
const EXTENSIONS: &str = "env pem key p8 p12 pfx ppk jks keystore gpg asc age ovpn tfvars token";
const FOLDERS: &str = ".ssh .aws .kube .gnupg .docker secrets .secrets";
const STARTS: [&str; 7] = [".env", "secrets.", "credentials.", "id_rsa", "id_dsa", "id_ecdsa", "id_ed25519"];
/// In the name of anything but source code.
const WORDS: [&str; 7] = ["secret", "credential", "password", "passwd", "service-account", "api_key", "apikey"];

/// Whether a file of this path is meant to hold secrets.
pub(crate) fn holds_secrets(file: &str) -> bool {
    let file = file.to_lowercase();
    let name = path::name(&file);
    guard::is_private(&file)
        || listed(NAMES, name)
        || STARTS.iter().any(|start| name.starts_with(start))
        || name.split('.').skip(1).any(|extension| listed(EXTENSIONS, extension))
        || file.split('/').any(|folder| listed(FOLDERS, folder))
        || (!path::is_source(&file) && WORDS.iter().any(|word| name.contains(word)))
}

#[cfg(test)]
mod tests {
    use super::holds_secrets;

    #[test]
    fn settings_and_keys_hold_secrets_and_code_about_them_does_not() {
        for file in [".env", "api/.ENV.local", "prod.env.bak", "tls/site.pem", ".aws/config", "Passwords.txt", "id_rsa"]
        {
            assert!(holds_secrets(file), "{file}");
        }
        for file in ["src/secret.rs", "src/env.ts", "notes.md", "keyboard.py"] {
            assert!(!holds_secrets(file), "{file}");
        }
    }
}
