//! Java EE 8 to Jakarta EE 9.1. Names move in phase 0, and the build follows.

mod libraries;
mod names;

use portwright_engine::rule::Wrapped;
use portwright_engine::{Meta, Pack};

use crate::Source;
pub(crate) use libraries::{still_on_javax, versions_of};

/// Reports each library that reads only `javax`, of an API that the code names by `jakarta`.
pub fn javax_readers() -> Pack {
    let meta = Meta::detector("javax-readers", "This library reads only the javax names.");
    Pack::new("jakarta", "", vec![still_on_javax(meta)])
}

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
