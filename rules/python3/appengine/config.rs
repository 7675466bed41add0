//! Reads `app.yaml`.

use std::ops::Range;

use portwright_engine::{File, Node, Project};

/// A `key: value` of a YAML mapping.
#[derive(Clone, Copy)]
pub(super) struct Setting<'t> {
    pub node: Node<'t>,
    pub key: Node<'t>,
    pub value: Node<'t>,
}

impl<'t> Setting<'t> {
    fn of(node: Node<'t>) -> Option<Self> {
        Some(Self { node, key: node.field("key")?, value: node.field("value")? })
    }

    pub fn text(self) -> &'t str {
        self.value.text().trim_matches(['"', '\''])
    }

    pub fn is_off(self) -> bool {
        matches!(&*self.text().to_ascii_lowercase(), "false" | "no" | "off")
    }

    /// The settings inside its value, at any depth.
    pub fn inner(self) -> impl Iterator<Item = Self> {
        self.value.descendants().filter_map(Self::of)
    }

    /// Its lines, without the comments after it, which belong to what follows.
    pub fn lines(self) -> Range<usize> {
        let text = self.node.tree().text();
        let last = self.node.descendants().rfind(|node| node.is_leaf() && !node.is_comment()).unwrap_or(self.node);
        let end = text.next_line(text[..last.end()].trim_end().len());
        let is_paragraph =
            text[..self.node.start()].trim_end_matches(' ').replace('\r', "").ends_with("\n\n") && text.ends_line(end);
        text.line_start(self.node.start())..if is_paragraph { text.next_line(end) } else { end }
    }
}

/// The configuration of a service that is still on `python27`.
pub(super) struct Service<'p> {
    pub file: &'p File,
    pub runtime: Setting<'p>,
    pub settings: Vec<Setting<'p>>,
}

/// The files that may be a service's.
pub(super) fn candidates(project: &Project) -> impl Iterator<Item = &File> {
    let names_runtime =
        |file: &&File| file.text().is_ok_and(|text| text.contains("runtime") && text.contains("python27"));
    project.files().filter(|file| file.name().ends_with(".yaml")).filter(names_runtime)
}

pub(super) fn is_broken(file: &File) -> bool {
    file.tree().is_ok_and(|tree| tree.root().has_error())
}

impl<'p> Service<'p> {
    pub fn all(project: &'p Project) -> impl Iterator<Item = Self> {
        candidates(project).filter(|file| !is_broken(file)).filter_map(|file| {
            let mapping = file.tree().ok()?.root().descendants().find(|node| node.kind() == "block_mapping")?;
            let settings: Vec<_> = mapping.named_children().filter_map(Setting::of).collect();
            let runtime =
                *settings.iter().find(|setting| setting.key.text() == "runtime" && setting.text() == "python27")?;
            Some(Self { file, runtime, settings })
        })
    }

    pub fn get(&self, key: &str) -> Option<Setting<'p>> {
        self.settings.iter().copied().find(|setting| setting.key.text() == key)
    }

    /// The settings of this name in the entries of the list `list`.
    pub fn listed(&self, list: &str, key: &'static str) -> impl Iterator<Item = Setting<'p>> + use<'p> {
        self.get(list).into_iter().flat_map(Setting::inner).filter(move |setting| setting.key.text() == key)
    }

    /// The path of a file beside it.
    pub fn beside(&self, name: &str) -> String {
        format!("{}{name}", self.file.path().strip_suffix(self.file.name()).unwrap_or(""))
    }
}
