//! What the project's indexes need of a file, found without parsing it.

use crate::project::File;
use crate::syntax::java::tokens::{Tokens, is_word};

#[derive(Debug, Default, PartialEq)]
pub struct Header {
    pub package: String,
    /// The simple names of the top-level classes.
    pub classes: Vec<String>,
}

impl Header {
    pub fn of(file: &File) -> &Self {
        file.lasting_memo(|| file.read().map(|source| Self::read(&source.text)).unwrap_or_default())
    }

    pub fn declares(&self, package: &str, name: &str) -> bool {
        self.package == package && self.classes.iter().any(|class| class == name)
    }

    fn read(text: &str) -> Self {
        let mut header = Self::default();
        let mut tokens = Tokens::new(text);
        while let Some((_, token)) = tokens.next() {
            match token {
                "package" => header.package = tokens.by_ref().map(|it| it.1).take_while(|&it| it != ";").collect(),
                "class" | "interface" | "enum" | "record" if is_word(tokens.peek()) => {
                    header.classes.push(tokens.next_text().to_owned());
                }
                "(" | "{" => tokens.close(),
                _ => {}
            }
        }
        header
    }
}

/// Every simple name that the file's classes, anonymous ones too, may extend or implement, and a few more.
pub fn heritage(file: &File) -> &[String] {
    struct Heritage(Vec<String>);
    let names = || file.read().map(|source| inherited_names(&source.text)).unwrap_or_default();
    &file.lasting_memo(|| Heritage(names())).0
}

fn inherited_names(text: &str) -> Vec<String> {
    let mut names = Vec::new();
    let mut tokens = Tokens::new(text);
    // For each open parenthesis, the class that it constructs.
    let mut open: Vec<Option<&str>> = Vec::new();
    let (mut created, mut in_clause, mut in_new, mut angles) = (None, false, false, 0_usize);
    while let Some((_, token)) = tokens.next() {
        match token {
            "extends" | "implements" if !in_new && !in_clause => (in_clause, angles) = (true, 0),
            "new" => (in_new, angles) = (true, 0),
            "<" => angles += 1,
            ">" if angles == 0 => in_clause = false,
            ">" => angles -= 1,
            "{" | ";" => (in_clause, in_new, created) = (false, false, None),
            "(" => {
                open.push(created.take());
                in_new = false;
            }
            ")" => names.extend(open.pop().flatten().filter(|_| tokens.peek() == "{")),
            _ if angles > 0 || !is_word(token) => {}
            _ if in_new => created = Some(token),
            _ if in_clause => names.push(token),
            _ => {}
        }
    }
    names.sort_unstable();
    names.dedup();
    names.into_iter().map(str::to_owned).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_header_has_only_top_level_classes() {
        let header = Header::read("/* class X */ package a . b; @R(C.class) class A { class I {} } enum E {}");
        assert_eq!(header, Header { package: "a.b".into(), classes: vec!["A".into(), "E".into()] });
    }

    #[test]
    fn heritage_has_parents_and_anonymous_classes() {
        let text = "class A<T extends N> extends B<C> implements D, E { Object o = new F(new G<H>(f()) {}); }";
        assert_eq!(inherited_names(text), ["B", "D", "E", "G", "N", "implements"]);
    }
}
