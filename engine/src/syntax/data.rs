//! The languages of configuration files: XML, YAML, TOML and JSON.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::{Grammar, Lang, Language, Nesting, Node};
use crate::source::{Charset, Unreadable};

pub const XML: Lang = &Data {
    names: &["xml"],
    extensions: &["xml", "xsd", "xsl", "xslt", "wsdl", "pom"],
    grammar: &XML_GRAMMAR,
    nesting: Nesting::Tags,
    strings: &["AttValue"],
    stand_in: Some('a'),
};
pub const YAML: Lang = &Data {
    names: &["yaml", "yml"],
    extensions: &["yml", "yaml"],
    grammar: &YAML_GRAMMAR,
    nesting: Nesting::Brackets,
    strings: &["double_quote_scalar", "single_quote_scalar", "block_scalar"],
    stand_in: None,
};
pub const TOML: Lang = &Data {
    names: &["toml"],
    extensions: &["toml"],
    grammar: &TOML_GRAMMAR,
    nesting: Nesting::Brackets,
    strings: &["string", "quoted_key"],
    stand_in: Some('1'),
};
pub const JSON: Lang = &Data {
    names: &["json"],
    extensions: &["json"],
    grammar: &JSON_GRAMMAR,
    nesting: Nesting::Brackets,
    strings: &[],
    stand_in: Some('1'),
};

static XML_GRAMMAR: Grammar = Grammar::new(|| tree_sitter_xml::LANGUAGE_XML.into());
static YAML_GRAMMAR: Grammar = Grammar::new(|| tree_sitter_yaml::LANGUAGE.into());
static TOML_GRAMMAR: Grammar = Grammar::new(|| tree_sitter_toml_ng::LANGUAGE.into());
static JSON_GRAMMAR: Grammar = Grammar::new(|| tree_sitter_json::LANGUAGE.into());

struct Data {
    names: &'static [&'static str],
    extensions: &'static [&'static str],
    grammar: &'static Grammar,
    nesting: Nesting,
    /// The kinds whose children are their quotes and not their text, so that a pattern with one would match any.
    strings: &'static [&'static str],
    /// What the grammar takes, in place of a capture's characters, both as a name and as a value.
    stand_in: Option<char>,
}

impl Language for Data {
    fn names(&self) -> &'static [&'static str] {
        self.names
    }

    fn extensions(&self) -> &'static [&'static str] {
        self.extensions
    }

    fn grammar(&self) -> &'static Grammar {
        self.grammar
    }

    fn nesting(&self) -> Nesting {
        self.nesting
    }

    fn charset(&self, bytes: &[u8]) -> Result<Charset, Unreadable> {
        Ok(Charset::guess(bytes))
    }

    fn mask(&self, text: &str) -> Option<String> {
        static CAPTURE: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"\$+[A-Z_][A-Z0-9_]*|\$\$\$").expect("the pattern is fixed"));
        let stand_in = self.stand_in.filter(|_| text.contains('$'))?;
        let masked = CAPTURE.replace_all(text, |found: &Captures| {
            let found = found.get_match();
            let before = &text[..found.start()];
            // `name=$VALUE` in a tag stands for the value with its quotes.
            let is_attribute = stand_in == 'a' && before.ends_with('=') && {
                let tag = &before[before.rfind(['<', '>']).unwrap_or(0)..];
                tag.starts_with('<') && ['"', '\''].iter().all(|quote| tag.matches(*quote).count().is_multiple_of(2))
            };
            let filler = |length| stand_in.to_string().repeat(length);
            if is_attribute { format!("\"{}\"", filler(found.len() - 2)) } else { filler(found.len()) }
        });
        Some(masked.into_owned())
    }

    fn trims_trees(&self) -> bool {
        !self.strings.is_empty()
    }

    fn trim(&self, node: Node) -> Option<std::ops::Range<usize>> {
        if node.parent().is_some_and(|parent| self.strings.contains(&parent.kind())) {
            return None;
        }
        // Without the white space between its elements a pattern fits XML of any layout.
        let text = node.text();
        match (node.kind(), text.trim()) {
            ("CharData", "") => None,
            ("CharData" | "content", kept) => {
                let start = node.end() - text.trim_start().len();
                Some(start..start + kept.len())
            }
            _ => Some(node.range()),
        }
    }
}
