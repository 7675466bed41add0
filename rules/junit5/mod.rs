//! JUnit 3 and 4 to Jupiter.
//!
//! Phase 0 rewrites the sources, in one pass over the [`model`] of the tests. Each rule joins its file's
//! [group](groups), so one leftover keeps a whole hierarchy on JUnit 4. Phase 1 checks that nothing moved by half,
//! and the later phases fit the build to what moved and what stayed.

mod build;
mod calls;
mod extensions;
mod fields;
mod groups;
mod hierarchy;
mod methods;
mod model;
mod remains;
mod runners;
mod source_rule;
mod test_case;
mod types;
mod write;

use portwright_engine::Pack;

pub fn pack() -> Pack {
    let rules = [
        vec![hierarchy::rule(), test_case::rule(), types::rule()],
        runners::rules(),
        fields::rules(),
        methods::rules(),
        calls::rules(),
        crate::yaml_rules("junit5").into_iter().map(source_rule::grouped).collect(),
        vec![remains::rule()],
        build::rules(),
    ];
    Pack { repeats: false, ..Pack::new("junit5", "JUnit 3 and 4 to Jupiter", rules.concat()) }
}
