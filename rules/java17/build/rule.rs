//! The frame of a rule that knows the release to migrate to.

use std::ops::Range;

use portwright_engine::build::{Action, Build, Module};
use portwright_engine::language::JAVA;
use portwright_engine::{Change, Context, Edit, File, Literals, Meta, Node, Reach, Refusal, Rule, Site, Text, Trigger};

pub(super) enum Check {
    Project(fn(u32, &mut Context)),
    Files { applies: fn(&File) -> bool, literals: Literals, check: fn(&mut FileVisit) },
    Java { kinds: &'static [&'static str], literals: Literals, check: fn(Node, &mut Context) },
}

pub(super) struct ReleaseRule {
    pub meta: Meta,
    pub release: u32,
    pub check: Check,
}

impl Rule for ReleaseRule {
    fn meta(&self) -> &Meta {
        &self.meta
    }

    fn trigger(&self) -> Trigger {
        match &self.check {
            Check::Project(_) => Trigger::Project,
            Check::Files { literals, .. } => Trigger::Files { literals: literals.clone() },
            Check::Java { kinds, literals, .. } => Trigger::Nodes {
                language: JAVA,
                kinds: kinds.to_vec(),
                literals: literals.clone(),
                reach: Reach::Member,
            },
        }
    }

    fn applies_to(&self, file: &File) -> bool {
        match self.check {
            // Test data stays as it is.
            Check::Files { applies, .. } => applies(file) && !file.path().contains("src/test/resources/"),
            _ => true,
        }
    }

    fn check_node(&self, node: Node, context: &mut Context) {
        if let Check::Java { check, .. } = self.check {
            check(node, context);
        }
    }

    fn check_file(&self, file: &File, context: &mut Context) {
        if let (Check::Files { check, .. }, Ok(text)) = (&self.check, file.text()) {
            check(&mut FileVisit { release: self.release, file, text, context });
        }
    }

    fn check_project(&self, context: &mut Context) {
        if let Check::Project(check) = self.check {
            check(self.release, context);
        }
    }
}

pub(super) struct FileVisit<'a, 'c> {
    pub release: u32,
    pub file: &'a File,
    pub text: &'a Text,
    context: &'a mut Context<'c>,
}

impl FileVisit<'_, '_> {
    pub fn report(&mut self, range: Range<usize>, outcome: Result<Change, Refusal>) {
        self.context.report(Site { file: self.file.id(), text: self.text, range }, outcome);
    }

    pub fn replace(&mut self, range: Range<usize>, outcome: Result<String, Refusal>) {
        self.report(range.clone(), outcome.map(|new| Edit::text(self.file.id(), range, new).into()));
    }
}

/// Whether the line of `offset` is a comment, in any of the languages of scripts and build files.
pub(super) fn is_comment(text: &Text, offset: usize) -> bool {
    let line = text[text.line_start(offset)..offset].trim_start().to_ascii_lowercase();
    let before = &text[..offset];
    ["#", "//", "* ", "/*", "rem ", "@rem ", "::"].iter().any(|start| line.starts_with(start))
        || before.rfind("<!--") > before.rfind("-->")
}

/// What the builds that compile the file of `site` must do. `actions` is told whether that file is a test.
pub(super) fn ask_build(
    site: Node,
    context: &Context,
    actions: impl Fn(&Build, &Module, bool) -> Vec<Action>,
) -> Result<Change, Refusal> {
    let (build, file) = (Build::of(context.project()), context.project().file(site.file()));
    let wanted: Vec<_> = build
        .require_modules_of(file)?
        .into_iter()
        .map(|module| (module, actions(build, module, module.is_test(file))))
        .collect();
    Build::apply(wanted.iter().flat_map(|(module, actions)| actions.iter().map(move |action| (*module, action))))
}

/// A pom for examples.
pub(in crate::java17) fn pom(inside: &str) -> String {
    let inside: String = inside.lines().map(|line| format!("  {line}\n")).collect();
    format!("<project>\n  <artifactId>app</artifactId>\n{inside}</project>\n")
}
