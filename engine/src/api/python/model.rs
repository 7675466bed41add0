//! Python's modules as an index keeps them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::api::is_default;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Module {
    pub names: BTreeMap<String, Entry>,
    /// The modules of its `import *`.
    pub stars: Vec<String>,
    /// Its constant lists and dictionaries of strings, `__all__` among them.
    pub tables: BTreeMap<String, Table>,
    /// The names of the tables whose keys its `__getattr__` still serves, and of those that it raises an error for.
    pub served: Vec<String>,
    pub expired: Vec<String>,
    /// Its `__getattr__` may serve any name.
    pub serves_any: bool,
    /// It makes names in a way that cannot be read, or is compiled.
    pub is_dynamic: bool,
    /// A stub lists its names.
    pub is_described: bool,
    pub notice: Option<String>,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct Table {
    /// A list's rows have empty values.
    pub rows: BTreeMap<String, String>,
    pub is_whole: bool,
}

#[derive(Default, Clone, Serialize, Deserialize)]
#[serde(default)]
pub struct Entry {
    pub kind: Kind,
    /// It is there for the module's own use, such as most imports.
    #[serde(skip_serializing_if = "is_default")]
    pub is_incidental: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub notice: Option<String>,
    /// A hash of its code or value, if that is long enough to know it by.
    #[serde(skip_serializing_if = "is_default")]
    pub body: Option<u64>,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub enum Kind {
    #[default]
    Value,
    /// An import, or an assignment of another name.
    Alias(Reference),
    Function(Function),
    Class(Class),
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Reference {
    /// A full name, from an import.
    Imported(String),
    /// A name with dots, as it is written in the module.
    Global(String),
    /// Another member of the same class.
    Member(String),
}

#[derive(Default, Clone, Serialize, Deserialize)]
#[serde(default)]
pub struct Function {
    /// Without `self`. `*args` and `**kwargs` keep their stars.
    pub parameters: Vec<Parameter>,
    #[serde(skip_serializing_if = "is_default")]
    pub is_property: bool,
    /// It has a decorator that may change what it takes or gives.
    #[serde(skip_serializing_if = "is_default")]
    pub is_wrapped: bool,
    /// It is an `__init__` that hands its `**kwargs` to that of a base.
    #[serde(skip_serializing_if = "is_default")]
    pub passes_up: bool,
    /// What it passes its arguments to, if it does nothing else but warn.
    #[serde(skip_serializing_if = "is_default")]
    pub forward: Option<Reference>,
    /// What it gives, if it does nothing else but warn.
    #[serde(skip_serializing_if = "is_default")]
    pub expression: Option<Expression>,
    /// The last parts of the names that it calls with other arguments than its own, if it is short.
    #[serde(skip_serializing_if = "is_default")]
    pub calls: Vec<String>,
    /// The warnings that it gives only on some condition.
    #[serde(skip_serializing_if = "is_default")]
    pub remarks: Vec<String>,
    /// Those of them beside which it does more than copy one variable to another.
    #[serde(skip_serializing_if = "is_default")]
    pub conversions: Vec<String>,
    /// The variables that it copies beside those warnings, each with the one that gets its value.
    #[serde(skip_serializing_if = "is_default")]
    pub copies: Vec<(String, String)>,
    /// The old and the new name of each keyword that a decorator renames.
    #[serde(skip_serializing_if = "is_default")]
    pub renames: Vec<(String, String)>,
}

#[derive(Default, Clone, PartialEq, Serialize, Deserialize)]
pub struct Expression {
    /// With `$SELF`, `$A1` for the first parameter, and `{{0}}` for the first reference.
    pub text: String,
    pub references: Vec<Reference>,
}

/// Its name, and the text of its default.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Parameter(pub String, pub Option<String>);

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct Class {
    /// `None` for one that is computed.
    pub bases: Vec<Option<Reference>>,
    pub members: BTreeMap<String, Entry>,
    /// It adds nothing to its one base but a warning.
    pub is_shell: bool,
}

impl Module {
    pub fn opaque() -> Self {
        Self { is_dynamic: true, ..Self::default() }
    }

    /// The source says more, so the stub only adds the names that the source does not show.
    pub fn add_stub(&mut self, stub: Self) {
        self.is_described = stub.is_described;
        self.stars.extend(stub.stars);
        for (name, entry) in stub.names {
            let own = self.names.entry(name).or_insert_with(|| entry.clone());
            own.notice = own.notice.take().or(entry.notice);
        }
    }
}

impl Entry {
    pub fn of(kind: Kind) -> Self {
        Self { kind, ..Self::default() }
    }
}

impl Function {
    /// Whether it names this parameter.
    pub fn takes(&self, keyword: &str) -> bool {
        self.parameters.iter().any(|Parameter(name, _)| name == keyword)
    }

    pub fn takes_any_keyword(&self) -> bool {
        self.parameters.iter().any(|Parameter(name, _)| name.starts_with("**"))
    }

    /// Whether it takes each parameter of `old` by name. Where only a notice links the two, another name may
    /// stand for another kind of value.
    pub fn keeps_names(&self, old: &Self) -> bool {
        old.parameters.iter().all(|Parameter(name, _)| name.starts_with('*') || self.takes(name))
    }

    /// Whether a call of `old` means the same as a call of this. A required argument is taken to go by its place.
    pub fn fits(&self, old: &Self) -> bool {
        let is_named = |it: &&Parameter| !it.0.starts_with('*');
        let takes_any =
            |function: &Self| !function.parameters.is_empty() && !function.parameters.iter().any(|it| is_named(&it));
        let is_kept = |(place, Parameter(name, default)): (usize, &Parameter)| match self.parameters.get(place) {
            _ if name == "*" => true,
            _ if name.starts_with('*') => self.parameters.len() > place,
            Some(Parameter(new, _)) if default.is_none() => {
                !new.starts_with("**") && (new == name || !self.takes(name))
            }
            new => new.is_some_and(|new| new.0 == *name && new.1 == *default),
        };
        let mut added = self.parameters.iter().skip(old.parameters.len()).filter(is_named);
        self.is_property == old.is_property
            && (takes_any(old) || old.parameters.iter().enumerate().all(is_kept) && added.all(|it| it.1.is_some()))
    }
}
