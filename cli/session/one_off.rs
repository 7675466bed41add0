//! A rule that is given on the command line.

use portwright_engine::syntax::{JAVA, PYTHON, javascript};
use portwright_engine::{Pack, rule::yaml};
use serde_json::json;

const ID: &str = "pattern";

#[derive(Default, clap::Args)]
pub struct OneOff {
    /// Match this code, in which $NAME stands for any node, in place of the project's own packs and rules
    #[arg(long, short, value_name = "PATTERN", allow_hyphen_values = true)]
    pattern: Option<String>,

    /// What a match of --pattern becomes
    #[arg(long, short, value_name = "FIX", requires = "pattern", allow_hyphen_values = true)]
    rewrite: Option<String>,

    /// The language of --pattern [default: each of Java, Python, JavaScript and TypeScript that it is code of]
    #[arg(long, short, value_name = "LANGUAGE", requires = "pattern")]
    lang: Option<String>,
}

impl OneOff {
    pub fn pack(&self) -> anyhow::Result<Option<Pack>> {
        let Some(pattern) = &self.pattern else { return Ok(None) };
        let load = |language: serde_json::Value| {
            let mut rule = json!({ "id": ID, "language": language, "message": pattern.replace('$', ""), "rule": { "pattern": pattern } });
            self.rewrite.iter().for_each(|fix| rule["fix"] = json!(fix));
            yaml::from_text("--pattern", &rule.to_string())
                .map_err(|error| anyhow::anyhow!("--pattern: {}", error.cause))
        };
        let rules = match &self.lang {
            Some(name) => load(json!(name))?,
            None => {
                let all = [JAVA, PYTHON]
                    .into_iter()
                    .chain(javascript::LANGUAGES)
                    .map(<dyn portwright_engine::Language>::name);
                let fitting: Vec<_> = all.filter(|name| load(json!(name)).is_ok()).collect();
                load(if fitting.is_empty() { json!(JAVA.name()) } else { json!(fitting) })?
            }
        };
        Ok(Some(Pack::new(ID, "The rule given with --pattern", rules)))
    }
}
