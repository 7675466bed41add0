//! Doctests are ported as small programs of their own, by the pack's other rules.

use std::ops::Range;
use std::sync::Arc;

use portwright_engine::language::PYTHON;
use portwright_engine::language::python::{BindingKind, Resolver, Scopes, modules, standard};
use portwright_engine::project::Access;
use portwright_engine::rule::Choice;
use portwright_engine::{Change, Context, Edit, File, FileId, Meta, Native, Project, Rule, Safety, Site, Text, run};
use rayon::prelude::*;

use super::Version;
use super::dialect::Evidence;
use super::literal::Literal;

mod output;
mod session;

const ID: &str = "doctests";
/// These define a function, depend on backslashes, which a docstring may have doubled, or only repeat that an example
/// does not parse.
const SKIPPED: [&str; 5] = [ID, "cmp", "invalid-escapes", "regex", "unported-syntax"];

/// Supplied to a project that is made of examples, where there is no place to define a function.
pub(super) struct OfExamples;

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta = Meta::new(
        ID,
        Safety::Review,
        "The examples in docstrings and text files are ported, and so is what they show.",
    )
    .language(PYTHON)
    // Before the main phase, each of whose passes would port the examples again.
    .phase(-1)
    .corner(
        "An example is read without its module, so less is known of its types. What it shows is ported by its \
             look alone: `u'a'`, `1L`, `set([1])`, `<type 'int'>` and the names of exceptions.",
    )
    .examples(include_str!("doctests.examples.yml"));
    Native::on_project(meta, check_project).preparing(prepare).shared()
}

struct Session {
    file: FileId,
    range: Range<usize>,
    /// What the examples inherit from their module.
    prelude: String,
    examples: Vec<session::Example>,
}

/// Each session with the path of its program, and what became of the programs.
struct Ported(Vec<(String, Session)>, Option<run::Rewrite>);

fn prepare(project: &Project) {
    let files: Vec<_> = project.files().filter(|file| file.access() != Access::OutsidePaths).collect();
    let sessions: Vec<_> = files.par_iter().flat_map_iter(|file| sessions(project, file).unwrap_or_default()).collect();
    let named: Vec<_> =
        sessions.into_iter().enumerate().map(|(index, each)| (format!("session{index}.py"), each)).collect();
    let rewrite = (!named.is_empty()).then(|| {
        let programs: Vec<_> = named.iter().map(|(_, each)| session::program(&each.prelude, &each.examples)).collect();
        let programs = Project::in_memory(named.iter().zip(&programs).map(|((path, _), text)| (&**path, &**text)));
        programs.supply(Version::Two);
        programs.supply(OfExamples);
        let choice = Choice { skip: SKIPPED.map(str::to_owned).to_vec(), ..Choice::default() };
        run::rewrite(&programs, &[super::pack()], &run::Options { choice, ..Default::default() })
    });
    project.memo(|| Ported(named, rewrite));
}

fn check_project(context: &mut Context) {
    let Ported(sessions, Some(rewrite)) = context.project().memo(|| Ported(Vec::new(), None)) else { return };
    for (path, session) in sessions {
        let file = context.project().file(session.file);
        let (Ok(text), Some(ported)) = (file.text(), rewrite.text_of(path)) else { continue };
        let site = |range: &Range<usize>| Site { file: session.file, text, range: range.clone() };
        let sources = session::sources(&session.prelude, ported);
        let edits = session.examples.iter().zip(&sources).flat_map(|(example, source)| {
            let shown =
                output::ported(source, &text[example.output.clone()], &|name| qualified(context.project(), file, name));
            let line_break = format!("{}{}", text.newline(example.code.start), text.indentation(example.code.start));
            let code = (*source != example.source).then(|| match session::prompted(source, &line_break) {
                code if code.is_empty() => Some(Edit::new(file.id(), text.with_its_lines(example.code.clone()), [])),
                code => difference(file, text, &example.code, &code),
            });
            code.flatten().into_iter().chain(difference(file, text, &example.output, &shown))
        });
        let change = Change::from_iter(edits);
        if !change.is_empty() && sources.len() == session.examples.len() {
            context.rewrite(site(&session.range), change);
        }
        let first = rewrite.leftovers.partition_point(|leftover| leftover.path < *path);
        for leftover in rewrite.leftovers[first..].iter().take_while(|leftover| leftover.path == *path) {
            let index = session::index_at(&session::program(&session.prelude, &session.examples), leftover.line);
            if let Some(example) = index.and_then(|index| session.examples.get(index)) {
                context.leftover(site(&example.code), &leftover.code, &leftover.reason);
            }
        }
    }
}

fn sessions(project: &Project, file: &File) -> Option<Vec<Session>> {
    let is_prose = [".rst", ".txt", ".md", ".doctest"].iter().any(|extension| file.name().ends_with(extension))
        || file.name() == "README";
    let text = (is_prose || file.language() == Some(PYTHON)).then(|| file.text().ok())??;
    memchr::memmem::find(text.as_bytes(), b">>> ")?;
    let session = |range: Range<usize>, prelude: String| Session {
        file: file.id(),
        examples: session::examples(text, range.clone()),
        range,
        prelude,
    };
    if is_prose {
        // Nothing records the version of a text file, so it must show it.
        let whole = session(0..text.len(), String::new());
        let evidence = Evidence::of(&session::program("", &whole.examples));
        let shows_2 = |example: &session::Example| {
            output::ported("", &text[example.output.clone()], &|name| qualified(project, file, name))
                != text[example.output.clone()]
        };
        return (evidence.only_3.is_none() && (evidence.only_2.is_some() || whole.examples.iter().any(shows_2)))
            .then(|| vec![whole]);
    }
    let scopes = file.awaits(ID).then(|| Scopes::of(file))??;
    let futures =
        ["division", "print_function", "unicode_literals"].into_iter().filter(|feature| scopes.has_future(feature));
    let hidden = scopes
        .module()
        .variables()
        .map(|variable| variable.name())
        .filter(|name| standard::is_builtin(name) && !name.starts_with('_'));
    let prelude: String = futures
        .map(|feature| format!("from __future__ import {feature}\n"))
        .chain(hidden.map(|name| format!("{name} = own()\n")))
        .collect();
    let strings = scopes
        .tree()
        .root()
        .descendants()
        .filter_map(Literal::of)
        .filter(|string| string.quotes().len() == 3 && string.body.contains(">>> "));
    Some(strings.map(|string| session(string.place(0..string.body.len()), prelude.clone())).collect())
}

/// The name under which Python 3 shows an exception class that a module has.
fn qualified(project: &Project, file: &File, name: &str) -> Option<String> {
    let own = (file.language() == Some(PYTHON)).then(|| Scopes::of(file)?.module().get(name)).flatten();
    let Some(binding) = own.map(|variable| variable.first_binding()) else { return only_class(project, name) };
    let resolver = Resolver::new(project);
    match binding.kind {
        BindingKind::Class => Some(format!("{}.{name}", modules::name_of(project, file))),
        BindingKind::Import => resolver.full_name(binding.name),
        _ => None,
    }
}

/// The full name of the project's one class of this name, if it is in Python 2.
fn only_class(project: &Project, name: &str) -> Option<String> {
    let heading = format!("class {name}(");
    let defines = |file: &&File| {
        let starts_line = |text: &str| {
            memchr::memmem::find_iter(text.as_bytes(), &heading).any(|at| at == 0 || text[..at].ends_with('\n'))
        };
        file.language() == Some(PYTHON) && file.text().is_ok_and(|text| starts_line(text))
    };
    match project.files().filter(defines).collect::<Vec<_>>()[..] {
        [file] if file.is_old_dialect() => Some(format!("{}.{name}", modules::name_of(project, file))),
        _ => None,
    }
}

/// The smallest edit that makes `range` read `new`.
fn difference(file: &File, text: &Text, range: &Range<usize>, new: &str) -> Option<Edit> {
    let old = Some(&text[range.clone()]).filter(|old| *old != new)?;
    let same = |pairs: &mut dyn Iterator<Item = (char, char)>| {
        pairs.take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum::<usize>()
    };
    let head = same(&mut old.chars().zip(new.chars()));
    let tail = same(&mut old[head..].chars().rev().zip(new[head..].chars().rev()));
    Some(Edit::text(file.id(), range.start + head..range.end - tail, &new[head..new.len() - tail]))
}
