//! Tests in JavaScript and TypeScript, which are callbacks with a title.

use portwright_engine::Node;
use portwright_engine::language::javascript::nodes::{FUNCTIONS, arguments, callee};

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

/// The titles of the suites round a test, outermost first.
pub(super) fn suite_titles(function: Node) -> String {
    let mut titles: Vec<_> =
        function.ancestors().filter_map(|outer| title(outer, &["describe", "suite", "context"])).collect();
    titles.reverse();
    titles.join(" ")
}

/// Whether `node` starts an assertion: `assert.equal(…)`, `expect(…)`, `t.assert.ok(…)`, `a.should`.
pub(super) fn is_assertion(node: Node) -> bool {
    match node.kind() {
        "call_expression" => callee(node).filter(|function| !function.text().contains('(')).is_some_and(|function| {
            function.text().split('.').any(|word| {
                word.starts_with("assert") || word.starts_with("expect") || word.to_lowercase().ends_with("equal")
            })
        }),
        "member_expression" => node.field("property").is_some_and(|property| property.text() == "should"),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use crate::gate::Suite;

    #[test]
    fn a_test_may_not_lose_its_assertion() {
        let suite = |body: &str| {
            Suite::of(&[("a.test.ts".to_owned(), format!("describe('a', () => {{ it('b', () => {{ {body} }}) }})"))])
        };
        let before = suite("expect(f()).toBe(1);");
        let faults =
            |body| before.check(&before, &suite(body)).into_iter().map(|problem| problem.message).collect::<Vec<_>>();
        assert_eq!(faults("setUp();\nexpect( f() ).toBe(1)"), [""; 0]);
        for weakened in
            ["expect(f()).toBe(2);", "if (false) expect(f()).toBe(1);", "if (a) return; expect(f()).toBe(1);", "f();"]
        {
            assert_eq!(faults(weakened), ["a.test.ts: a.b no longer asserts what it did"]);
        }
    }
}
