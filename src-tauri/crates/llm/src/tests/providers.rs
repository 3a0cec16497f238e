use serde::Deserialize;
use serde_json::{Value, json};

use super::{request, server::*};
use crate::{Delta, JsonSchema, Provider};

#[derive(Debug, PartialEq, Deserialize, JsonSchema)]
struct Weather {
    city: String,
    degrees: Option<i32>,
}

const WEATHER: &str = r#"{"city": "上海", "degrees": null}"#;

/// Why this provider would refuse `body`, by its documentation.
fn objection(provider: &str, body: &Value) -> Option<&'static str> {
    let has = |field: &str| body.get(field).is_some();
    let format = body["response_format"]["type"].as_str();
    let schema = &body["response_format"]["json_schema"]["schema"];
    let known = [
        "model",
        "messages",
        "stream",
        "stream_options",
        "max_tokens",
        "response_format",
        "reasoning_effort",
    ];
    match provider {
        _ if has("max_tokens") == has("max_completion_tokens") => Some("give one output limit"),
        _ if format == Some("json_object") && !body["messages"].to_string().contains("json") => {
            Some("messages must contain the word json")
        }
        "openai" if has("max_tokens") => Some("Unsupported parameter: max_tokens"),
        "openai" if has("reasoning_effort") => Some("Unsupported parameter: reasoning_effort"),
        "openai"
            if schema["required"] != json!(["city", "degrees"])
                || schema["additionalProperties"] != false =>
        {
            Some("Invalid schema")
        }
        "deepseek" | "dashscope" | "siliconflow" if format == Some("json_schema") => {
            Some("unavailable")
        }
        "ark" if has("thinking") => Some("InvalidParameter: thinking"),
        "ark" if format.is_some() => Some("InvalidParameter"),
        "gemini" if body.as_object().unwrap().keys().any(|key| !known.contains(&key.as_str())) => {
            Some("Unknown name")
        }
        "gemini" if body["reasoning_effort"] == "none" => Some("Thinking cannot be disabled"),
        "ollama" if !has("max_tokens") => Some("no limit was read"),
        "custom" if has("stream_options") => Some("extra field stream_options"),
        "custom" if format == Some("json_schema") => Some("bad request"),
        _ => None,
    }
}

#[tokio::test]
async fn every_provider_fills_a_type_and_is_negotiated_with_once() {
    for (provider, first_requests, format) in [
        ("openai", 3, "json_schema"),
        ("deepseek", 1, "json_object"),
        ("siliconflow", 1, "json_object"),
        ("ark", 4, ""),
        ("dashscope", 1, "json_object"),
        ("gemini", 2, "json_schema"),
        ("ollama", 1, "json_schema"),
        ("llama.cpp", 1, "json_schema"),
        ("sglang", 1, "json_schema"),
        ("vllm", 1, "json_schema"),
        ("custom", 3, "json_object"),
    ] {
        let server = Server::start(provider, move |body, _| match objection(provider, body) {
            Some(why) => refuse(400, why),
            None if body.get("response_format").is_some() => say(WEATHER),
            None => say(&format!("Sure:\n```json\n{WEATHER}\n```")),
        })
        .await;
        for _ in 0..2 {
            let filled = server.chat.fill::<Weather>(&request()).await;
            assert_eq!(
                filled,
                Ok((Weather { city: "上海".into(), degrees: None }, Some(42))),
                "{provider}"
            );
        }
        let bodies = server.bodies();
        assert_eq!(bodies.len(), first_requests + 1, "{provider}");
        assert_eq!(
            bodies[first_requests]["response_format"]["type"].as_str().unwrap_or(""),
            format
        );
        let head = &server.heads()[0];
        assert!(
            head.starts_with("POST /base/chat/completions ")
                && head.contains(&format!("Bearer {KEY}"))
        );
    }
}

#[tokio::test]
async fn reasoning_stays_out_of_the_reply_wherever_it_is_sent() {
    for deltas in [
        json!([{ "reasoning_content": "hm", "content": null }, { "content": "好的 🎵" }]),
        json!([{ "reasoning": "hm" }, {}, { "content": "好的 🎵" }]),
        json!([{ "content": "<thi" }, { "content": "nk>hm</th" }, { "content": "ink>\n好的 🎵" }]),
    ] {
        let server =
            Server::start("vllm", move |_, _| stream(deltas.as_array().unwrap().clone())).await;
        let mut shown = Vec::new();
        let reply = server.chat.say(&request(), |delta| shown.push(format!("{delta:?}"))).await;
        assert_eq!(reply.unwrap().text, "好的 🎵");
        assert_eq!(shown, [r#"Text("好的 🎵")"#]);
    }
}

#[tokio::test]
async fn reasoning_with_no_opening_tag_is_retracted_once_and_held_back_after() {
    let server = Server::start("sglang", |_, _| say("hm</think>Yes")).await;
    for expected in ["hm|Yes", "Yes"] {
        let mut shown = String::new();
        let show =
            |delta: Delta<'_>| shown += if let Delta::Text(text) = delta { text } else { "|" };
        assert_eq!(server.chat.say(&request(), show).await.unwrap().text, "Yes");
        assert_eq!(shown, expected);
    }
}

#[tokio::test]
async fn a_server_that_does_not_stream_is_understood() {
    let whole = json!({ "choices": [{ "message": { "content": "Hi" }, "finish_reason": "stop" }] });
    let kind = "content-type: application/json\r\n";
    let server =
        Server::start("deepseek", move |_, _| respond(200, kind, format!("\n\n{whole}"))).await;
    assert_eq!(server.chat.say(&request(), |_| {}).await.unwrap().text, "Hi");
}

#[tokio::test]
async fn models_are_listed() {
    let list = json!({ "object": "list", "data": [{ "id": "b" }, { "id": "a" }] });
    let server = Server::start("ollama", move |_, _| respond(200, "", &list)).await;
    assert_eq!(server.chat.models(request().deadline).await.unwrap(), ["a", "b"]);
    assert!(server.heads()[0].starts_with("GET /base/models "));
}

#[test]
fn a_provider_is_found_however_it_is_spelt() {
    for (typed, id) in [("llama-cpp", "llama.cpp"), ("OpenAI", "openai"), ("Volcengine Ark", "ark")]
    {
        assert_eq!(Provider::named(typed).unwrap().id, id);
    }
}
