//! New elements for poms, laid out as their neighbours are.

use std::collections::BTreeMap;
use std::sync::Arc;

use quick_xml::escape::partial_escape;

use super::Pom;
use crate::build::plan::Plan;
use crate::build::xml::{Document, Element};
use crate::source::Text;

/// The usual order of the elements that actions create, and of those that follow them.
const ORDER: [&str; 13] = [
    "version",
    "type",
    "classifier",
    "scope",
    "optional",
    "exclusions",
    "properties",
    "dependencyManagement",
    "dependencies",
    "build",
    "reporting",
    "profiles",
    "configuration",
];

#[derive(Clone)]
pub(super) struct New {
    name: String,
    value: String,
    children: Vec<New>,
}

impl New {
    pub fn leaf(name: &str, value: &str) -> Self {
        Self { name: name.to_owned(), value: value.to_owned(), children: Vec::new() }
    }

    pub fn parent(name: &str, children: impl IntoIterator<Item = Self>) -> Self {
        Self { children: children.into_iter().collect(), ..Self::leaf(name, "") }
    }

    fn is_same(&self, other: &Self) -> bool {
        let key = |new: &Self| {
            let names = new.children.iter().filter(|child| matches!(&*child.name, "groupId" | "artifactId"));
            names.map(|child| child.value.clone()).collect::<Vec<_>>()
        };
        self.name == other.name && key(self) == key(other)
    }

    fn merge_into(self, siblings: &mut Vec<Self>) {
        match siblings.iter_mut().find(|sibling| sibling.is_same(&self)) {
            Some(same) if same.name == "argLine" && !same.value.contains(&self.value) => {
                same.value += &format!(" {}", self.value)
            }
            Some(same) if crate::base::version::is_below(&same.value, &self.value) => same.value = self.value,
            Some(same) => self.children.into_iter().for_each(|child| child.merge_into(&mut same.children)),
            None => {
                let follows = |sibling: &Self| rank(&self.name).is_some_and(|own| rank(&sibling.name) > Some(own));
                siblings.insert(siblings.iter().position(follows).unwrap_or(siblings.len()), self);
            }
        }
    }

    /// `line` is what starts each of its lines.
    fn render(&self, line: &str, unit: &str) -> String {
        let Self { name, value, children } = self;
        if children.is_empty() {
            return format!("{line}<{name}>{}</{name}>", partial_escape(value));
        }
        let inside: String = children.iter().map(|child| child.render(&format!("{line}{unit}"), unit)).collect();
        format!("{line}<{name}>{inside}{line}</{name}>")
    }
}

fn rank(name: &str) -> Option<usize> {
    ORDER.iter().position(|known| *known == name)
}

/// By the file and the element that they go into. Two that make the same element make it once.
#[derive(Default)]
pub(in crate::build) struct Additions(BTreeMap<(usize, usize), (Arc<Document>, Vec<New>)>);

impl Additions {
    /// Adds `new` at `path` below `element`, which is of `pom`, and creates what is missing of that path.
    pub(super) fn add(&mut self, pom: &Pom, mut element: Element, path: &str, new: New) {
        let mut names = path.split('/').filter(|name| !name.is_empty()).peekable();
        while let Some(child) = names.peek().and_then(|name| element.get(name)) {
            element = child;
            names.next();
        }
        let new = names.rev().fold(new, |inner, name| New::parent(name, [inner]));
        let (_, siblings) = self
            .0
            .entry((pom.document.file.index(), element.index))
            .or_insert_with(|| (pom.document.clone(), Vec::new()));
        new.merge_into(siblings);
    }

    pub fn write(self, plan: &mut Plan) {
        for ((_, index), (document, children)) in self.0 {
            let parent = document.element(index);
            match parent.children().next() {
                Some(_) => children.iter().for_each(|new| write_beside(parent, new, plan)),
                None => write_first(parent, &children, plan),
            }
        }
    }
}

/// The line end and the indentation of an element that starts a line.
fn line_of(element: Element) -> Option<String> {
    let (text, start) = (&element.document.text, element.range().start);
    text.starts_line(start).then(|| format!("{}{}", text.newline(start), text.indentation(start)))
}

/// One level of indentation near `element`.
fn unit_at(element: Element<'_>) -> &str {
    let text = &element.document.text;
    let step = |outer: Element| {
        let inner = outer.children().last()?;
        text.indentation(inner.range().start)
            .strip_prefix(text.indentation(outer.range().start))
            .filter(|unit| !unit.is_empty())
    };
    element.children().last().and_then(step).or_else(|| step(element)).unwrap_or_else(|| text.indent_unit())
}

fn write_first(parent: Element, children: &[New], plan: &mut Plan) {
    let Document { file, text, .. } = parent.document;
    let (line, unit) = line_of(parent).map_or((String::new(), ""), |line| (line, unit_at(parent)));
    let inside: String = children.iter().map(|new| new.render(&format!("{line}{unit}"), unit)).collect();
    let Some(inner) = parent.inner() else {
        let range = parent.range();
        let end = text[..range.end - "/>".len()].trim_end().len();
        return plan.replace(*file, end..range.end, &format!(">{inside}{line}</{}>", parent.name()));
    };
    let closing = if text.starts_line(inner.end) { "" } else { &line };
    plan.insert(*file, text, inner.start + text[inner].trim_end().len(), format!("{inside}{closing}"));
}

fn write_beside(parent: Element, new: &New, plan: &mut Plan) {
    let Document { file, text, .. } = parent.document;
    let siblings: Vec<_> = parent.children().collect();
    let position = match (&*new.name, rank(&new.name)) {
        ("version", _) => {
            siblings.iter().rposition(|sibling| matches!(sibling.name(), "groupId" | "artifactId")).map(|last| last + 1)
        }
        ("scope", _) | (_, None) => None,
        (_, own) => siblings.iter().position(|sibling| rank(sibling.name()) > own),
    };
    let previous = siblings[position.filter(|&position| position > 0).unwrap_or(siblings.len()) - 1];
    let Some(line) = line_of(previous) else {
        return plan.insert(*file, text, previous.range().end, new.render("", ""));
    };
    let is_after_blank = |sibling: &&Element| {
        let before = &text[..sibling.range().start];
        before[before.trim_end().len()..].matches('\n').count() > 1
    };
    let is_spaced =
        !new.children.is_empty() && siblings[1..].iter().filter(is_after_blank).count() * 2 >= siblings.len().min(4);
    let gap = if is_spaced { text.newline(previous.range().start) } else { "" };
    plan.insert(
        *file,
        text,
        past_comment(text, previous.range().end),
        format!("{gap}{}", new.render(&line, unit_at(parent))),
    );
}

/// A comment at the end of an element's line stays with it.
fn past_comment(text: &Text, offset: usize) -> usize {
    let rest = &text[offset..text.line_end(offset)];
    let is_comment = rest
        .trim()
        .strip_prefix("<!--")
        .and_then(|rest| rest.strip_suffix("-->"))
        .is_some_and(|inside| !inside.contains("-->"));
    if is_comment || rest.trim().is_empty() { offset + rest.len() } else { offset }
}
