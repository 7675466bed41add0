//! Specifiers that only `--experimental-specifier-resolution=node` could find.

use std::sync::Arc;

use portwright_engine::language::javascript::modules;
use portwright_engine::language::{JAVASCRIPT, TSX};
use portwright_engine::project::Access;
use portwright_engine::rule::example::Example;
use portwright_engine::syntax::javascript::LANGUAGES;
use portwright_engine::syntax::javascript::nodes::string_value;
use portwright_engine::{Context, Edit, File, Meta, Native, Node, Project, Rule, Safety};

const FLAGS: [&str; 2] = ["specifier-resolution=node", "specifier-resolution node"];

pub(super) fn rule() -> Arc<dyn Rule> {
    let manifest = r#"{ "type": "module", "scripts": { "start": "node --experimental-specifier-resolution=node ." } }"#;
    let in_project =
        |example: Example| example.beside("package.json", manifest).beside("a.js", "").beside("b/index.ts", "");
    let meta = Meta::new(
        "import-extension",
        Safety::Safe,
        "Node 22 ignores `--experimental-specifier-resolution`, so an import must name its file.",
    )
    .language(JAVASCRIPT)
    .example(in_project(Example::rewrites(
        "import a from './a';\nimport('./b');",
        "import a from './a.js';\nimport('./b/index.js');",
    )))
    .example(in_project(Example::leftover("import c from './c';")))
    .example(Example::unchanged("import a from './a';").at("bundled.mjs").beside("a.js", ""));
    Native::on_project(meta, check_project).shared()
}

/// Whether anything that can start Node names the flag. Without it, such imports are a bundler's business.
fn uses_flag(project: &Project) -> bool {
    struct UsesFlag(bool);
    let can_start_node = |file: &&File| {
        let extension = file.name().trim_start_matches('.').rsplit_once('.').map_or("", |(_, extension)| extension);
        let is_script = matches!(
            extension,
            "js" | "mjs" | "cjs" | "ts" | "json" | "jsonc" | "yml" | "yaml" | "toml" | "sh" | "service" | ""
        );
        (is_script || file.name().contains("Dockerfile") || file.name().starts_with(".env"))
            && file.access() != Access::Vendored
    };
    let names_flag = |file: &File| file.read().is_ok_and(|source| FLAGS.iter().any(|flag| source.text.contains(flag)));
    project.memo(|| UsesFlag(project.files().filter(can_start_node).any(names_flag))).0
}

fn check_project(context: &mut Context) {
    let project = context.project();
    let is_script = |file: &&File| file.language().is_some_and(|language| LANGUAGES.contains(&language));
    let mut files = project
        .files()
        .filter(is_script)
        .filter(|file| file.access() == Access::Editable && modules::is_native_module(project, file))
        .peekable();
    if files.peek().is_none() || !uses_flag(project) {
        return;
    }
    for tree in files.filter_map(|file| file.tree().ok()) {
        tree.root().descendants().filter(|&node| is_specifier(node)).for_each(|string| check(string, context));
    }
}

fn is_specifier(node: Node) -> bool {
    let call = node.parent().filter(|list| list.named_child(0) == Some(node)).and_then(Node::parent);
    node.kind() == "string"
        && (node.field_name() == "source"
            || call.and_then(|call| call.field("function")).is_some_and(|function| function.kind() == "import"))
}

fn check(string: Node, context: &mut Context) {
    let (project, Some(specifier)) = (context.project(), string_value(string)) else { return };
    let file = project.file(string.file());
    let last = specifier.rsplit('/').next().unwrap_or(specifier);
    let is_complete = [".js", ".mjs", ".cjs", ".json", ".node"].iter().any(|extension| last.ends_with(extension));
    if is_complete || !modules::is_relative(specifier) {
        return;
    }
    let target = modules::find_module(project, file, specifier).filter(|target| !target.name().ends_with(".json"));
    let Some((target, written)) = target.zip(modules::joined(file, specifier)) else {
        let reason = format!("`{specifier}` must name its file in full, and no script of the project has that name");
        return context.leftover(string, "unresolved-import", reason);
    };
    let Some(rest) = target.path().strip_prefix(&written).filter(|rest| !rest.is_empty()) else { return };
    // TypeScript's sources are imported by the names of their outputs.
    let (stem, extension) = rest.trim_start_matches('/').rsplit_once('.').unwrap_or((rest, ""));
    let extension = if target.language() == Some(TSX) { "js".to_owned() } else { extension.replace("ts", "js") };
    let is_in_folder = written.is_empty() || rest.starts_with('/');
    let separator = if is_in_folder && !specifier.ends_with('/') { "/" } else { "" };
    let added = format!("{separator}{}.{extension}", stem.trim_end_matches(".d"));
    context.rewrite(string, Edit::text(string.file(), string.end() - 1..string.end() - 1, added));
}
