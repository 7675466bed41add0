//! The JavaScript engine, which JEP 372 took out of the JDK and which lives on as a library.

use portwright_engine::build::{Action, Build, Coordinates, Module, Scope};
use portwright_engine::language::JAVA;
use portwright_engine::rule::example::Example;
use portwright_engine::{Change, Context, Edit, Literals, Meta, Node, Refusal, Safety};

use super::rule::{Check, ReleaseRule, ask_build};

const LOOKUPS: [&str; 3] = ["getEngineByName", "getEngineByExtension", "getEngineByMimeType"];
const KINDS: &[&str] = &["method_invocation", "scoped_identifier", "scoped_type_identifier", "field_access"];

pub(super) fn rule(release: u32) -> ReleaseRule {
    let script = |lines: &str| format!("plugins {{ id 'java' }}\n\ndependencies {{\n{lines}}}\n");
    let lookup = |name: &str| {
        format!("class Rules {{ Object engine = new ScriptEngineManager().getEngineByName(\"{name}\"); }}")
    };
    let added = script("    runtimeOnly 'org.openjdk.nashorn:nashorn-core:15.4'\n");
    let meta = Meta::new("nashorn", Safety::Review, "The JDK no longer has Nashorn, so it must be a dependency.")
        .corner("It brings ASM 7.3.1 with it.")
        .language(JAVA)
        .phase(super::PHASE)
        .example(Example::rewrites(&script(""), &added).at("build.gradle").beside("Rules.java", &lookup("JavaScript")))
        .example(
            Example::rewrites(
                "import jdk.nashorn.api.scripting.JSObject;",
                "import org.openjdk.nashorn.api.scripting.JSObject;",
            )
            .beside("build.gradle", &script("")),
        )
        .example(Example::unchanged(&lookup("groovy")))
        .example(Example::leftover(&lookup("nashorn")));
    let literals = Literals::any_text(["getEngineBy", "jdk.nashorn.api"]);
    ReleaseRule { meta, release, check: Check::Java { kinds: KINDS, literals, check } }
}

fn check(node: Node, context: &mut Context) {
    let rename = match node.kind() {
        "method_invocation" if looks_up_javascript(node) => None,
        _ if node.text() == "jdk.nashorn.api" => Some(Edit::replace(node, "org.openjdk.nashorn.api")),
        _ => return,
    };
    let actions = |_: &Build, module: &Module, is_test| {
        let scope = match (rename.is_some(), is_test) {
            (true, false) => Scope::Compile,
            (true, true) => Scope::Test,
            (false, false) => Scope::Runtime,
            (false, true) => Scope::TestRuntime,
        };
        let has_other = rename.is_none()
            && (module.java_level() >= Some(15) || module.dependency("org.graalvm.js", "js-scriptengine").is_some());
        let nashorn = Coordinates::new("org.openjdk.nashorn", "nashorn-core").at("15.4");
        Vec::from_iter((!has_other).then_some(Action::AddDependency(nashorn, scope)))
    };
    match ask_build(node, context, actions).map(|change| change.and(Change::from_iter(rename))) {
        Ok(change) if change.is_empty() => {}
        Ok(change) => context.rewrite(node, change),
        Err(Refusal { code, reason }) => {
            context.leftover(
                node,
                &code,
                format!("Nashorn was removed from the JDK, and needs org.openjdk.nashorn:nashorn-core; {reason}"),
            );
        }
    }
}

/// A name that is not a literal counts if the file speaks of the engine anywhere.
fn looks_up_javascript(call: Node) -> bool {
    let is_lookup = call.field("name").is_some_and(|name| LOOKUPS.contains(&name.text()));
    let Some(argument) = call.field("arguments").and_then(|arguments| arguments.named_child(0)).filter(|_| is_lookup)
    else {
        return false;
    };
    let text =
        if argument.kind() == "string_literal" { argument.text() } else { call.tree().text() }.to_ascii_lowercase();
    ["\"js\"", "nashorn\"", "javascript\"", "ecmascript\""].iter().any(|name| text.contains(name))
}
