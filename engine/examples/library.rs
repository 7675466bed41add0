//! The engine as a library: a rule in YAML and one in Rust, run on a project in memory.
//!
//!     cargo run -p portwright-engine --example library

use std::io::Write;

use portwright_engine::language::PYTHON;
use portwright_engine::rule::yaml;
use portwright_engine::{Context, Edit, Literals, Meta, Native, Node, Pack, Project, Safety, output, run};

/// Writes `0xff` as `0xFF`, which takes more than a template.
fn upper_case_hex(number: Node, context: &mut Context) {
    if let Some(digits) = number.text().strip_prefix("0x") {
        context.rewrite(number, Edit::replace(number, format!("0x{}", digits.to_uppercase())));
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let has_key = "{ id: has-key, language: python, rule: { pattern: $D.has_key($K) }, fix: $K in $D }";
    let mut rules = yaml::from_text("rules.yml", has_key)?;
    let meta = Meta::new("upper-case-hex", Safety::Safe, "Hex digits are upper case.");
    rules.push(
        Native::on_nodes(meta, &[PYTHON], &["integer"], Literals::any_text(["0x"]), upper_case_hex).local().shared(),
    );

    // `Project::open` reads a folder instead, and `output::write` stores the result.
    let project = Project::in_memory([("masks.py", "known = masks.has_key(0xff)\n")]);
    let result = run::rewrite(&project, &[Pack::new("example", "", rules)], &run::Options::default());

    assert_eq!(result.text_of("masks.py"), Some("known = 0xFF in masks\n"));
    for file in &result.files {
        std::io::stdout().write_all(&output::diff(file, &file.path))?;
    }
    Ok(())
}

#[test]
fn it_runs() {
    main().unwrap();
}
