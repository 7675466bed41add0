//! A table of names that have moved. A lookup costs the same however many rows it has.

use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct Moves(FxHashMap<String, String>);

pub struct Moved<'m> {
    /// The start of the name that was looked up.
    pub from: &'m str,
    pub to: &'m str,
}

pub fn last_part(name: &str) -> &str {
    name.rsplit('.').next().unwrap_or(name)
}

impl Moves {
    pub fn add(&mut self, rows: impl IntoIterator<Item = (String, String)>) -> Result<(), String> {
        for (from, to) in rows {
            if self.0.get(&from).is_some_and(|other| *other != to) {
                return Err(format!("`{from}` is moved to two places"));
            }
            self.0.insert(from, to);
        }
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn rows(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(from, to)| (from.as_str(), to.as_str()))
    }

    /// The row for the longest start of `name`. A name that is where a row leads has already moved.
    pub fn find(&self, name: &str) -> Option<Moved<'_>> {
        let ends = name.rmatch_indices(['.', '$']).map(|(at, _)| at);
        let (from, to) = [name.len()].into_iter().chain(ends).find_map(|end| self.0.get_key_value(&name[..end]))?;
        let is_there = starts_with(name, to) && starts_with(to, from);
        (!is_there).then_some(Moved { from, to })
    }

    pub fn apply(&self, name: &str) -> Option<String> {
        self.find(name).map(|Moved { from, to }| format!("{to}{}", &name[from.len()..]))
    }

    /// The names that become `name`.
    pub fn sources_of<'m>(&'m self, name: &'m str) -> impl Iterator<Item = String> {
        self.rows().filter(|(_, to)| starts_with(name, to)).map(|(from, to)| format!("{from}{}", &name[to.len()..]))
    }
}

fn starts_with(name: &str, start: &str) -> bool {
    name.strip_prefix(start).is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '$']))
}
