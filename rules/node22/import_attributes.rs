//! Import assertions, which Node 22 no longer parses, become import attributes.

use std::sync::{Arc, LazyLock};

use portwright_engine::language::javascript::{Resolver, Target};
use portwright_engine::rule::example::Example;
use portwright_engine::syntax::javascript::LANGUAGES;
use portwright_engine::syntax::javascript::nodes::{arguments, entry_of, member_of, unwrapped, wrapped};
use portwright_engine::{Context, Edit, Literals, Meta, Native, Node, Rule, Safety};
use regex::Regex;

pub(super) fn statements() -> Arc<dyn Rule> {
    let meta = Meta::new("import-assertion", Safety::Safe, "Node 22 takes `with`, not `assert`, after an import.")
        .example(Example::rewrites(
            "import a from './a.json' assert { type: 'json' };\nexport { default } from './b.json' assert { type: 'json' }\n",
            "import a from './a.json' with { type: 'json' };\nexport { default } from './b.json' with { type: 'json' }\n",
        ))
        .example(Example::rewrites("export * from \"./a.json\" assert {type: \"json\"};", "export * from \"./a.json\" with {type: \"json\"};").at("a.ts"))
        .example(Example::unchanged("const text = \"import a from 'a' assert { type: 'json' }\";"));
    let literals = Literals::anywhere_in_file(["assert {", "assert{", "assert\n", "assert\r", "assert\t", "assert  "]);
    Native::on_nodes(meta, &LANGUAGES, &["import_statement", "export_statement"], literals, |statement, context| {
        // The clause is masked, so it is read from the text.
        static KEYWORD: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"^(?:[ \t]|/\*[^*\n]*\*/)*(assert)\s*\{").expect("the pattern is fixed"));
        let Some(end) = statement.field("source").map(Node::end) else { return };
        if let Some(keyword) = KEYWORD.captures(&statement.tree().text()[end..]).and_then(|found| found.get(1)) {
            context
                .rewrite(statement, Edit::text(statement.file(), end + keyword.start()..end + keyword.end(), "with"));
        }
    })
    .shared()
}

pub(super) fn options() -> Arc<dyn Rule> {
    let meta =
        Meta::new("import-options", Safety::Safe, "Node 22 reads `with`, not `assert`, in the options of `import()`.")
            .example(Example::rewrites(
                "const json = { assert: { type: 'json' } };\nimport('./a.json', json);\nimport('./b.json', json);\n",
                "const json = { with: { type: 'json' } };\nimport('./a.json', json);\nimport('./b.json', json);\n",
            ))
            .example(Example::rewrites(
                "const load = (name, options) => import(name, options);\nload('./a.json', { assert: json });",
                "const load = (name, options) => import(name, options);\nload('./a.json', { with: json });",
            ))
            .example(Example::rewrites("import(name, { assert });", "import(name, { with: assert });"))
            .example(Example::unchanged("import(name, { assert: json, with: json });\ncheck({ assert: json });"))
            .example(Example::leftover(
                "const json = { assert: { type: 'json' } };\nimport(name, json);\nlog(json.assert);",
            ));
    Native::on_nodes(meta, &LANGUAGES, &["call_expression"], Literals::of_regex(r"import\s*\("), check_options).shared()
}

fn options_of(call: Node<'_>) -> Option<Node<'_>> {
    arguments(call).nth(1).filter(|_| call.field("function").is_some_and(|function| function.kind() == "import"))
}

/// The object literals that `options` may be, and those that they spread.
fn objects<'p>(resolver: &Resolver<'p>, options: Node<'p>, found: &mut Vec<Node<'p>>) {
    for target in resolver.origins(options) {
        if let Target::Value(object) = target
            && object.kind() == "object"
            && !found.contains(&object)
        {
            found.push(object);
            let spreads = object.named_children().filter(|entry| entry.kind() == "spread_element");
            spreads.filter_map(|spread| spread.named_child(0)).for_each(|inner| objects(resolver, inner, found));
        }
    }
}

/// A place where the variable that holds `object` has its `assert` read, or is handed to other code.
fn other_reader<'p>(resolver: &Resolver<'p>, object: Node<'p>) -> Option<Node<'p>> {
    let name = wrapped(object).parent().filter(|owner| owner.kind() == "variable_declarator")?.field("name")?;
    let uses = resolver.scopes(name).variable(name)?.uses.iter().map(|&id| wrapped(name.tree().node(id)));
    uses.filter_map(|mention| mention.parent()).find(|&outer| match outer.kind() {
        "arguments" => outer.parent().and_then(options_of).is_none(),
        _ => member_of(outer).is_some_and(|(_, name)| name == "assert"),
    })
}

fn check_options(call: Node, context: &mut Context) {
    let Some(options) = options_of(call) else { return };
    let resolver = Resolver::new(context.project());
    let mut found = Vec::new();
    objects(&resolver, unwrapped(options), &mut found);
    for object in found {
        let entry = |name| object.named_children().find(|&entry| entry_of(entry).is_some_and(|(key, _)| key == name));
        let Some(entry) = entry("assert").filter(|_| entry("with").is_none()) else { continue };
        if let Some(reader) = other_reader(&resolver, object) {
            let line = reader.tree().text().position(reader.start()).line;
            let reason =
                format!("`import()` needs `with` in place of `assert`, but line {line} uses these options too");
            context.leftover(entry, "shared-import-options", reason);
            continue;
        }
        let edit = entry.field("key").map_or(Edit::replace(entry, "with: assert"), |key| Edit::replace(key, "with"));
        context.rewrite(entry, edit.shared());
    }
}
