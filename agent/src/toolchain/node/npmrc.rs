//! What a step that resolves needs of the user's npm settings: registries, their credentials and the proxy.

use std::collections::BTreeMap;

use crate::files;
use crate::secrets::Secrets;
use crate::text::regex;

#[derive(Default)]
pub struct Npmrc {
    /// The `.npmrc` of the step's home, which pnpm and Yarn 1 read too.
    pub text: String,
    pub variables: BTreeMap<String, String>,
}

impl Npmrc {
    pub fn of_user(secrets: &mut Secrets) -> Self {
        let variable = |name: &str| files::variable(name).or_else(|| files::variable(&name.to_uppercase()));
        let file = variable("npm_config_userconfig").map_or(files::home().join(".npmrc"), Into::into);
        let mut text = std::fs::read_to_string(file).unwrap_or_default();
        text.extend(variable("npm_config_registry").map(|registry| format!("\nregistry={registry}")));
        Self::of(&text, files::variable, secrets)
    }

    fn of(text: &str, variable: impl Fn(&str) -> Option<String>, secrets: &mut Secrets) -> Self {
        let wanted = regex(
            r"^(?:(?:@[\w.-]+:)?registry|//\S+:(?:_authToken|_auth|_password|username)|(?:https-|no)?proxy|strict-ssl|always-auth)$",
        );
        let reference = regex(r"\$\{(\w+)\??\}");
        let entries = text
            .lines()
            .filter_map(|line| line.split_once('='))
            .map(|(name, value)| (name.trim(), value.trim().trim_matches('"')));
        let mut result = Self::default();
        for (name, value) in entries.filter(|(name, _)| wanted.is_match(name)) {
            let value = reference.replace_all(value, |found: &regex::Captures| variable(&found[1]).unwrap_or_default());
            secrets.add_urls_in(&value);
            if name.contains(":_") {
                secrets.add(&value);
            }
            result.text += &format!("{name}={value}\n");
            if name == "registry" {
                // Later versions of Yarn read no `.npmrc`.
                result.variables.insert("YARN_NPM_REGISTRY_SERVER".to_owned(), value.trim_end_matches('/').to_owned());
            }
        }
        result
    }
}

#[cfg(test)]
mod tests {
    use super::Npmrc;
    use crate::secrets::Secrets;

    #[test]
    fn keeps_only_the_registries_and_masks_their_tokens() {
        let text =
            "registry = https://mirror.test/\nscript-shell=/bin/other\n; proxy=old\n//mirror.test/:_authToken=${KEY}\n";
        let mut secrets = Secrets::default();
        let picked = Npmrc::of(text, |name| (name == "KEY").then(|| "made-up-token".to_owned()), &mut secrets);
        assert_eq!(picked.text, "registry=https://mirror.test/\n//mirror.test/:_authToken=made-up-token\n");
        assert!(!secrets.mask("sent made-up-token").contains("made-up-token"));
    }
}
