//! Java EE 8 to Jakarta EE 9.1. Names move in phase 0, and the build follows.

mod libraries;
mod names;

use portwright_engine::Pack;
use portwright_engine::rule::Wrapped;

use crate::Source;
pub(crate) use libraries::{still_on_javax, versions_of};

pub fn pack(source: &Source) -> Pack {
    let hold = libraries::Hold::unless_led_by(source.values.get("framework"));
    let mut pack = source.pack(names::rules());
    let own = pack.rules.drain(..).map(|rule| {
        // The framework's pack adds these, since it knows what its own artifacts bring.
        let is_frameworks_job = &*rule.meta().id == "jakarta-missing-apis";
        Wrapped::shared(rule, hold.clone().skipping_if_led(is_frameworks_job))
    });
    pack.rules = own.chain([Wrapped::shared(libraries::rule(), hold.clone().skipping_if_led(true))]).collect();
    pack
}
