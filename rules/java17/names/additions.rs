//! What a step adds to classes that projects extend. It only spares files a parse: the resolver decides.

use memchr::memmem;
use portwright_engine::syntax::java::tokens::{Tokens, is_word, is_word_byte};

use crate::java17::common::Step;

/// No list of parents is followed for more tokens than this.
const LONGEST_LIST: usize = 200;

/// Each list has blanks between its names.
pub struct Additions {
    pub step: Step,
    /// The classes that gained methods, or that inherit from one that did. A first `*` stands for any start.
    pub classes: &'static str,
    /// The new methods whose names are rare enough to look for in any class.
    pub rare_methods: &'static str,
    /// The others, which are looked for only in direct subclasses.
    pub common_methods: &'static str,
}

impl Additions {
    pub fn methods(&self) -> impl Iterator<Item = &'static str> {
        self.rare_methods.split(' ').chain(self.common_methods.split(' '))
    }

    /// Where a rare method is declared, or called without a qualifier.
    pub fn rare_uses(&self, text: &str) -> Vec<usize> {
        unqualified(self.rare_methods.split(' '), text)
    }

    /// The same of all the methods that a class of this text may inherit.
    pub fn uses(&self, text: &str) -> Vec<usize> {
        let all = unqualified(self.methods(), text);
        let has_heir = || self.has_subclass(text) || self.has_anonymous_subclass(text);
        if all.is_empty() || has_heir() { all } else { self.rare_uses(text) }
    }

    /// Whether a class names one of [`classes`](Self::classes) as its parent.
    pub fn has_subclass(&self, text: &str) -> bool {
        after("extends", text).chain(after("implements", text)).any(|mut rest| self.is_named_before("{", &mut rest))
    }

    fn has_anonymous_subclass(&self, text: &str) -> bool {
        after("new", text).any(|mut rest| {
            self.is_named_before("(", &mut rest) && {
                rest.close();
                rest.peek() == "{"
            }
        })
    }

    /// Whether the tokens up to `end` are types, of which one is listed.
    fn is_named_before(&self, end: &str, rest: &mut Tokens) -> bool {
        let (mut angles, mut is_named) = (0_usize, false);
        for (_, token) in rest.take(LONGEST_LIST) {
            match token {
                _ if token == end => return is_named,
                "<" => angles += 1,
                ">" if angles > 0 => angles -= 1,
                "." | "," | "?" | "[" | "]" | "&" | "@" => {}
                _ if is_word(token) => is_named |= angles == 0 && self.lists(token),
                _ => break,
            }
        }
        false
    }

    fn lists(&self, class: &str) -> bool {
        let fits = |listed: &str| listed.strip_prefix('*').map_or(listed == class, |end| class.ends_with(end));
        class.starts_with(char::is_uppercase) && self.classes.split(' ').any(fits)
    }
}

/// Where `word` stands by itself.
fn places<'t>(word: &'t str, text: &'t str) -> impl Iterator<Item = usize> {
    let bytes = text.as_bytes();
    let continues = |byte: Option<&u8>| byte.is_some_and(|&byte| is_word_byte(byte));
    memmem::find_iter(bytes, word)
        .filter(move |&at| !continues(bytes[..at].last()) && !continues(bytes.get(at + word.len())))
}

fn after<'t>(word: &'t str, text: &'t str) -> impl Iterator<Item = Tokens<'t>> {
    places(word, text).map(|at| Tokens::new(&text[at + word.len()..]))
}

/// In order.
fn unqualified<'m>(methods: impl Iterator<Item = &'m str>, text: &str) -> Vec<usize> {
    let mut found = Vec::new();
    for name in methods {
        let is_called = |&at: &usize| text[at + name.len()..].trim_ascii_start().starts_with('(');
        found.extend(places(name, text).filter(|&at| !text[..at].ends_with('.')).filter(is_called));
    }
    found.sort_unstable();
    found
}

#[cfg(test)]
mod tests {
    use crate::java17::names::method_clash::TO_17;

    #[test]
    fn a_parent_counts_however_the_header_is_written() {
        for header in ["extends java.io.InputStream", "extends B<C> implements D, /* it */ List<? extends E[]>"] {
            assert!(TO_17.has_subclass(&format!("class A {header} {{}}")), "{header}");
        }
        for text in
            ["class A extends B<List<C>> {}", "class A<T extends List> {}", "/** It extends a List. */ class A {}"]
        {
            assert!(!TO_17.has_subclass(text), "{text}");
        }
    }

    #[test]
    fn a_common_method_counts_only_beside_a_subclass() {
        let calls = "a = b&&isEmpty (); c.isEmpty(); asIterator();";
        assert_eq!(TO_17.uses(calls), [32]);
        assert_eq!(TO_17.uses(&format!("{calls} new Thread(f());")), [32]);
        assert_eq!(TO_17.uses(&format!("{calls} new Thread(f()) {{}};")), [7, 32]);
    }
}
