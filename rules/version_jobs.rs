//! CI files that have one job for each version of a runtime. Raised, those would be copies under their old names.

use std::ops::Range;
use std::sync::Arc;

use portwright_engine::language::YAML;
use portwright_engine::rule::{Around, Wrapped};
use portwright_engine::{Context, File, Node, Refusal, Rule};

const PAIRS: [&str; 2] = ["block_mapping_pair", "flow_pair"];
/// Smaller numbers are those of tools, as in `maven:3` and `actions/checkout@v4`, or the 1 of Java's 1.8.
const LEAST_VERSION: u32 = 6;

#[derive(Clone)]
struct Sparing;

/// If `rule` is one of `ids`, makes leftovers of its changes in such jobs.
pub fn sparing(rule: Arc<dyn Rule>, ids: &[&str]) -> Arc<dyn Rule> {
    if ids.contains(&&*rule.meta().id) { Wrapped::shared(rule, Sparing) } else { rule }
}

impl Around for Sparing {
    fn around(&self, _: Option<&File>, context: &mut Context, check: impl FnOnce(&mut Context)) {
        context.vetting(check, objection);
    }
}

fn objection(file: &File, site: Range<usize>) -> Option<Refusal> {
    let tree = Some(file).filter(|file| file.language() == Some(YAML))?.tree().ok()?;
    // A site may take in the key before the value, and the line end after it.
    let last = site.start + tree.text()[site].trim_end().len().checked_sub(1)?;
    let setting = tree.covering(last..last + 1).ancestor(&PAIRS)?;
    let (key, value) = (setting.field("key")?.text(), setting.field("value")?.text());
    let has_other_value = |peer: &Node| {
        let mut settings = peer.descendants().filter(|node| node.field("key").is_some_and(|it| it.text() == key));
        settings.any(|other| other.field("value").is_some_and(|it| !versions(it.text()).eq(versions(value))))
    };
    let is_one_of_several = |job: Node| {
        let is_named = label(job).any(|label| versions(label).any(|named| versions(value).any(|own| own == named)));
        let peers = job.parent().into_iter().flat_map(Node::named_children).filter(|peer| *peer != job);
        peers.filter(|peer| is_named || shape(*peer).eq(shape(job))).any(|peer| has_other_value(&peer))
    };
    let reason = "each of several versions has its own job or entry here, and raised they would all be the same; \
        remove those of the old versions, or raise and rename one";
    setting.ancestors().any(is_one_of_several).then(|| Refusal::new("job-for-each-version", reason))
}

/// The key and the `name` of a job, a step or an entry of a list.
fn label(job: Node<'_>) -> impl Iterator<Item = &str> {
    let is_pair = |node: &Node| PAIRS.contains(&node.kind());
    let holders = job.descendants_where(move |node| node == job || !is_pair(&node));
    let entries = holders.flat_map(Node::named_children).filter(is_pair);
    let names = entries.filter(|entry| entry.field("key").is_some_and(|key| key.text() == "name"));
    job.field("key").into_iter().chain(names.filter_map(|name| name.field("value"))).map(Node::text)
}

fn versions(text: &str) -> impl Iterator<Item = u32> {
    let numbers = text.split(|character: char| !character.is_ascii_digit()).filter_map(|digits| digits.parse().ok());
    numbers.filter(|number| *number >= LEAST_VERSION)
}

/// The words of a job, apart from its key.
fn shape(job: Node<'_>) -> impl Iterator<Item = char> {
    job.field("value").unwrap_or(job).text().chars().filter(char::is_ascii_alphabetic)
}
