//! The body of a request, and the plainer forms to fall back on when a model refuses it.

use serde_json::{Value, json};

use crate::{Message, Provider, Request, ToolSpec};

/// What a request asks for besides text.
#[derive(Debug, Default, Clone, Copy)]
pub(crate) struct Extras<'a> {
    pub schema: Option<&'a Value>,
    pub tools: &'a [ToolSpec],
}

/// How far down each ladder one model has had to step.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Dialect {
    format: Format,
    /// Into the provider's `no_thinking`; past its end, none is sent.
    switch: usize,
    usage: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Format {
    Schema,
    Object,
    Text,
}

impl Dialect {
    pub fn richest(provider: &Provider) -> Self {
        let format = if provider.schema { Format::Schema } else { Format::Object };
        Self { format, switch: 0, usage: true }
    }

    pub fn body(self, provider: &Provider, request: &Request, extras: Extras<'_>) -> Value {
        let mut messages = request.messages.clone();
        let mut body = json!({ "stream": true, provider.limit_field.as_str(): request.max_tokens });
        // A server with one model loaded needs no name for it.
        if !request.model.is_empty() {
            body["model"] = json!(request.model);
        }
        if self.usage {
            body["stream_options"] = json!({ "include_usage": true });
        }
        for (field, value) in provider.no_thinking.get(self.switch).into_iter().flatten() {
            body[field] = value.clone();
        }
        if let Some(schema) = extras.schema {
            // Said even beside `json_schema`: a grammar constrains a local model without telling it
            // what the fields mean. JSON mode also needs the word "json" in a message.
            let rule =
                format!("Reply with one json object, and nothing else. Its schema:\n{schema}");
            match messages.first_mut() {
                Some(Message::System { content }) => *content += &format!("\n\n{rule}"),
                _ => messages.insert(0, Message::system(rule)),
            }
            let strict = json!({ "name": "reply", "strict": true, "schema": schema });
            match self.format {
                Format::Schema => {
                    body["response_format"] =
                        json!({ "type": "json_schema", "json_schema": strict });
                }
                Format::Object => body["response_format"] = json!({ "type": "json_object" }),
                Format::Text => {}
            }
        }
        if !extras.tools.is_empty() {
            body["tools"] = extras.tools.iter().map(function).collect();
        }
        body["messages"] = json!(messages);
        body
    }

    /// What to try after a refusal that said `complaint`: without what it names, else with a
    /// plainer format, else without the thinking switch.
    pub fn plainer(self, provider: &Provider, extras: Extras<'_>, complaint: &str) -> Option<Self> {
        let complaint = complaint.to_lowercase();
        let names = |words: &[&str]| words.iter().any(|word| complaint.contains(word));
        let format = match self.format {
            Format::Schema => Some(Format::Object),
            Format::Object => Some(Format::Text),
            Format::Text => None,
        };
        let format = extras.schema.and(format).map(|format| Self { format, ..self });
        let switch = (self.switch < provider.no_thinking.len())
            .then_some(Self { switch: self.switch + 1, ..self });
        if names(&["context"]) {
            None
        } else if self.usage && names(&["stream_options", "include_usage"]) {
            Some(Self { usage: false, ..self })
        } else if names(&["thinking", "reasoning", "chat_template"]) {
            switch.or(format)
        } else {
            format.or(switch)
        }
    }
}

fn function(tool: &ToolSpec) -> Value {
    let function = json!({ "name": tool.name, "description": tool.description, "parameters": tool.parameters });
    json!({ "type": "function", "function": function })
}
