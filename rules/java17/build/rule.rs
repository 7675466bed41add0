//! The frame of a rule that knows the release to migrate to.

use std::ops::Range;
use std::sync::Arc;

use portwright_engine::build::{Action, Build, Module};
use portwright_engine::language::JAVA;
use portwright_engine::{Change, Context, Edit, File, Literals, Meta, Native, Node, Reach, Refusal, Rule, Site, Text};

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

impl ReleaseRule {
    pub fn shared(self) -> Arc<dyn Rule> {
        let Self { meta, release, check } = self;
        let rule = match check {
            Check::Project(check) => Native::on_project(meta, move |context| check(release, context)),
            Check::Java { kinds, literals, check } => {
                Native::on_nodes(meta, &[JAVA], kinds, literals, check).reaching(Reach::Member)
            }
            Check::Files { applies, literals, check } => {
                Native::on_files(meta, applies, literals, move |file, context| {
                    // Test data stays as it is.
                    if let (Ok(text), false) = (file.text(), file.path().contains("src/test/resources/")) {
                        check(&mut FileVisit { release, file, text, context });
                    }
                })
            }
        };
        rule.shared()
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
