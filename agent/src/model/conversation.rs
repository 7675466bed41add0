//! The messages so far, and how many tokens they can be at most.

use genai::chat::{self, CacheControl, ChatMessage, ChatRequest, ChatRole, ContentPart, MessageContent, ToolResponse};
use serde_json::{Value, json};

use super::{Provider, Stop, Tokens, failure, responses};

/// The tokens that a provider adds to explain tools, with room to spare.
const PREAMBLE: u64 = 1000;
const LEFT_OUT: &str = "[Left out, since the context is full.]";
/// In bytes. A text is not cut below this.
const SHORTEST_CUT: usize = 1000;

#[derive(Debug, Clone)]
pub struct Tool {
    pub name: &'static str,
    pub description: &'static str,
    /// The JSON Schema of its arguments.
    pub schema: Value,
}

impl Tool {
    /// A tool whose arguments are read into an `Arguments`.
    pub fn new<Arguments: schemars::JsonSchema>(name: &'static str, description: &'static str) -> Self {
        let settings = schemars::generate::SchemaSettings::draft2020_12().with(|settings| {
            (settings.inline_subschemas, settings.meta_schema) = (true, None);
        });
        let mut schema = settings.into_generator().into_root_schema_for::<Arguments>();
        schema.remove("title");
        schema.remove("description");
        schema.ensure_object().entry("properties").or_insert(json!({}));
        Self { name, description, schema: schema.to_value() }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct ToolCall {
    pub id: String,
    pub name: String,
    pub arguments: Value,
}

#[derive(Debug, Clone)]
pub struct Conversation {
    system: String,
    tools: Vec<Tool>,
    messages: Vec<ChatMessage>,
    /// The JSON Schema that a reply is to follow.
    pub(super) reply_schema: Option<Value>,
    /// The tokens that the provider counted up to its last reply, and the number of messages that they cover.
    counted: Option<(u64, usize)>,
}

impl Conversation {
    pub fn new(system: impl Into<String>, tools: Vec<Tool>) -> Self {
        Self { system: system.into(), tools, messages: Vec::new(), reply_schema: None, counted: None }
    }

    /// A local server then lets its model write nothing else. Others get only the instructions.
    pub fn constrain(&mut self, schema: Value) {
        self.reply_schema = Some(schema);
    }

    /// Adds a message of the user's.
    pub fn say(&mut self, text: impl Into<String>) {
        self.messages.push(ChatMessage::user(text.into()));
    }

    pub fn answer(&mut self, call: &ToolCall, result: impl Into<String>) {
        let response = ToolResponse::new(&call.id, result);
        match self.messages.last_mut().filter(|last| last.role == ChatRole::Tool) {
            Some(last) => last.content.push(response),
            None => self.messages.push(response.into()),
        }
    }

    /// Adds a reply as far as it can be sent back, and gives its text and its calls.
    pub(super) fn hear(
        &mut self,
        content: MessageContent,
        body: &Value,
        tokens: Option<Tokens>,
    ) -> (String, Vec<ToolCall>) {
        let mut parts = content.into_parts();
        parts.pop_if(|last| failure::is_cut_off(body) && matches!(last, ContentPart::ToolCall(_)));
        parts.retain(|part| !matches!(part, ContentPart::Text(text) if text.trim().is_empty()));
        let content = MessageContent::from_parts(parts);
        let text = content.joined_texts().unwrap_or_default();
        let calls = content.tool_calls().into_iter().map(|call| ToolCall {
            id: call.call_id.clone(),
            name: call.fn_name.clone(),
            arguments: call.fn_arguments.clone(),
        });
        let calls: Vec<_> = calls.collect();
        if !text.is_empty() || !calls.is_empty() {
            let items = body["output"].as_array().map(|output| responses::kept(output, &calls));
            self.messages.push(ChatMessage::assistant(items.map_or(content, MessageContent::from_parts)));
        }
        self.counted = tokens.map(|tokens| (tokens.input + tokens.output, self.messages.len())).or(self.counted);
        (text, calls)
    }

    /// What the provider has not counted yet is taken at a token for each byte, which no tokenizer exceeds.
    pub(super) fn most_tokens(&self) -> u64 {
        let tools =
            self.tools.iter().map(|tool| tool.name.len() + tool.description.len() + format!("{:#}", tool.schema).len());
        let start = || (PREAMBLE + (self.system.len() + tools.sum::<usize>()) as u64, 0);
        let (tokens, covered) = self.counted.unwrap_or_else(start);
        tokens + self.messages[covered..].iter().map(|message| json!(message).to_string().len() as u64).sum::<u64>()
    }

    /// Makes room: by leaving out the older half of the earlier turns, else by halving the longest text.
    pub(super) fn shrink(&mut self, provider: Provider) -> Result<(), Stop> {
        self.counted = None;
        if provider == Provider::Anthropic {
            self.forget_thinking();
        }
        let is_reply = |index: &usize| self.messages[*index].role == ChatRole::Assistant;
        let replies: Vec<_> = (0..self.messages.len()).filter(is_reply).collect();
        if replies.len() > 1 {
            self.messages.splice(1..replies[replies.len() / 2], [ChatMessage::user(LEFT_OUT)]);
            return Ok(());
        }
        let parts = self.messages.iter_mut().flat_map(|message| message.content.iter_mut());
        let texts = parts.filter_map(|part| match part {
            ContentPart::Text(text) => Some(text),
            ContentPart::ToolResponse(response) => Some(&mut response.content),
            _ => None,
        });
        // Without tools, nothing that is cut could be fetched again.
        let longest = texts.max_by_key(|text| text.len()).filter(|_| !self.tools.is_empty());
        let text = longest.filter(|text| text.len() > SHORTEST_CUT).ok_or(Stop::ContextFull)?;
        text.truncate(text.floor_char_boundary(text.len() / 2));
        *text += &format!("\n{LEFT_OUT}");
        Ok(())
    }

    /// Claude's thinking is signed together with all that came before it, and is refused once any of that has changed.
    fn forget_thinking(&mut self) {
        for message in &mut self.messages {
            let mut parts = std::mem::take(&mut message.content).into_parts();
            parts.retain_mut(|part| match part {
                ContentPart::ThoughtSignature(_) | ContentPart::ReasoningContent(_) => false,
                ContentPart::Custom(block) => block.data["type"] != "redacted_thinking",
                ContentPart::ToolCall(call) => {
                    call.thought_signatures = None;
                    true
                }
                _ => true,
            });
            message.content = MessageContent::from_parts(parts);
        }
    }

    /// The same for all conversations that start alike.
    pub(super) fn cache_key(&self) -> String {
        format!("portwright-{}", crate::files::key(&self.system))
    }

    pub(super) fn request(&self, provider: Provider) -> ChatRequest {
        let mut messages = [&[ChatMessage::system(&self.system)], &self.messages[..]].concat();
        // The others cache by themselves. A conversation without tools is not sent again, so only its start is kept.
        if provider == Provider::Anthropic {
            let last = if self.tools.is_empty() { 0 } else { messages.len() - 1 };
            [0, last].into_iter().for_each(|index| messages[index].options = Some(CacheControl::Ephemeral.into()));
        }
        let tools = self.tools.iter().map(|Tool { name, description, schema }| chat::Tool {
            // The Responses API would otherwise make every argument a required one.
            strict: (provider == Provider::OpenAi).then_some(false),
            ..chat::Tool::new(*name).with_description(*description).with_schema(schema.clone())
        });
        ChatRequest { tools: (!self.tools.is_empty()).then(|| tools.collect()), ..ChatRequest::new(messages) }
    }
}
