use std::sync::Arc;

use portwright_engine::language::PYTHON;
use portwright_engine::{Change, Context, Edit, File, Literals, Meta, Native, Rule, Safety, Site, Text};

use crate::python3::tokens::{self, Kind};

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta = Meta::new("mixed-tabs", Safety::Safe, "Indentation may not depend on how wide a tab is.")
        // Other rules copy the indentation that they find.
        .phase(-1)
        .examples(include_str!("tabs.examples.yml"));
    Native::on_files(meta.language(PYTHON), File::is_old_dialect, Literals::any_text(["\t"]), check).shared()
}

fn check(file: &File, context: &mut Context) {
    let Ok(text) = file.text() else { return };
    let (mut statements, mut strings) = (Vec::new(), Vec::new());
    tokens::for_each_line(text, |line| {
        statements.push((line[0].start, tokens::blanks_before(text, line[0].start)));
        strings.extend(line.iter().filter(|token| token.kind == Kind::String).map(|token| token.range()));
    });
    let Some(first) = first_ambiguous(&statements) else { return };
    let with_tabs = statements.iter().filter(|(_, blanks)| blanks.contains('\t')).count();
    let with_spaces = statements.iter().filter(|(_, blanks)| blanks.contains(' ')).count();
    let to_tabs =
        with_tabs > with_spaces && statements.iter().all(|(_, blanks)| tokens::column(blanks).is_multiple_of(8));
    let is_in_string = |at: usize| {
        strings.get(strings.partition_point(|string| string.end <= at)).is_some_and(|string| string.start < at)
    };
    let starts: Vec<_> = if to_tabs {
        statements.iter().map(|(start, blanks)| start - blanks.len()).collect()
    } else {
        line_starts(text).filter(|&start| !is_in_string(start) && !text.ends_line(start)).collect()
    };
    let edits = starts.into_iter().filter_map(|start| {
        let blanks = text.indentation(start);
        let column = tokens::column(blanks);
        let even = if to_tabs { "\t".repeat(column / 8) } else { " ".repeat(column) };
        (even != blanks).then(|| Edit::text(file.id(), start..start + blanks.len(), even))
    });
    context.rewrite(Site { file: file.id(), text, range: first..first }, Change::from_iter(edits));
}

fn line_starts(text: &Text) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(0), |&start| Some(text.next_line(start)).filter(|&next| next < text.len()))
}

/// The first statement that would be in another block if a tab were one column wide.
fn first_ambiguous(statements: &[(usize, &str)]) -> Option<usize> {
    let mut open = vec![(0, 0)];
    let is_ambiguous = |&&(_, blanks): &&(usize, &str)| {
        let (column, width) = (tokens::column(blanks), blanks.rsplit('\x0c').next().map_or(0, str::len));
        open.retain(|&(outer, _)| outer <= column);
        let (outer_column, outer_width) = open[open.len() - 1];
        open.extend((column > outer_column).then_some((column, width)));
        column.cmp(&outer_column) != width.cmp(&outer_width)
    };
    statements.iter().find(is_ambiguous).map(|(start, _)| *start)
}
