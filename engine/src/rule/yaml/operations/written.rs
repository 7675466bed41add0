//! Operations as a rule file has them.

use std::collections::BTreeMap;

use serde::Deserialize;

#[derive(Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Operation {
    /// Java: a class has another package, or another name.
    MoveType(Table),
    /// Java: a package has another name, with all that is below it.
    MovePackage(Table),
    /// Java: in calls, method references, overriders and Javadoc links. Python, if that is the rule's `language`.
    RenameMethod(Rename),
    /// Java: a field or an enum constant.
    RenameField(Rename),
    /// Java: an attribute of an annotation, written `ANNOTATION NAME`.
    RenameAttribute(Rename),
    /// Java: adds, drops or reorders the arguments of a method's or a constructor's calls.
    ChangeArguments(Arguments),
    /// Java: what a use of a member becomes, in which `$this` is its object and `$1` its first argument.
    Inline(Table),
    /// An expression before and after, with `$CAPTURES: Types` and `{{symbols}}`, in the rule's `language`.
    Replace(Table),
    /// Names of the rule's `language`, each with the reason that is given at every use.
    Removed(BTreeMap<String, String>),
    /// Python: a module, or a name in one. JavaScript: `module#name` or `globalThis.name`.
    MoveName(Table),
    /// JavaScript: a module, with the paths below it.
    MoveModule(Table),
    /// Python: a keyword argument, written `FUNCTION KEYWORD`.
    RenameKeyword(Rename),
    /// Python: names the arguments that a function or a method no longer takes at their places.
    PassByKeyword(Places),
    /// A configuration key, and those below it, in `.properties` and YAML.
    RenameKey(Table),
    /// Configuration keys that are no longer read, each with the reason that is given where it is set.
    RemovedKey(BTreeMap<String, String>),
    /// Keys with their values, for each of the rule's `files` that does not set them.
    AddKey(BTreeMap<String, String>),
    CreateFile(CreateFile),
    MoveFile(MoveFile),
    DeleteFile(DeleteFile),
}

#[derive(Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CreateFile {
    /// A glob. The file is created for each that matches.
    pub beside: String,
    /// A regular expression that the matching file must hold. `path` and `text` can write its groups.
    pub holding: Option<String>,
    /// From the matching file's folder, or with a first `/` from the project's root.
    pub path: String,
    pub text: String,
}

#[derive(Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MoveFile {
    /// A glob.
    pub from: String,
    /// A regular expression that the file must hold.
    pub holding: Option<String>,
    /// From the file's folder, or with a first `/` from the project's root. With a last `/` the file keeps its name.
    pub to: String,
}

#[derive(Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DeleteFile {
    /// A glob.
    pub files: String,
    /// A regular expression that the file must hold.
    pub holding: Option<String>,
}

/// One move, or any number as `OLD: NEW`.
#[derive(Deserialize, schemars::JsonSchema)]
#[serde(untagged, deny_unknown_fields, expecting = "expected `from` and `to`, or a table of `OLD: NEW`")]
pub enum Table {
    One { from: String, to: String },
    Rows(#[schemars(with = "BTreeMap<String, String>")] serde_json::Map<String, serde_json::Value>),
}

#[derive(Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Rename {
    /// The owner and, after a blank, the member. A method may have its parameters: `a.B sum(int, ..)`.
    pub of: String,
    pub to: String,
}

#[derive(Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Arguments {
    /// The method with all its parameters. A constructor is named `new`.
    pub of: String,
    /// The new arguments, in which `$1` is the first of the old and `{{a.B}}` a symbol.
    pub to: String,
}

#[derive(Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Places {
    /// The full name of a function, a class or a method.
    pub of: String,
    /// Its old parameters in their order, without `self`. `_` stands for one that keeps its place.
    pub to: String,
}

/// A member as `of` names it.
#[derive(Clone)]
pub struct MemberName {
    pub owner: String,
    pub name: String,
    /// With their parentheses; empty if any overload is meant.
    pub parameters: String,
}

pub fn is_identifier(text: &str) -> bool {
    !text.starts_with(char::is_numeric)
        && !text.is_empty()
        && text.chars().all(|letter| letter.is_alphanumeric() || ['_', '$'].contains(&letter))
}

pub fn is_dotted(text: &str) -> bool {
    text.split('.').all(is_identifier)
}

impl Table {
    /// In the order that they are written.
    pub fn pairs(self) -> Result<Vec<(String, String)>, String> {
        match self {
            Self::One { from, to } => Ok(vec![(from, to)]),
            Self::Rows(rows) if rows.contains_key("from") || rows.contains_key("to") => {
                Err("a move has `from` and `to`, and nothing else".to_owned())
            }
            Self::Rows(rows) => Result::from_iter(rows.into_iter().map(|(from, to)| match to {
                serde_json::Value::String(to) => Ok((from, to)),
                _ => Err(format!("`{from}` must be given text; put it in quotes")),
            })),
        }
    }

    pub fn rows(self, is_valid: fn(&str) -> bool) -> Result<Vec<(String, String)>, String> {
        let rows = self.pairs()?;
        let whole = |name: String| {
            let whole = name.strip_suffix(".*").unwrap_or(&name);
            if is_valid(whole) { Ok(whole.to_owned()) } else { Err(format!("`{name}` is not a full name with dots")) }
        };
        rows.into_iter().map(|(from, to)| Ok((whole(from)?, whole(to)?))).collect()
    }
}

impl MemberName {
    /// An error if the name stands for several overloads.
    pub fn each_parameter(&self) -> Result<Vec<&str>, String> {
        let list = self.parameters.trim_matches(['(', ')']).split(',').map(str::trim).filter(|it| !it.is_empty());
        match list.collect::<Vec<_>>() {
            list if !self.parameters.is_empty() && !list.contains(&"..") => Ok(list),
            _ => Err(format!("`{}` must be given each of its parameters, as in (String, *)", self.name)),
        }
    }

    pub fn parse(text: &str) -> Result<Self, String> {
        let (head, parameters) = text.split_at(text.find('(').unwrap_or(text.len()));
        match head.trim().rsplit_once([' ', '.']).map(|(owner, name)| (owner.trim(), name)) {
            Some((owner, name)) if is_dotted(owner) && is_identifier(name) => {
                let parameters = if parameters.trim() == "(..)" { "" } else { parameters.trim() };
                Ok(Self { owner: owner.to_owned(), name: name.to_owned(), parameters: parameters.to_owned() })
            }
            _ => Err(format!("`{text}` names no member; write the owner's full name, a blank, and the member")),
        }
    }
}

impl Places {
    pub fn parts(self) -> Result<(MemberName, Vec<String>), String> {
        let names: Vec<_> = self.to.split(',').map(|name| name.trim().to_owned()).collect();
        match names.iter().skip_while(|name| *name == "_").find(|name| *name == "_" || !is_identifier(name)) {
            Some(name) => Err(format!("`{name}` is no keyword; after the first one, each place needs its own")),
            None => Ok((MemberName::parse(&self.of)?, names)),
        }
    }
}

impl Rename {
    pub fn parts(self) -> Result<(MemberName, String), String> {
        if !is_identifier(&self.to) {
            return Err(format!("`{}` is not a simple name", self.to));
        }
        Ok((MemberName::parse(&self.of)?, self.to))
    }
}
