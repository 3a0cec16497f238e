use std::sync::atomic::{AtomicU64, Ordering::SeqCst};

use serde::Deserialize;
use serde_json::{Value, json};

use super::{request, server::*};
use crate::{Access, ChatError, JsonSchema, Progress, Step, Tool, ToolError, Toolbox};

#[derive(Default)]
struct Counter {
    version: AtomicU64,
    runs: AtomicU64,
}

#[derive(Deserialize, JsonSchema)]
struct Double {
    /// The number.
    n: u32,
}

impl Tool<Counter> for Double {
    const NAME: &str = "double";
    const DESCRIPTION: &str = "Doubles a number.";
    const ACCESS: Access = Access::LookUp;
    type Output = u32;

    async fn call(self, counter: &Counter) -> Result<u32, ToolError> {
        counter.runs.fetch_add(1, SeqCst);
        Ok(self.n * 2)
    }
}

fn toolbox() -> Toolbox<Counter> {
    Toolbox::new(|counter: &Counter| counter.version.load(SeqCst)).with::<Double>()
}

fn calls(pieces: Value) -> String {
    stream(pieces.as_array().unwrap().iter().map(|piece| json!({ "tool_calls": [piece] })))
}

fn call(name: &str, arguments: &str) -> Value {
    json!({ "index": 0, "id": name, "function": { "name": name, "arguments": arguments } })
}

async fn converse(server: &Server) -> (Result<String, ChatError>, Vec<Step>) {
    let mut steps = Vec::new();
    let report = |progress: Progress<'_>| {
        if let Progress::Stepped(step) = progress {
            steps.push(step);
        }
    };
    let reply = server.chat.converse(request(), &toolbox(), &Counter::default(), report).await;
    (reply.map(|reply| reply.text), steps)
}

#[tokio::test]
async fn calls_are_joined_however_the_provider_splits_them() {
    let function = |arguments| json!({ "name": "double", "arguments": arguments });
    let interleaved = json!([
        { "index": 0, "id": "a", "type": "function", "function": function("") },
        { "index": 1, "id": "b", "function": function("{\"n\"") },
        { "index": 0, "function": { "arguments": "{\"n\":1}" } },
        { "index": 1, "id": "", "function": { "name": null, "arguments": ":2}" } },
    ]);
    let unnumbered = json!([
        { "id": "a", "function": function("{\"n\":1}") },
        { "id": "b", "function": function("{\"n\":2}") },
    ]);
    let nameless = json!([{ "id": "", "function": function("{\"n\":1}") }, { "function": function("{\"n\":2}") }]);
    for pieces in [interleaved, unnumbered, nameless] {
        let server =
            Server::start(
                "custom",
                move |_, n| if n == 0 { calls(pieces.clone()) } else { say("Done") },
            )
            .await;
        let (reply, steps) = converse(&server).await;
        assert_eq!(reply.unwrap(), "Done");
        let steps: Vec<_> =
            steps.into_iter().map(|step| (step.result.unwrap(), step.tokens)).collect();
        assert_eq!(steps, [(json!(2), Some(42)), (json!(4), None)]);
        let messages = &server.bodies()[1]["messages"];
        assert_eq!(messages[1]["tool_calls"][1]["type"], "function");
        let id = &messages[1]["tool_calls"][1]["id"];
        assert_eq!(messages[3], json!({ "role": "tool", "tool_call_id": id, "content": "4" }));
    }
}

#[tokio::test]
async fn signatures_and_reasoning_go_back_with_the_call() {
    let signature = json!({ "google": { "thought_signature": "c2ln" } });
    let mut signed = call("double", "{\"n\":1}");
    signed["extra_content"] = signature.clone();
    let first = stream([json!({ "reasoning_content": "hm" }), json!({ "tool_calls": [signed] })]);
    let server =
        Server::start("deepseek", move |_, n| if n == 0 { first.clone() } else { say("Done") })
            .await;
    converse(&server).await.0.unwrap();
    let assistant = &server.bodies()[1]["messages"][1];
    assert_eq!(assistant["reasoning_content"], "hm");
    assert_eq!(assistant["tool_calls"][0]["extra_content"], signature);
}

#[tokio::test]
async fn wrong_arguments_are_explained_to_the_model() {
    let tries = ["{\"n\":", "{\"n\":\"two\"}", "{\"n\":2}"];
    let rule = move |_: &Value, n: usize| {
        tries.get(n).map_or(say("4"), |it| calls(json!([call("double", it)])))
    };
    let server = Server::start("custom", rule).await;
    assert_eq!(converse(&server).await.0.unwrap(), "4");
    let history = server.bodies()[3]["messages"].to_string();
    assert!(history.contains("not JSON") && history.contains("wrong arguments"), "{history}");
}

#[tokio::test]
async fn an_unknown_tool_stops_the_turn_before_any_call_runs() {
    let server = Server::start("custom", |_, _| {
        calls(json!([call("double", "{\"n\":1}"), call("drop", "")]))
    })
    .await;
    assert_eq!(converse(&server).await, (Err(ChatError::UnknownTool("drop".into())), vec![]));
}

#[tokio::test]
async fn an_endless_loop_ends() {
    let server = Server::start("custom", |_, _| calls(json!([call("double", "{\"n\":1}")]))).await;
    let (reply, steps) = converse(&server).await;
    assert_eq!((reply, steps.len()), (Err(ChatError::TooManySteps), 6));
}

#[tokio::test]
async fn a_look_up_is_cached_until_the_data_changes() {
    let (tools, counter) = (toolbox(), Counter::default());
    for (version, cached) in [(0, false), (0, true), (1, false)] {
        counter.version.store(version, SeqCst);
        assert_eq!(tools.call(&counter, "double", json!({ "n": 4 })).await, Ok((json!(8), cached)));
    }
    assert_eq!(counter.runs.load(SeqCst), 2);
}

#[test]
fn a_schema_comes_from_the_type() {
    let n = json!({ "description": "The number.", "type": "integer", "minimum": 0 });
    let schema = json!({ "type": "object", "properties": { "n": n }, "required": ["n"] });
    assert_eq!(toolbox().specs()[0].parameters, schema);
}
