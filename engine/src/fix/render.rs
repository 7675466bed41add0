//! Fills a template's holes for one site.

use std::ops::Range;

use super::layout;
use super::template::{self, Hole, Probe, Template, Value};
use crate::base::Refusal;
use crate::edit::{Change, Edit, Part};
use crate::project::Project;
use crate::source::Text;
use crate::syntax::{Fit, Node};

const TWO_LINES: &str = "a\nb";

pub(super) struct Rendering<'a, 't> {
    template: &'a Template,
    project: &'a Project,
    site: Node<'t>,
    text: &'t Text,
    range: Range<usize>,
    captures: &'a [(&'a str, Value<'t>)],
    parts: Vec<Part>,
    /// The parts so far, spelled out.
    written: String,
    /// Whether the last hole was an empty list, so that the comma after it must go.
    drops_comma: bool,
}

impl<'a, 't> Rendering<'a, 't> {
    pub fn new(
        template: &'a Template,
        project: &'a Project,
        site: Node<'t>,
        range: Range<usize>,
        captures: &'a [(&'a str, Value<'t>)],
    ) -> Self {
        let text = site.tree().text();
        Self {
            template,
            project,
            site,
            text,
            range,
            captures,
            parts: Vec::new(),
            written: String::new(),
            drops_comma: false,
        }
    }

    pub fn finish(mut self) -> Result<Change, Refusal> {
        let probe = self.template.probe(self.site);
        let captured: Vec<_> = self.captures.iter().filter_map(|(_, value)| Self::extent(value)).collect();
        let gaps = probe.map_or(Vec::new(), |probe| layout::carried_gaps(self.template, probe, self.site, &captured));
        // An expression gets brackets if its lines need them. A statement cannot, so its line breaks must be safe.
        let can_break = |(gap, _): &(Range<usize>, _)| {
            let next = probe.map(|probe| probe.tree.covering(probe.offset + gap.end..probe.offset + gap.end + 1));
            self.is_expression() || !next.is_some_and(|next| self.template.language.needs_brackets(next, TWO_LINES))
        };
        let mut gaps = gaps.into_iter().filter(can_break).collect::<Vec<_>>().into_iter().peekable();
        let mut from = 0;
        for hole in self.template.holes.iter().map(Some).chain([None]) {
            let until = hole.map_or(self.template.text.len(), |hole| hole.range.start);
            while let Some((gap, kept)) = gaps.next_if(|(gap, _)| gap.end <= until) {
                self.literal(from..gap.start.max(from), probe);
                self.push(Part::Kept(kept));
                from = gap.end;
            }
            self.literal(from..until, probe);
            if let Some(hole) = hole {
                self.fill(hole, probe)?;
                from = hole.range.end;
            }
        }
        let keeps_shape = self.enclose(probe)?;
        let hoisted = self.rescue_comments();
        self.separate_from_neighbours();
        if self.template.language.continues_previous(self.site, &self.written) {
            self.surround(";", "");
        }
        let edit = Edit::new(self.site.file(), self.range, self.parts);
        Ok(hoisted.into_iter().chain([if keeps_shape { edit.keeping_shape() } else { edit }]).collect())
    }

    /// Whether an expression takes the place of an expression.
    fn is_expression(&self) -> bool {
        self.template.as_expression().is_some() && self.template.language.is_expression(self.site)
    }

    /// What moves with a capture.
    fn extent(value: &Value) -> Option<Range<usize>> {
        match value {
            Value::Node(node) => Some(layout::with_its_comments(*node)),
            _ => value.range(),
        }
    }

    fn value(&self, hole: &Hole) -> Option<&'a Value<'t>> {
        self.captures.iter().find(|(name, _)| !hole.is_symbol && *name == hole.name).map(|(_, value)| value)
    }

    fn push(&mut self, part: Part) {
        let spelled = match &part {
            Part::Text(text) | Part::Symbol { text, .. } => text,
            Part::Kept(range) => &self.text[range.clone()],
        };
        self.written.push_str(spelled);
        match (self.parts.last_mut(), part) {
            (Some(Part::Text(last)), Part::Text(text)) => last.push_str(&text),
            (_, part) => self.parts.push(part),
        }
    }

    fn surround(&mut self, before: &str, after: &str) {
        self.parts.insert(0, before.into());
        self.written.insert_str(0, before);
        self.push(after.into());
    }

    /// The indentation of the line that is being written.
    fn indentation(&self) -> String {
        match self.written.rsplit_once(['\n', '\r']) {
            Some((_, line)) => line[..line.len() - line.trim_start_matches([' ', '\t']).len()].to_owned(),
            None => self.text.indentation(self.range.start).to_owned(),
        }
    }

    fn literal(&mut self, mut range: Range<usize>, probe: Option<&Probe>) {
        let template = &self.template.text;
        if std::mem::take(&mut self.drops_comma)
            && let Some(rest) = template[range.clone()].trim_start().strip_prefix(',')
        {
            range.start = range.end - rest.trim_start().len();
        }
        let mut at = range.start;
        for (index, line) in template[range.clone()].split('\n').enumerate() {
            let mut content = line;
            if index > 0 {
                self.push(self.text.newline(self.range.start).into());
                let node = probe.map(|probe| probe.tree.covering(probe.offset + at - 1..probe.offset + at));
                let in_string =
                    node.is_some_and(|node| std::iter::once(node).chain(node.ancestors()).any(layout::is_string));
                let is_blank = line.trim().is_empty() && at + line.len() < range.end;
                if !in_string {
                    content = line.trim_start_matches([' ', '\t']);
                }
                if !in_string && !is_blank {
                    self.push(self.text.indentation(self.range.start).into());
                    self.push(layout::in_unit_of(self.text, template, &line[..line.len() - content.len()]).into());
                }
            }
            self.push(content.into());
            at += line.len() + 1;
        }
    }

    fn fill(&mut self, hole: &Hole, probe: Option<&Probe>) -> Result<(), Refusal> {
        let language = self.template.language;
        let is_code = probe.is_none_or(|probe| probe.node(&hole.range).is_some());
        match self.value(hole) {
            _ if hole.is_symbol && !is_code => self.push(format!("{{{{{}}}}}", self.symbol_name(hole)).into()),
            _ if hole.is_symbol => {
                let symbol = self.symbol(hole, probe)?;
                self.push(symbol);
            }
            Some(Value::Text(text)) => {
                let is_name = text.chars().all(|character| character.is_alphanumeric() || character == '_');
                let parsed = (is_code && !is_name).then(|| template::expression(language, text)).flatten();
                let filler = parsed.as_ref().and_then(|parsed| parsed.node(&template::trimmed(text)));
                let line_break = format!("{}{}", self.text.newline(self.range.start), self.indentation());
                let newline = self.text.newline(self.range.start);
                let mut lines = text.split('\n').map(|line| line.trim_end_matches('\r'));
                let first = lines.next().unwrap_or("").to_owned();
                let lines =
                    lines.fold(first, |lines, line| lines + if line.is_empty() { newline } else { &line_break } + line);
                self.fitted(hole, probe, filler, vec![lines.into()])?;
            }
            Some(value) if !value.nodes().is_empty() => self.fill_with_nodes(hole, probe, value)?,
            _ => self.leave_out(hole),
        }
        Ok(())
    }

    /// The name of a symbol, with the text of its captures.
    fn symbol_name(&self, hole: &Hole) -> String {
        let text_of = |found: &regex::Captures| match self.captures.iter().find(|(name, _)| *name == &found[1]) {
            Some((_, Value::Text(text))) => text.clone(),
            Some((_, value)) => value.range().map_or("", |range| &self.text[range]).to_owned(),
            None => found[0].to_owned(),
        };
        template::CAPTURE.replace_all(&hole.name, text_of).into_owned()
    }

    fn symbol(&self, hole: &Hole, probe: Option<&Probe>) -> Result<Part, Refusal> {
        let (language, name) = (self.template.language, &self.symbol_name(hole));
        let is_plain = |character: char| character.is_alphanumeric() || "_.".contains(character);
        if *name != hole.name && !name.rsplit('#').next().is_some_and(|member| member.chars().all(is_plain)) {
            return Err(Refusal::new("does-not-fit", format!("`{name}` is no name of a symbol")));
        }
        let is_in_import = |slot: &Node| slot.ancestors().any(|outer| outer.kind().starts_with("import_"));
        let slots = probe.and_then(|probe| probe.node(&hole.range)).into_iter().chain([self.site]);
        let Some(slot) = slots.into_iter().find(is_in_import) else {
            let text = language.semantics().spell(self.project, self.site, name)?;
            return Ok(Part::Symbol { text, name: name.as_str().into() });
        };
        let reason =
            || format!("`{name}` cannot stand at this place of an import; match its uses, or the whole statement");
        language
            .semantics()
            .spell_in_import(slot, name)
            .map(Part::Text)
            .ok_or_else(|| Refusal::new("does-not-fit", reason()))
    }

    fn fill_with_nodes(&mut self, hole: &Hole, probe: Option<&Probe>, value: &Value<'t>) -> Result<(), Refusal> {
        let following = &self.template.text[hole.range.end..];
        let mut nodes = value.nodes();
        if let [rest @ .., comma] = nodes
            && comma.kind() == ","
            && !rest.is_empty()
            && following.trim_start().starts_with(',')
        {
            nodes = rest;
        }
        let (first, last) = (nodes[0], nodes[nodes.len() - 1]);
        let mut range = first.start()..last.end();
        if matches!(value, Value::Node(_))
            && !self.parts.iter().any(|part| matches!(part, Part::Kept(kept) if kept.contains(&range.start)))
        {
            let extent = layout::with_its_comments(first);
            if self.range.start <= extent.start && extent.end <= self.range.end {
                range = extent;
            }
        }
        let indentation = self.indentation();
        let mut parts = layout::reindented(first, range, &indentation);
        let is_last_on_line =
            following.starts_with('\n') || (following.is_empty() && self.text.ends_line(self.range.end));
        if layout::is_line_comment(last) && !is_last_on_line {
            parts.push([self.text.newline(self.range.start), &indentation].concat().into());
        }
        self.fitted(hole, probe, (nodes.len() == 1).then_some(first), parts)
    }

    /// An empty list takes one of the commas beside it along, or its line.
    fn leave_out(&mut self, hole: &Hole) {
        let following = &self.template.text[hole.range.end..];
        if following.trim_start().starts_with(',') {
            self.drops_comma = true;
        } else if let Some(Part::Text(last)) = self.parts.last_mut() {
            let trimmed = last.trim_end();
            let alone = following.starts_with('\n') && last[trimmed.len()..].contains(['\n', '\r']);
            let length = trimmed.strip_suffix(',').or(alone.then_some(trimmed)).map_or(last.len(), str::len);
            self.written.truncate(self.written.len() - (last.len() - length));
            last.truncate(length);
        }
    }

    fn fitted(
        &mut self,
        hole: &Hole,
        probe: Option<&Probe>,
        filler: Option<Node>,
        parts: Vec<Part>,
    ) -> Result<(), Refusal> {
        let language = self.template.language;
        let fit = filler.filter(|&filler| !language.is_primary(filler)).map_or(Fit::Bare, |filler| {
            let slot = match probe {
                _ if hole.range == template::trimmed(&self.template.text) => Some(self.site),
                Some(probe) if !probe.tree.root().has_error() => probe.node(&hole.range),
                _ if language.is_expression(filler) => return self.fit_in_place(hole, filler),
                _ => None,
            };
            slot.map_or(Fit::Bare, |slot| language.fit(slot, filler))
        });
        // `-` before `-x` would read as a decrement.
        let merges = filler.is_some_and(|filler| {
            language.is_expression(filler)
                && ['+', '-'].iter().any(|&sign| self.written.ends_with(sign) && filler.text().starts_with(sign))
        });
        if fit == Fit::Never {
            let what = filler.map_or("", Node::text);
            return Err(Refusal::new(
                "does-not-fit",
                format!("`{what}` cannot stand where the fix puts ${}", hole.name),
            ));
        }
        let breaks_statement = filler.is_some_and(|filler| {
            let slot = || probe.and_then(|probe| probe.node(&hole.range));
            language.is_expression(filler)
                && filler.text().contains('\n')
                && !self.is_expression()
                && slot().is_some_and(|slot| language.needs_brackets(slot, filler.text()))
        });
        let is_misread =
            self.written.is_empty() && filler.is_some_and(|filler| language.would_be_misread(self.site, filler));
        let (open, close) = (fit == Fit::Parenthesized || merges || breaks_statement || is_misread)
            .then(|| ("(".into(), ")".into()))
            .unzip();
        open.into_iter().chain(parts).chain(close).for_each(|part| self.push(part));
        Ok(())
    }

    /// For a template that does not parse alone, such as an annotation: parses it where it will stand.
    fn fit_in_place(&self, hole: &Hole, filler: Node) -> Fit {
        let (language, template) = (self.template.language, &self.template.text);
        let mut text = self.text[..self.range.start].to_owned();
        let (mut from, mut slot) = (0, 0..0);
        for other in &self.template.holes {
            text.push_str(&template[from..other.range.start]);
            let statements =
                self.value(other).filter(|value| !value.nodes().iter().all(|&node| language.is_expression(node)));
            let start = text.len();
            text.push_str(
                statements.and_then(Value::range).map_or(&template[other.range.clone()], |range| &self.text[range]),
            );
            if other.range == hole.range {
                slot = start..text.len();
            }
            from = other.range.end;
        }
        let text = Text::from(text + &template[from..] + &self.text[self.range.end..]);
        let parsed = self.project.file(self.site.file()).parse(&text).and_then(|parse| parse.whole());
        let probe = parsed.ok().map(|tree| Probe { tree, offset: 0 });
        probe.as_ref().and_then(|probe| probe.node(&slot)).map_or(Fit::Bare, |slot| language.fit(slot, filler))
    }

    /// Adds the brackets that the whole replacement needs. Tells whether it binds as tightly as the site did.
    fn enclose(&mut self, probe: Option<&Probe>) -> Result<bool, Refusal> {
        let (language, site) = (self.template.language, self.site);
        let whole = template::trimmed(&self.template.text);
        let expression = self.template.as_expression().and_then(|probe| probe.node(&whole));
        let is_one_hole = self.template.holes.first().is_some_and(|hole| hole.range == whole);
        match expression.filter(|_| language.is_expression(site)) {
            Some(expression) => {
                let fit = if is_one_hole { Fit::Bare } else { language.fit(site, expression) };
                if fit == Fit::Never {
                    return Err(Refusal::new("does-not-fit", format!("`{}` cannot stand here", self.written)));
                }
                let merges = ['+', '-']
                    .iter()
                    .any(|&sign| self.text[..self.range.start].ends_with(sign) && self.written.starts_with(sign));
                if fit == Fit::Parenthesized || merges || language.needs_brackets(site, &self.written) {
                    self.surround("(", ")");
                }
                Ok(!is_one_hole && language.is_primary(site) && language.is_primary(expression))
            }
            None => {
                let statement = site.parent().filter(|parent| parent.kind() == "expression_statement").unwrap_or(site);
                let lone_list =
                    is_one_hole && self.value(&self.template.holes[0]).is_some_and(|value| value.nodes().len() != 1);
                let several = lone_list || probe.is_some_and(|probe| probe.tree.root().named_child(1).is_some());
                let needs_block = several && language.placeholder_for(statement) == Some("{}");
                let shares_line =
                    !self.text.starts_line(statement.start()) && language.needs_brackets(site, &self.written);
                if shares_line && statement.kind().ends_with("_statement")
                    || (needs_block && self.range.end < statement.end())
                {
                    return Err(Refusal::new(
                        "does-not-fit",
                        "the fix is several statements, and there is room for one",
                    ));
                }
                if needs_block {
                    self.surround("{ ", " }");
                }
                Ok(false)
            }
        }
    }

    /// Finds a place for the comments that no capture or gap carried.
    fn rescue_comments(&mut self) -> Option<Edit> {
        let around = self.site.tree().covering(self.range.clone());
        let inside = |range: &Range<usize>, node: Node| range.start <= node.start() && node.start() < range.end;
        // A comment in a capture that the fix leaves out goes with that code.
        let captured_code: Vec<_> = self.captures.iter().filter_map(|(_, value)| value.range()).collect();
        let is_lost = |&comment: &Node| {
            comment.is_comment()
                && comment != self.site
                && inside(&self.range, comment)
                && !captured_code.iter().any(|range| inside(range, comment))
                && !self.parts.iter().any(|part| matches!(part, Part::Kept(kept) if inside(kept, comment)))
        };
        let lost = around
            .descendants_where(|node| node.start() < self.range.end && self.range.start < node.end())
            .filter(is_lost);
        let (lines, blocks): (Vec<_>, Vec<_>) = lost.partition(|&comment| layout::is_line_comment(comment));
        for comment in blocks {
            self.push(" ".into());
            self.push(comment.into());
        }
        (!lines.is_empty()).then(|| layout::hoist(self.site, &lines))
    }

    /// `return(a).f()` must not become `returna`.
    fn separate_from_neighbours(&mut self) {
        let is_word = |character: char| character.is_alphanumeric() || character == '_';
        let old = &self.text[self.range.clone()];
        let before = self.text[..self.range.start].ends_with(is_word)
            && self.written.starts_with(is_word)
            && !old.starts_with(is_word);
        let after = self.text[self.range.end..].starts_with(is_word)
            && self.written.ends_with(is_word)
            && !old.ends_with(is_word);
        if before || after {
            self.surround(if before { " " } else { "" }, if after { " " } else { "" });
        }
    }
}
