//! Types that were seen while a project ran on Python 2.7, and the expressions that are worth watching.
//!
//! Supply [`Undecided`] to a project and rewrite it: it then lists the expressions whose types the rules lacked.
//! Record those, supply [`Observed`] to a newly opened project, and rewrite again.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Serialize};

use super::{Kinds, Type};
use crate::project::Project;
use crate::syntax::Node;

/// An expression of the input. Lines and columns start at 1, columns count characters, and the end is exclusive.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Span {
    /// From the project's root.
    pub path: String,
    pub line: usize,
    pub column: usize,
    pub end_line: usize,
    pub end_column: usize,
}

impl Span {
    pub(super) fn of(project: &Project, node: Node) -> Self {
        let (start, end) = (node.tree().text().position(node.start()), node.tree().text().position(node.end()));
        let path = project.file(node.file()).path().to_owned();
        Self { path, line: start.line, column: start.column, end_line: end.line, end_column: end.column }
    }
}

#[derive(Debug, Default)]
pub struct Undecided(Mutex<BTreeSet<Span>>);

impl Undecided {
    pub fn spans(&self) -> Vec<Span> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).iter().cloned().collect()
    }

    pub(super) fn add(&self, span: Span) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).insert(span);
    }
}

#[derive(Debug, Clone, Default)]
pub struct Observed(BTreeMap<Span, Kinds>);

impl Observed {
    /// Notes one value by the name of its type on 2.7: `int`, `unicode`, `decimal.Decimal`. A `str` that is not text
    /// is `bytes`. For a subclass of a builtin type, give that type.
    pub fn add(&mut self, span: Span, type_name: &str) {
        *self.0.entry(span).or_default() |= match type_name.strip_prefix("__builtin__.").unwrap_or(type_name) {
            "int" | "long" | "bool" => Kinds::INT,
            "float" => Kinds::FLOAT,
            "complex" | "decimal.Decimal" | "fractions.Fraction" => Kinds::EXACT,
            "str" => Kinds::NATIVE,
            "bytes" => Kinds::BYTES,
            "unicode" => Kinds::UNICODE,
            "bytearray" => Kinds::BYTEARRAY,
            "NoneType" => Kinds::NONE,
            "list" => Kinds::LIST,
            "tuple" => Kinds::TUPLE,
            "dict" | "collections.OrderedDict" | "collections.defaultdict" => Kinds::DICT,
            "set" | "frozenset" => Kinds::SET,
            "file" => Kinds::FILE,
            "datetime.timedelta" => Kinds::TIMEDELTA,
            name if name == "generator" || name.ends_with("iterator") => Kinds::ITERATOR,
            _ => Kinds::UNKNOWN,
        };
    }

    pub(super) fn type_of(&self, project: &Project, node: Node) -> Option<Type> {
        let kinds = *self.0.get(&Span::of(project, node))?;
        Some(Type { is_presumed: true, ..kinds.into() })
    }
}
