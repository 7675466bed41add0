//! Code as words, without the layout, comments and quoting that a formatter may change.

use portwright_engine::Node;

use super::Family;

const STRINGS: [&str; 3] = ["string", "string_literal", "template_string"];
const CONSTANTS: [&str; 7] = ["true", "false", "none", "null", "undefined", "integer", "float"];

/// The words of calls that only copy, order or view a collection.
pub(super) const VIEWS: [&str; 15] = [
    "(",
    ")",
    ".",
    "list",
    "tuple",
    "sorted",
    "iter",
    "six",
    "moves",
    "keys",
    "iterkeys",
    "items",
    "iteritems",
    "values",
    "itervalues",
];

/// Each line has an old name, and the names that demand no less. They come from the libraries' deprecation notices.
const RENAMES: &str = include_str!("renames.txt");

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Spelling(Vec<String>);

impl Spelling {
    /// `is_expected` picks the literals whose type does not count.
    pub(super) fn of(node: Node, is_expected: impl Fn(Node) -> bool) -> Self {
        let words = atoms(node).filter(|&atom| !is_layout(atom));
        Self(words.map(|atom| word(atom, is_literal(atom) && is_expected(atom))).collect())
    }

    pub(super) fn exact(node: Node) -> Self {
        Self::of(node, |_| false)
    }

    pub(super) fn word(word: &str) -> Self {
        Self(vec![word.to_owned()])
    }

    /// The literals alone, without their types and without the names of encodings, which only change a type.
    pub(super) fn literals(node: Node) -> Self {
        let is_encoding = |word: &String| {
            ["\"utf8", "\"ascii", "\"latin1"].contains(&word.to_lowercase().replace(['-', '_'], "").as_str())
        };
        let is_sign = |atom: Node| atom.text() == "-";
        let words = atoms(node).filter(|&atom| is_literal(atom) || is_sign(atom)).map(|atom| word(atom, true));
        Self(words.filter(|word| !is_encoding(word)).collect())
    }

    /// What a loop goes over, without the calls that only view it.
    pub(super) fn items(node: Node) -> Self {
        let Self(words) = Self::of(node, |_| true);
        Self(words.into_iter().filter(|word| !VIEWS.contains(&word.as_str())).collect())
    }

    pub(super) fn followed_by(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }

    /// Whether this is `earlier`, but for known renames.
    pub fn says(&self, earlier: &Self, family: Family) -> bool {
        self.0.len() == earlier.0.len()
            && earlier.0.iter().zip(&self.0).all(|(old, new)| old == new || is_rename(family, old, new))
    }
}

pub(super) fn is_rename(family: Family, old: &str, new: &str) -> bool {
    let heading = format!("[{family:?}]");
    let section = RENAMES.lines().skip_while(|line| *line != heading).skip(1).take_while(|line| !line.is_empty());
    section.map(|line| line.split(' ')).any(|mut names| names.next() == Some(old) && names.any(|name| name == new))
}

pub(super) fn is_string(node: Node) -> bool {
    node.is_named() && STRINGS.contains(&node.kind())
}

pub(super) fn is_literal(node: Node) -> bool {
    let kind = node.kind();
    is_string(node) || CONSTANTS.contains(&kind) || (node.is_leaf() && (kind == "number" || kind.ends_with("_literal")))
}

/// The tokens under `node`, of which a string is one.
pub(super) fn atoms(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let mut end = 0;
    node.descendants().filter(move |&part| {
        let is_atom = part.start() >= end && (part.is_leaf() || is_string(part) || part.is_comment());
        if is_atom {
            end = part.end();
        }
        is_atom && !part.is_comment() && !part.is_extra()
    })
}

/// A semicolon, or a comma that ends a list. In a tuple of one, the comma makes the tuple.
fn is_layout(atom: Node) -> bool {
    let ends_list = || atom.next_sibling().is_some_and(|next| [")", "]", "}"].contains(&next.kind()));
    let makes_tuple = || atom.parent().is_some_and(|list| list.kind() == "tuple" && list.named_child(1).is_none());
    atom.kind() == ";" || (atom.kind() == "," && ends_list() && !makes_tuple())
}

fn word(atom: Node, drops_type: bool) -> String {
    let text = atom.text();
    if let Some(quote) = text.find(['\'', '"', '`']).filter(|_| is_string(atom)) {
        let (prefix, quoted) = text.split_at(quote);
        let width =
            if quoted.len() >= 6 && ["'''", "\"\"\""].iter().any(|mark| quoted.starts_with(mark)) { 3 } else { 1 };
        let content = quoted.get(width..quoted.len() - width).unwrap_or(quoted);
        let prefix = prefix.to_lowercase().replace(|letter| letter == 'u' || (drops_type && letter == 'b'), "");
        return format!("{prefix}\"{}", content.replace("\\'", "'").replace("\\\"", "\""));
    }
    // Python 3 has one type of integer, so there the suffix never counts.
    if atom.kind() == "integer" || (drops_type && text.starts_with(|first: char| first.is_ascii_digit())) {
        return text.trim_end_matches(['l', 'L']).trim_end_matches(".0").to_owned();
    }
    text.to_owned()
}
