//! How rules report what they ask of a build.

use std::collections::BTreeMap;

use super::{Context, Site};
use crate::build::{Action, Build, Module, Spot};

impl<'t> From<&'t Spot> for Site<'t> {
    fn from(spot: &'t Spot) -> Self {
        Self { file: spot.file, text: &spot.text, range: spot.range.clone() }
    }
}

impl Build {
    /// Reports a change or a leftover for each action that has work to do, at the place given with it.
    /// Those at one place are one change, since a rule fires there only once.
    pub fn report<'a>(context: &mut Context, requests: impl IntoIterator<Item = (&'a Module, Spot, Action)>) {
        let mut by_place = BTreeMap::<_, (Spot, Vec<_>)>::new();
        let (mut seen, mut refused) = (Vec::new(), Vec::new());
        for (module, spot, action) in requests {
            let place = (spot.file, spot.range.start);
            // Modules with one parent ask for the same.
            match module.apply(std::slice::from_ref(&action)) {
                Ok(change) if change.is_empty() || (change.new_files.is_empty() && seen.contains(&change.edits)) => {}
                Ok(change) => {
                    seen.push(change.edits);
                    by_place.entry(place).or_insert((spot, Vec::new())).1.push((module, action));
                }
                Err(refusal) if refused.contains(&(place, refusal.clone())) => {}
                Err(refusal) => {
                    refused.push((place, refusal.clone()));
                    context.report(&spot, Err(refusal));
                }
            }
        }
        for (spot, actions) in by_place.values() {
            context.report(spot, Self::apply(actions.iter().map(|(module, action)| (*module, action))));
        }
    }
}
