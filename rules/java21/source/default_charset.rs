//! Files that are read or written in the default charset, which Java 18 fixed to UTF-8.

use std::sync::{Arc, LazyLock};

use portwright_engine::language::java::Resolver;
use portwright_engine::rule::example::Example;
use portwright_engine::{Answer, Context, Meta, Node, Rule};
use regex::Regex;

use crate::java17::common::rule::{java_files_where, on_project};
use crate::java17::common::{settings, syntax};

/// The constructors that take no charset.
const CONSTRUCTORS: [&str; 4] = [
    "java.io.FileReader.new(*)",
    "java.io.FileWriter.new(*)",
    "java.io.InputStreamReader.new(*)",
    "java.io.OutputStreamWriter.new(*)",
];

pub fn rule() -> Arc<dyn Rule> {
    let message = "Since Java 18 the default charset is UTF-8 on every system. One decision settles all such \
     sites, so only the first is reported.";
    let meta = Meta::detector("default-charset", message)
        .example(Example::leftover("class Example { Object in = new java.io.FileReader(\"notes.txt\"); }"))
        .example(Example::unchanged(
            "class Example { Object in = new java.io.InputStreamReader(System.in, \"UTF-8\"); }",
        ))
        .example(
            Example::unchanged("class Example { Object in = new java.io.FileReader(\"notes.txt\"); }")
                .beside("run.sh", "java -Dfile.encoding=UTF-8 Example"),
        );
    on_project(meta, check)
}

fn check(context: &mut Context) {
    static CANDIDATE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?-u)(?:FileReader|FileWriter|InputStreamReader|OutputStreamWriter)\s*\(")
            .expect("the pattern is fixed")
    });
    let project = context.project();
    if settings::is_configured(project, "file.encoding") {
        return;
    }
    let java = Resolver::new(project);
    let files = java_files_where(project, |text| CANDIDATE.is_match(text));
    let trees = files
        .filter(|file| file.protection().is_none() && !file.path().contains("src/test/"))
        .filter_map(|file| file.tree().ok());
    let takes_default = |node: &Node| {
        node.kind() == "object_creation_expression"
            && node
                .field("type")
                .is_some_and(|class| CONSTRUCTORS.iter().any(|it| it.contains(syntax::last_name(class))))
            && CONSTRUCTORS
                .into_iter()
                .chain(["java.io.FileWriter.new(*, boolean)"])
                .any(|it| java.resolves(*node, it) == Answer::Yes)
    };
    if let Some(site) = trees.flat_map(|tree| tree.root().descendants()).find(takes_default) {
        let reason = "since Java 18 the default charset, which this and maybe other readers and writers use, is UTF-8 \
         and not the system's; on Windows or under another locale than UTF-8, name the charset or run \
         with -Dfile.encoding=COMPAT";
        context.leftover(site, "default-charset", reason);
    }
}
