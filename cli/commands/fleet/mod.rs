//! `batch`, `report`, `publish` and `kubernetes`: many repositories.

mod batch;
mod forge;
mod kubernetes;
mod publish;
mod report;
mod stale;

pub use batch::Batch;
pub use kubernetes::Kubernetes;
pub use publish::Publish;
pub use report::Report;
