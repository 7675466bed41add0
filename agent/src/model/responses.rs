//! The history in OpenAI's Responses API. genai drops each message's `phase`, so replies go back as they came.

use genai::chat::{ChatMessage, ContentPart};
use serde_json::{Value, json};

use super::ToolCall;

/// The items of a reply's `output` that can be sent back, as parts of a message. `calls` are those that get an answer.
pub(super) fn kept(output: &[Value], calls: &[ToolCall]) -> Vec<ContentPart> {
    let has_text = |part: &Value| part["text"].as_str().is_some_and(|text| !text.trim().is_empty());
    let is_kept = |item: &&Value| match item["type"].as_str() {
        Some("message") => item["content"].as_array().is_some_and(|parts| parts.iter().any(has_text)),
        Some("function_call") => calls.iter().any(|call| item["call_id"] == *call.id),
        Some("reasoning") => item["encrypted_content"].is_string(),
        _ => false,
    };
    let part = |item: &Value| {
        // Nothing is stored at OpenAI, so an id would name nothing.
        let fields = item.as_object().into_iter().flatten().filter(|(name, _)| !matches!(&***name, "id" | "status"));
        ContentPart::from_custom(fields.map(|(name, value)| (name.clone(), value.clone())).collect(), None)
    };
    output.iter().filter(is_kept).map(part).collect()
}

/// A request's `input`.
pub(super) fn input(messages: &[ChatMessage]) -> Value {
    let parts = messages.iter().flat_map(|message| message.content.iter().map(move |part| (&message.role, part)));
    let items = parts.filter_map(|(role, part)| match part {
        ContentPart::Text(text) => Some(json!({ "role": role.to_string().to_lowercase(), "content": text })),
        ContentPart::ToolResponse(result) => {
            Some(json!({ "type": "function_call_output", "call_id": result.call_id, "output": result.content }))
        }
        ContentPart::Custom(item) => Some(item.data.clone()),
        _ => None,
    });
    items.collect()
}
