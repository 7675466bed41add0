//! What a run did and when, and who wrote each hunk of its diff.

pub mod hunks;
pub mod otlp;

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant, SystemTime};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Run,
    Stage,
    /// In the sandbox.
    Command,
    Repair,
    /// One call of a model, with its retries.
    Model,
    /// One call of a tool, by a model or through MCP.
    Tool,
}

#[derive(Debug, Clone, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Span {
    /// Its place in the list. The first span is the whole run.
    pub id: usize,
    pub parent: Option<usize>,
    pub kind: Kind,
    pub name: String,
    /// Seconds from the start of the run.
    pub start: f64,
    pub end: f64,
    pub attributes: Map<String, Value>,
}

/// What `trace.json` holds.
#[derive(Debug, Clone, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Record {
    pub version: u32,
    pub id: String,
    /// Nanoseconds since 1970.
    pub started: u64,
    pub spans: Vec<Span>,
    pub hunks: Vec<hunks::Attributed>,
}

/// Its clones share their spans.
#[derive(Clone)]
pub struct Trace {
    started: (Instant, SystemTime),
    /// All spans, and the ids of those that are open.
    state: Arc<Mutex<(Vec<Span>, Vec<usize>)>>,
}

/// A span that ends when this is dropped.
pub struct Open<'t> {
    trace: &'t Trace,
    id: usize,
}

impl Trace {
    pub fn new(name: &str) -> Self {
        let run = Span {
            id: 0,
            parent: None,
            kind: Kind::Run,
            name: name.to_owned(),
            start: 0.0,
            end: 0.0,
            attributes: Map::new(),
        };
        Self { started: (Instant::now(), SystemTime::now()), state: Arc::new(Mutex::new((vec![run], vec![0]))) }
    }

    fn state(&self) -> std::sync::MutexGuard<'_, (Vec<Span>, Vec<usize>)> {
        self.state.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
    }

    pub fn seconds(&self) -> f64 {
        self.started.0.elapsed().as_millis() as f64 / 1000.0
    }

    pub fn seconds_in(&self, kind: Kind) -> f64 {
        let total: f64 = self.state().0.iter().filter(|span| span.kind == kind).map(|span| span.end - span.start).sum();
        (total * 1000.0).round() / 1000.0
    }

    pub fn ids(&self, kind: Kind) -> Vec<usize> {
        self.state().0.iter().filter(|span| span.kind == kind).map(|span| span.id).collect()
    }

    /// A span inside the innermost open one.
    pub fn begin(&self, kind: Kind, name: &str) -> Open<'_> {
        let (spans, open) = &mut *self.state();
        let (id, start) = (spans.len(), self.seconds());
        spans.push(Span {
            id,
            parent: open.last().copied(),
            kind,
            name: name.to_owned(),
            start,
            end: start,
            attributes: Map::new(),
        });
        open.push(id);
        Open { trace: self, id }
    }

    /// Sets an attribute that was not known when the span ended.
    pub fn amend(&self, id: usize, name: &str, value: Value) {
        self.state().0[id].attributes.insert(name.to_owned(), value);
    }

    /// The trace so far, with `attributes` on the run's own span.
    pub fn record(&self, attributes: Value, hunks: Vec<hunks::Attributed>) -> Record {
        let mut spans = self.state().0.clone();
        (spans[0].end, spans[0].attributes) = (self.seconds(), object(attributes));
        let started = self.started.1.duration_since(SystemTime::UNIX_EPOCH).unwrap_or(Duration::ZERO).as_nanos() as u64;
        let id = format!("{started:016x}{}", crate::files::key((started, std::process::id(), &spans[0].name)));
        Record { version: 1, id, started, spans, hunks }
    }
}

fn object(attributes: Value) -> Map<String, Value> {
    if let Value::Object(map) = attributes { map } else { Map::new() }
}

impl Open<'_> {
    /// Gives the span's id.
    pub fn end(self, attributes: Value) -> usize {
        self.trace.state().0[self.id].attributes = object(attributes);
        self.id
    }
}

impl Drop for Open<'_> {
    fn drop(&mut self) {
        let (spans, open) = &mut *self.trace.state();
        spans[self.id].end = self.trace.seconds();
        open.retain(|&id| id != self.id);
    }
}
