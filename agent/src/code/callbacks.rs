//! Tests in JavaScript and TypeScript, which are callbacks with a title.

use portwright_engine::Node;
use portwright_engine::syntax::javascript::nodes::{FUNCTIONS, arguments, callee};

/// The title of the test or suite whose callback is `function`. Skipping one keeps its title.
fn title<'t>(function: Node<'t>, names: &[&str]) -> Option<&'t str> {
    let call = function
        .parent()
        .filter(|list| FUNCTIONS.contains(&function.kind()) && list.kind() == "arguments")?
        .parent()?;
    let mut words = callee(call)?.text().split(['.', '(', '`']).take(2);
    words.any(|word| names.contains(&word.strip_prefix('x').unwrap_or(word))).then_some(())?;
    Some(arguments(call).next().filter(|&first| first != function)?.text().trim_matches(['\'', '"', '`']))
}

pub(super) fn test_title(function: Node<'_>) -> Option<&str> {
    title(function, &["it", "test", "specify"])
}

pub(super) fn suite_title(function: Node<'_>) -> Option<&str> {
    title(function, &["describe", "suite", "context"])
}

/// The titles of the suites round a test, outermost first.
pub(super) fn suite_titles(function: Node) -> String {
    let mut titles: Vec<_> = function.ancestors().filter_map(suite_title).collect();
    titles.reverse();
    titles.join(" ")
}
