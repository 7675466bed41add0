//! Springfox has no release for Spring Boot 3, so its configuration and Swagger's annotations become springdoc's.

mod annotations;
mod docket;

use std::sync::Arc;

use portwright_engine::{Refusal, Rule};

pub(super) fn rules() -> Vec<Arc<dyn Rule>> {
    vec![docket::rule(), annotations::rule()]
}

fn unsure(reason: impl Into<String>) -> Refusal {
    Refusal::new("api-description", reason)
}
