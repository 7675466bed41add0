//! The rules for everything round the code: the build, scripts, images and CI.
//!
//! Each takes the release to migrate to, so that a later pack goes there in one step.

mod annotation_processing;
mod ci_java_version;
mod docker_image;
mod gradle_wrapper;
mod image_tags;
mod java_version_file;
mod language_level;
mod nashorn;
pub(crate) mod old_versions;
mod removed_jvm_flag;
mod removed_module;
pub(super) mod rule;
mod unreadable_build;

use std::sync::Arc;

use portwright_engine::Rule;

/// After the source rules, which take away some uses of what would have to be added back.
const WRAPPER_PHASE: i32 = 10;
/// After the wrapper, whose version decides how a dependency is declared.
pub(super) const PHASE: i32 = 11;
/// Last, so that the others see which level each module comes from.
const LEVEL_PHASE: i32 = 12;

pub fn rules(release: u32) -> Vec<Arc<dyn Rule>> {
    let rules = [
        gradle_wrapper::rule,
        language_level::rule,
        old_versions::plugins,
        old_versions::processors,
        old_versions::libraries,
        removed_module::rule,
        nashorn::rule,
        removed_jvm_flag::rule,
        docker_image::rule,
        ci_java_version::rule,
        java_version_file::rule,
        unreadable_build::rule,
    ];
    let rules = rules.into_iter().map(|make| make(release)).chain(annotation_processing::rule(release));
    rules.map(|rule| crate::version_jobs::sparing(rule.shared(), &["docker-image", "ci-java-version"])).collect()
}
