//! Sends a trace to Langfuse or any OpenTelemetry collector, as OTLP's JSON over HTTP.

use std::collections::BTreeMap;

use anyhow::Result;
use serde_json::{Value, json};

use super::{Kind, Record, Span};
use crate::{files, http};

const INTERNAL: u8 = 1;

pub fn export(record: &Record, endpoint: &str, headers: &BTreeMap<String, String>) -> Result<()> {
    let path = if endpoint.trim_end_matches('/').ends_with("/v1/traces") { "" } else { "/v1/traces" };
    let mut headers = headers.clone();
    let listed = files::variable("OTEL_EXPORTER_OTLP_HEADERS").unwrap_or_default();
    for (name, value) in listed.split(',').filter_map(|pair| pair.split_once('=')) {
        headers
            .entry(name.trim().to_owned())
            .or_insert(percent_encoding::percent_decode_str(value.trim()).decode_utf8_lossy().into());
    }
    let keys = files::variable("LANGFUSE_PUBLIC_KEY").zip(files::variable("LANGFUSE_SECRET_KEY"));
    if endpoint.contains("/api/public/otel") {
        // Langfuse asks this of every exporter but its own.
        headers.entry("x-langfuse-ingestion-version".into()).or_insert("4".into());
        if let Some((public, secret)) = keys {
            headers.entry("Authorization".into()).or_insert(http::basic_authorization(&public, &secret));
        }
    }
    let body = request(record).to_string();
    let client = http::Client::new(endpoint, headers.into_iter().collect());
    let reply = client.send("POST", path, Some(("application/json", body.as_bytes())))?;
    // A collector that drops some of the spans still answers with 200.
    let partial = &serde_json::from_slice::<Value>(&reply).unwrap_or_default()["partialSuccess"];
    let rejected = partial["rejectedSpans"].to_string().trim_matches('"').parse().unwrap_or(0u64);
    anyhow::ensure!(rejected == 0, "the collector rejected {rejected} spans: {}", partial["errorMessage"]);
    Ok(())
}

fn request(record: &Record) -> Value {
    let spans: Vec<_> = record.spans.iter().map(|span| span_of(record, span)).collect();
    json!({ "resourceSpans": [{
        "resource": { "attributes": [attribute("service.name", &json!("portwright"))] },
        "scopeSpans": [{ "scope": { "name": "portwright", "version": env!("CARGO_PKG_VERSION") }, "spans": spans }],
    }] })
}

fn span_of(record: &Record, span: &Span) -> Value {
    let id = |index: usize| files::key((&record.id, index));
    let time = |seconds: f64| (record.started + (seconds * 1e9) as u64).to_string();
    let own = span.attributes.iter().filter(|(_, value)| !value.is_null());
    let mut attributes: Vec<_> = own.map(|(name, value)| attribute(&format!("portwright.{name}"), value)).collect();
    attributes.push(attribute("portwright.kind", &json!(span.kind)));
    let observation = match span.kind {
        Kind::Model => "generation",
        Kind::Tool => "tool",
        _ => "span",
    };
    attributes.push(attribute("langfuse.observation.type", &json!(observation)));
    if let Some(tokens) = span.attributes.get("tokens") {
        attributes.push(attribute("gen_ai.request.model", &span.attributes["model"]));
        attributes.push(attribute("gen_ai.usage.input_tokens", &tokens["input"]));
        attributes.push(attribute("gen_ai.usage.output_tokens", &tokens["output"]));
        attributes.push(attribute("gen_ai.usage.cost", &span.attributes["cost_usd"]));
    }
    attributes.push(attribute("langfuse.observation.output", &json!(span.attributes)));
    // Langfuse searches spans, so each needs the name of its trace.
    attributes.push(attribute("langfuse.trace.name", &json!(record.spans[0].name)));
    if span.parent.is_none() {
        attributes.push(attribute("portwright.hunks", &json!(record.hunks)));
    }
    json!({
        "traceId": record.id,
        "spanId": id(span.id),
        "parentSpanId": span.parent.map(id).unwrap_or_default(),
        "name": span.name,
        "kind": INTERNAL,
        "startTimeUnixNano": time(span.start),
        "endTimeUnixNano": time(span.end),
        "attributes": attributes,
    })
}

fn attribute(key: &str, value: &Value) -> Value {
    let value = match value {
        Value::Bool(_) => json!({ "boolValue": value }),
        Value::Number(number) if number.is_f64() => json!({ "doubleValue": number }),
        Value::Number(number) => json!({ "intValue": number.to_string() }),
        Value::String(_) => json!({ "stringValue": value }),
        _ => json!({ "stringValue": value.to_string() }),
    };
    json!({ "key": key, "value": value })
}
