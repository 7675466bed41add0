//! A model on the loopback that follows a script, in whichever of the three wire formats it is asked.
#![allow(dead_code, reason = "each test binary uses a part of this")]

use std::io::{Read, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use super::server::{self, Request};

pub const KEY: &str = "scripted-key-0123456789";
/// One model with a known price for each wire format.
pub const MODELS: [&str; 3] = ["anthropic", "openai", "local"];

#[derive(Debug, Clone)]
pub enum Answer {
    /// Text, and calls by name with the text of their arguments.
    Reply { text: String, calls: Vec<(String, String)>, is_cut_off: bool },
    /// A status, more lines for the head, and a body.
    Raw(u16, &'static str, String),
    /// Keeps the connection open and says nothing.
    Stall,
}

pub fn text(text: impl Into<String>) -> Answer {
    Answer::Reply { text: text.into(), calls: Vec::new(), is_cut_off: false }
}

pub fn calls<'a>(calls: impl IntoIterator<Item = (&'a str, Value)>) -> Answer {
    let calls = calls.into_iter().map(|(name, arguments)| (name.to_owned(), arguments.to_string())).collect();
    Answer::Reply { text: String::new(), calls, is_cut_off: false }
}

pub fn call(name: &str, arguments: Value) -> Answer {
    calls([(name, arguments)])
}

pub fn error(status: u16, message: &str) -> Answer {
    Answer::Raw(status, "", json!({ "error": { "message": message } }).to_string())
}

/// A whole reply, as a provider writes it.
pub fn body(body: Value) -> Answer {
    Answer::Raw(200, "", body.to_string())
}

pub struct Scripted {
    port: u16,
    requests: Arc<Mutex<Vec<Request>>>,
}

impl Scripted {
    /// Gives these answers in turn, and the last for ever.
    pub fn new(script: impl IntoIterator<Item = Answer>) -> Self {
        let mut script: Vec<_> = script.into_iter().collect();
        Self::answering(move |_| if script.len() > 1 { script.remove(0) } else { script[0].clone() })
    }

    /// Each reply reports 1,000 tokens of input, 400 of them from the cache, and 100 of output.
    pub fn answering(mut answer: impl FnMut(&Request) -> Answer + Send + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let scripted = Self { port: listener.local_addr().unwrap().port(), requests: Arc::default() };
        let requests = scripted.requests.clone();
        std::thread::spawn(move || {
            for (number, mut stream) in listener.incoming().flatten().enumerate() {
                let Some(request) = server::read(&stream) else { continue };
                requests.lock().unwrap().push(request.clone());
                let (status, lines, body) = match answer(&request) {
                    Answer::Reply { text, calls, is_cut_off } => {
                        (200, "", reply(&request.path, number, &text, &calls, is_cut_off).to_string())
                    }
                    Answer::Raw(status, lines, body) => (status, lines, body),
                    Answer::Stall => {
                        std::thread::spawn(move || stream.read(&mut [0]));
                        continue;
                    }
                };
                let head =
                    format!("Content-Type: application/json\r\nContent-Length: {}\r\nConnection: close", body.len());
                let _ = stream.write_all(format!("HTTP/1.1 {status} Status\r\n{lines}{head}\r\n\r\n{body}").as_bytes());
            }
        });
        scripted
    }

    /// For `--base-url`.
    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}/v1", self.port)
    }

    pub fn requests(&self) -> Vec<Request> {
        self.requests.lock().unwrap().clone()
    }
}

/// Every text of a request's messages, in order.
pub fn said(request: &Request) -> String {
    fn texts(value: &Value) -> String {
        match value {
            Value::String(text) => format!("{text}\n"),
            Value::Array(items) => items.iter().map(texts).collect(),
            Value::Object(fields) => fields.values().map(texts).collect(),
            _ => String::new(),
        }
    }
    let body = request.json();
    ["system", "messages", "input"].map(|key| texts(&body[key])).concat()
}

fn reply(path: &str, number: usize, text: &str, calls: &[(String, String)], is_cut_off: bool) -> Value {
    let calls = calls.iter().enumerate().map(|(index, (name, input))| (format!("call_{number}_{index}"), name, input));
    let reason = |cut, called, done| {
        if is_cut_off {
            cut
        } else if calls.len() > 0 {
            called
        } else {
            done
        }
    };
    if path.ends_with("/v1/messages") {
        let stop = reason("max_tokens", "tool_use", "end_turn");
        let calls = calls.map(|(id, name, input)| {
            json!({ "type": "tool_use", "id": id, "name": name, "input": serde_json::from_str(input).unwrap_or(json!({})) })
        });
        let content: Vec<_> = [json!({ "type": "text", "text": text })].into_iter().chain(calls).collect();
        let usage = json!({ "input_tokens": 600, "cache_read_input_tokens": 400, "output_tokens": 100 });
        json!({ "id": "msg", "type": "message", "role": "assistant", "content": content, "stop_reason": stop, "usage": usage })
    } else if path.ends_with("/v1/responses") {
        let status = reason("incomplete", "completed", "completed");
        let calls = calls.map(
            |(id, name, input)| json!({ "type": "function_call", "call_id": id, "name": name, "arguments": input }),
        );
        let message =
            json!({ "type": "message", "role": "assistant", "content": [{ "type": "output_text", "text": text }] });
        let output: Vec<_> = [message].into_iter().chain(calls).collect();
        let usage =
            json!({ "input_tokens": 1000, "input_tokens_details": { "cached_tokens": 400 }, "output_tokens": 100 });
        json!({ "id": "resp", "model": "scripted", "status": status, "output": output, "usage": usage })
    } else {
        assert!(path.ends_with("/v1/chat/completions"), "no model answers at {path}");
        let stop = reason("length", "tool_calls", "stop");
        let calls = calls.map(|(id, name, input)| json!({ "id": id, "type": "function", "function": { "name": name, "arguments": input } }));
        let message = json!({ "role": "assistant", "content": text, "tool_calls": calls.collect::<Vec<_>>() });
        let usage = json!({ "prompt_tokens": 1000, "prompt_tokens_details": { "cached_tokens": 400 }, "completion_tokens": 100 });
        json!({ "id": "chat", "choices": [{ "index": 0, "message": message, "finish_reason": stop }], "usage": usage })
    }
}
