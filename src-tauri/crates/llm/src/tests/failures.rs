use std::time::Duration;

use serde_json::json;
use tokio::time::Instant;

use super::{request, server::*};
use crate::{Chat, ChatError, Endpoint, Provider, Request, Secret};

#[tokio::test]
async fn each_failure_names_its_cause_and_is_retried_only_if_it_may_pass() {
    let soon = "retry-after-ms: 1\r\n";
    let quota = json!({ "error": { "message": "quota", "code": "insufficient_quota" } });
    let flat = json!({ "code": 20012, "message": "Model does not exist", "data": null });
    let array = json!([{ "error": { "code": 400, "message": "API key not valid" } }]);
    let hi = delta(json!({ "content": "Hi" }));
    let late = "data: {\"error\":{\"message\":\"out of memory\"}}\n\n";
    for (provider, response, cause, detail, requests) in [
        (
            "openai",
            refuse(401, &format!("Incorrect key {KEY}")),
            "key-refused",
            "401 Incorrect key [key]",
            1,
        ),
        ("openai", refuse(429, "slow down"), "rate-limited", "429 slow down", 3),
        ("openai", respond(429, soon, &quota), "no-credit", "quota", 1),
        ("dashscope", respond(429, soon, &quota), "rate-limited", "quota", 3),
        ("deepseek", refuse(402, "Insufficient Balance"), "no-credit", "Balance", 1),
        ("siliconflow", respond(400, "", &flat), "refused", "Model does not exist", 2),
        ("ark", refuse(404, "not activated"), "not-found", "not activated", 1),
        ("gemini", respond(400, "", &array), "key-refused", "API key not valid", 1),
        ("ollama", respond(503, soon, r#"{"error":"busy"}"#), "server", "503 busy", 3),
        ("llama.cpp", refuse(400, "exceeds the context size"), "refused", "context size", 1),
        ("llama.cpp", events(&format!("{hi}{late}")), "server", "out of memory", 1),
        ("vllm", events(&format!("{hi}{late}data: [DONE]\n\n")), "server", "out of memory", 1),
        ("custom", respond(502, soon, "<html>Bad gateway</html>"), "server", "HTTP 502", 3),
        ("custom", respond(200, "content-type: text/html\r\n", "<html>"), "malformed", "", 1),
        ("custom", events("data: {oops\n\n"), "malformed", "", 1),
        ("custom", stream([json!({ "reasoning": "and so on" })]), "empty", "", 1),
    ] {
        let server = Server::start(provider, move |_, _| response.clone()).await;
        let error = server.chat.say(&request(), |_| {}).await.unwrap_err();
        assert_eq!(
            (error.parts().0, server.bodies().len()),
            (cause, requests),
            "{provider}: {error}"
        );
        assert!(error.parts().1.contains(detail), "{error}");
        assert!(!format!("{error} {error:?} {:?}", server.chat).contains(KEY));
    }
}

#[tokio::test]
async fn a_passing_failure_is_ridden_out() {
    let server =
        Server::start("llama.cpp", |_, n| if n < 2 { refuse(503, "Loading") } else { say("Hi") })
            .await;
    assert_eq!(server.chat.say(&request(), |_| {}).await.unwrap().text, "Hi");
}

#[tokio::test]
async fn a_stream_cut_at_any_byte_never_passes_for_a_whole_one() {
    let whole = say("好a");
    let body = whole.find("\r\n\r\n").unwrap() + 4;
    let ends: Vec<_> = (body..whole.len()).filter(|at| whole.is_char_boundary(*at)).collect();
    let (count, stop) = (ends.len(), whole.find("\"stop\"").unwrap());
    let cuts = ends.clone();
    let server = Server::start("custom", move |_, n| whole[..cuts[n]].to_owned()).await;
    let mut whole_ones = 0;
    for end in ends {
        match server.chat.say(&request(), |_| {}).await {
            Ok(reply) => {
                assert!(reply.text == "好a" && end > stop);
                whole_ones += 1;
            }
            Err(error) => assert_eq!(error, ChatError::Cut),
        }
    }
    assert!(0 < whole_ones && whole_ones < count / 2);
}

#[tokio::test]
async fn a_hang_ends_at_the_deadline() {
    let server = Server::start("custom", |_, _| String::new()).await;
    let request = Request { deadline: Instant::now() + Duration::from_millis(200), ..request() };
    assert_eq!(server.chat.say(&request, |_| {}).await, Err(ChatError::TimedOut));
}

#[tokio::test]
async fn a_wait_past_the_deadline_gives_the_real_cause_at_once() {
    let server = Server::start("custom", |_, _| respond(429, "retry-after: 100\r\n", "")).await;
    assert_eq!(server.chat.say(&request(), |_| {}).await.unwrap_err().parts().0, "rate-limited");
    assert_eq!(server.bodies().len(), 1);
}

#[tokio::test]
async fn a_refused_connection_names_the_address() {
    // Bound, so that it is ours, and never listening.
    let socket = tokio::net::TcpSocket::new_v4().unwrap();
    socket.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let address = socket.local_addr().unwrap().to_string();
    let endpoint =
        Endpoint::new(Provider::named("custom").unwrap(), &format!("http://{address}"), None);
    let error = Chat::new(endpoint.unwrap()).say(&request(), |_| {}).await.unwrap_err();
    assert!(
        matches!(&error, ChatError::Unreachable(detail) if detail.contains(&address)),
        "{error}"
    );
}

#[test]
fn what_cannot_work_is_refused_before_anything_is_sent() {
    let open = |provider, url, key| {
        let endpoint = Endpoint::new(Provider::named(provider).unwrap(), url, Secret::new(key));
        endpoint.err().map(|error| error.parts().0)
    };
    assert_eq!(open("openai", "", " \n"), Some("no-key"));
    assert_eq!(open("openai", "", "sk-1\n"), None);
    assert_eq!(open("openai", "", "sk-1\nX: y"), Some("key-refused"));
    for url in ["", "localhost:8080", "file:///v1", "http://me:secret@localhost/v1"] {
        assert_eq!(open("custom", url, ""), Some("bad-address"));
    }
}
