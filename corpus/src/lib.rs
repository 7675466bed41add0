//! Many repositories: manifests, batches, oracles and the report.
//!
//! A [batch] migrates each row of a [manifest] in each [`Arm`], and leaves a folder of [results] for each. The report
//! and publishing read only those folders.

mod arm;
pub mod batch;
pub mod kubernetes;
pub mod lessons;
pub mod locate;
pub mod manifest;
pub mod oracle;
pub mod publish;
pub mod report;
pub mod results;
pub mod shard;

pub use arm::Arm;
