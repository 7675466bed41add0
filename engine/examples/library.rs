//! The engine as a library: a rule in YAML and one in Rust, run on a project in memory.
//!
//!     cargo run -p portwright-engine --example library

use std::io::Write;
use std::sync::Arc;

use portwright_engine::language::PYTHON;
use portwright_engine::rule::yaml;
use portwright_engine::{
    Context, Edit, Literals, Meta, Node, Pack, Project, Reach, Rule, Safety, Trigger, output, run,
};

/// Writes `0xff` as `0xFF`, which takes more than a template.
struct UpperCaseHex(Meta);

impl Rule for UpperCaseHex {
    fn meta(&self) -> &Meta {
        &self.0
    }

    fn trigger(&self) -> Trigger {
        let literals = Literals::any_text(["0x"]);
        Trigger::Nodes { language: PYTHON, kinds: vec!["integer"], literals, reach: Reach::Statement }
    }

    fn check_node(&self, number: Node, context: &mut Context) {
        if let Some(digits) = number.text().strip_prefix("0x") {
            context.rewrite(number, Edit::replace(number, format!("0x{}", digits.to_uppercase())));
        }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let has_key = "{ id: has-key, language: python, rule: { pattern: $D.has_key($K) }, fix: $K in $D }";
    let mut rules = yaml::from_text("rules.yml", has_key)?;
    rules.push(Arc::new(UpperCaseHex(Meta::new("upper-case-hex", Safety::Safe, "Hex digits are upper case."))));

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
