//! The elements of an XML document, with their places in its text.

use std::iter::successors;
use std::ops::Range;

use quick_xml::Reader;
use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::Event;

use super::Spot;
use crate::base::FileId;
use crate::source::Text;

pub(super) struct Document {
    /// [`FileId::NONE`] outside the project.
    pub file: FileId,
    pub text: Text,
    entries: Vec<Entry>,
}

/// Entries stand in document order, so an element's descendants are the run up to `after`.
struct Entry {
    name: Range<usize>,
    range: Range<usize>,
    /// `None` for `<empty/>`.
    inner: Option<Range<usize>>,
    value: String,
    value_range: Option<Range<usize>>,
    parent: Option<usize>,
    after: usize,
}

impl Document {
    pub fn parse(file: FileId, text: Text) -> Result<Self, String> {
        let mut reader = Reader::from_str(&text);
        let mut entries: Vec<Entry> = Vec::new();
        let mut open: Option<usize> = None;
        loop {
            let start = reader.buffer_position() as usize;
            let event = reader
                .read_event()
                .map_err(|error| format!("is not well-formed XML on line {}: {error}", text.position(start).line))?;
            let end = reader.buffer_position() as usize;
            let raw = text.get(start..end).unwrap_or_default();
            let piece = match &event {
                Event::Start(tag) | Event::Empty(tag) => {
                    let (name, index) = (start + 1..start + 1 + tag.name().as_ref().len(), entries.len());
                    let inner = matches!(event, Event::Start(_)).then_some(end..end);
                    let parent = if inner.is_some() { open.replace(index) } else { open };
                    let (value, value_range) = Default::default();
                    entries.push(Entry {
                        name,
                        range: start..end,
                        inner,
                        value,
                        value_range,
                        parent,
                        after: index + 1,
                    });
                    continue;
                }
                Event::End(_) => {
                    let after = entries.len();
                    let Some(entry) = open.map(|index| &mut entries[index]) else { continue };
                    entry.inner = Some(entry.range.end..start);
                    (entry.range.end, entry.after, open) = (end, after, entry.parent);
                    continue;
                }
                Event::Text(_) => raw,
                Event::CData(_) => &raw["<![CDATA[".len()..raw.len() - "]]>".len()],
                Event::GeneralRef(_) => resolve_predefined_entity(raw.trim_matches(['&', ';'])).unwrap_or(raw),
                Event::Eof => break,
                _ => continue,
            };
            let Some(entry) = open.map(|index| &mut entries[index]) else { continue };
            if !raw.trim().is_empty() {
                let from = entry.value_range.as_ref().map_or(end - raw.trim_start().len(), |range| range.start);
                entry.value_range = Some(from..start + raw.trim_end().len());
            }
            if entry.value_range.is_some() {
                entry.value.push_str(piece);
            }
        }
        match open {
            Some(index) => {
                Err(format!("is not well-formed XML: <{}> is not closed", &text[entries[index].name.clone()]))
            }
            None if entries.is_empty() => Err("holds no XML element".to_owned()),
            None => Ok(Self { file, text: text.clone(), entries }),
        }
    }

    pub fn root(&self) -> Element<'_> {
        self.element(0)
    }

    pub fn element(&self, index: usize) -> Element<'_> {
        Element { document: self, index }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Element<'d> {
    pub document: &'d Document,
    pub index: usize,
}

impl PartialEq for Element<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index && std::ptr::eq(self.document, other.document)
    }
}

impl<'d> Element<'d> {
    fn entry(self) -> &'d Entry {
        &self.document.entries[self.index]
    }

    pub fn name(self) -> &'d str {
        &self.document.text[self.entry().name.clone()]
    }

    pub fn range(self) -> Range<usize> {
        self.entry().range.clone()
    }

    /// What lies between its tags.
    pub fn inner(self) -> Option<Range<usize>> {
        self.entry().inner.clone()
    }

    /// Its own text, without comments and the white space round it.
    pub fn value(self) -> &'d str {
        self.entry().value.trim()
    }

    pub fn value_range(self) -> Option<Range<usize>> {
        self.entry().value_range.clone()
    }

    pub fn is_in_project(self) -> bool {
        self.document.file != FileId::NONE
    }

    pub fn spot(self) -> Option<Spot> {
        let Document { file, text, .. } = self.document;
        self.is_in_project().then(|| Spot { file: *file, text: text.clone(), range: self.range() })
    }

    pub fn parent(self) -> Option<Self> {
        self.entry().parent.map(|index| Self { index, ..self })
    }

    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        successors(self.parent(), |element| element.parent())
    }

    pub fn children(self) -> impl Iterator<Item = Self> + Clone {
        let within = move |index| (index < self.entry().after).then_some(Self { index, ..self });
        successors(within(self.index + 1), move |child| within(child.entry().after))
    }

    pub fn descendants(self) -> impl Iterator<Item = Self> {
        (self.index + 1..self.entry().after).map(move |index| Self { index, ..self })
    }

    /// The element at a path such as `build/plugins`.
    pub fn get(self, path: &str) -> Option<Self> {
        path.split('/').try_fold(self, |element, name| element.children().find(|child| child.name() == name))
    }

    pub fn value_of(self, path: &str) -> Option<&'d str> {
        self.get(path).map(Self::value).filter(|value| !value.is_empty())
    }

    /// The children of the element at `path`.
    pub fn list(self, path: &str) -> impl Iterator<Item = Self> + use<'d> {
        self.get(path).into_iter().flat_map(Self::children)
    }

    /// The element from which `path` leads to this one.
    pub fn above(self, path: &str) -> Option<Self> {
        path.rsplit('/').try_fold(self, |element, name| element.parent().filter(|_| element.name() == name))
    }
}
