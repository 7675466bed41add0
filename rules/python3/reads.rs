//! Tells from the tokens alone which variables a function may read, which spares most files of Python 3 a parse.

use portwright_engine::Text;

use super::tokens::{self, Kind, Token};

#[rustfmt::skip]
pub(super) const REMOVED_BUILTINS: [&str; 16] = [
    "StandardError", "apply", "basestring", "buffer", "cmp", "coerce", "execfile", "file", "intern", "long",
    "raw_input", "reduce", "reload", "unichr", "unicode", "xrange",
];

/// A function, by where its header starts. `None` stands for the module and for the body of a class.
pub(super) type Function = Option<usize>;

/// Calls `visit` with each logical line, its column, and the function that it stands right in.
pub(super) fn for_each_line<'t>(text: &'t str, mut visit: impl FnMut(&[Token<'t>], usize, Function)) {
    let mut open: Vec<(usize, Function)> = Vec::new();
    tokens::for_each_line(text, |line| {
        let column = tokens::column(tokens::blanks_before(text, line[0].start));
        while open.pop_if(|(header, _)| column <= *header).is_some() {}
        visit(line, column, open.last().and_then(|(_, function)| *function));
        open.extend((is_def(line) || line[0].text == "class").then(|| (column, is_def(line).then_some(line[0].start))));
    });
}

fn is_def(line: &[Token]) -> bool {
    line[0].text == "def" || (line[0].text == "async" && line[1].text == "def")
}

/// Calls `found` with each variable that a line may read, in an f-string too, and the place of its token.
pub(super) fn variables<'t>(line: &[Token<'t>], mut found: impl FnMut(&'t str, usize)) {
    for (at, token) in line.iter().enumerate() {
        match token.kind {
            Kind::Name if line[at + 1].text != "=" && (at == 0 || line[at - 1].text != ".") => found(token.text, at),
            Kind::String if token.prefix().contains(['f', 'F']) => {
                tokens::words(token.text).for_each(|it| found(it, at))
            }
            _ => {}
        }
    }
}

/// The [`REMOVED_BUILTINS`] that a text may read.
pub(super) fn removed_builtins(text: &Text) -> &[&'static str] {
    struct Read(Vec<&'static str>);
    &text.memo(|| Read(find_removed_builtins(text))).0
}

fn find_removed_builtins(text: &str) -> Vec<&'static str> {
    let removed = |name: &str| REMOVED_BUILTINS.into_iter().find(|&removed| removed == name);
    let (mut read, mut locals) = (Vec::new(), rustc_hash::FxHashSet::default());
    for_each_line(text, |line, _, function| {
        let mut bind = |function: Function, name| locals.extend(function.zip(removed(name)));
        if is_def(line) {
            let parameters = (1..line.len()).filter(|&at| removed(line[at].text).is_some() && is_parameter(line, at));
            parameters.for_each(|at| bind(Some(line[0].start), line[at].text));
        } else {
            targets(line).for_each(|name| bind(function, name));
        }
        variables(line, |name, at| {
            let Some(name) = removed(name).filter(|name| !read.contains(name)) else { return };
            let is_local = function.is_some_and(|function| locals.contains(&(function, name)));
            let is_declared = is_def(line) && (is_parameter(line, at) || line[at - 1].text == "def");
            read.extend((!is_local && !is_declared).then_some(name));
        });
    });
    read
}

fn is_parameter(header: &[Token], at: usize) -> bool {
    let before = header[..at].iter().rfind(|token| !matches!(token.text, "*" | "**"));
    header[at].depth == 1
        && before.is_some_and(|before| matches!(before.text, "(" | ","))
        // After the parameters may come a type, or on the same line the body.
        && header[..at].iter().all(|token| token.depth > 0 || token.text != ")")
}

/// Some of the names that a line binds: those of `a = …`, `for a, b in …` and `… as a`.
fn targets<'t>(line: &[Token<'t>]) -> impl Iterator<Item = &'t str> {
    let first = usize::from(line[0].text == "for");
    let count = line[first..].iter().take_while(|token| token.is_identifier() || token.text == ",").count();
    let is_bound = line[first + count].text == ["=", "in"][first];
    let aliases = line.windows(3).filter(|three| three[0].text == "as" && matches!(three[2].text, ":" | "," | ""));
    line[first..first + count].iter().filter(move |_| is_bound).chain(aliases.map(|three| &three[1])).map(|it| it.text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_variable_of_the_function_is_no_builtin() {
        for text in [
            "def f(a, *file):\n    return file",
            "async def f():\n    for a, file in b:\n        g(f'{file}')",
            "def f():\n    with a as file:\n        pass\n    return file",
            "def f():\n    file = a.long\n    g(file, long=1)",
        ] {
            assert_eq!(find_removed_builtins(text), [""; 0], "{text}");
        }
    }

    #[test]
    fn a_variable_of_another_scope_hides_nothing() {
        for text in [
            "def f(file):\n    pass\ndef g():\n    return file",
            "def f(file):\n    pass\nfile(a)",
            "def f(a=file):\n    file = a",
            "def f(): return (a, file)",
            "def f():\n    class A:\n        file = 1\n    return file",
            "def f():\n    for a in file:\n        file.b = 1",
            "file = file",
        ] {
            assert_eq!(find_removed_builtins(text), ["file"], "{text}");
        }
    }
}
