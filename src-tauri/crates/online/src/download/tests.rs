use std::{
    io::{BufRead, BufReader, Write},
    net::TcpListener,
    sync::mpsc,
};

use super::*;

const BODY: &str = "abcdefghijklmnopqrstuvwxyz";
const SHA256: &str = "71c480df93d6ae2f1efad1447c66c9525e316218cf51fc8d9ed832f2daf18b73";

fn reply(status: &str, promised: usize, body: &str) -> String {
    format!("HTTP/1.1 {status}\r\nContent-Length: {promised}\r\nConnection: close\r\n\r\n{body}")
}

fn whole(body: &str) -> String {
    reply("200 OK", body.len(), body)
}

fn rest_from(start: usize) -> String {
    reply("206 Partial Content", BODY.len() - start, &BODY[start..])
}

struct Outcome {
    result: Result<()>,
    /// Each request's `Range`, or nothing.
    ranges: Vec<String>,
    file: Option<String>,
    partial: Option<String>,
}

/// Downloads from a loopback server that gives these replies in turn.
async fn download(left_over: Option<&str>, replies: Vec<String>) -> Outcome {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://me:secret@{}/model", listener.local_addr().unwrap());
    let (asked, ranges) = mpsc::channel();
    std::thread::spawn(move || {
        for reply in replies {
            let (mut stream, _) = listener.accept().unwrap();
            let lines = BufReader::new(&stream).lines().map(io::Result::unwrap);
            let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
            let range = head.iter().find_map(|line| line.strip_prefix("range: "));
            asked.send(range.unwrap_or_default().to_owned()).unwrap();
            stream.write_all(reply.as_bytes()).unwrap();
        }
    });

    let folder = tempfile::tempdir().unwrap();
    let (to, partial) = (folder.path().join("model.bin"), folder.path().join("model.bin.part"));
    if let Some(left_over) = left_over {
        std::fs::write(&partial, left_over).unwrap();
    }
    let checksum = Some(Checksum::Sha256(SHA256.into()));
    let download = Download { url: url.parse().unwrap(), home: None, bytes: Some(26), checksum };
    let result = download.run(&to, 100, |_, _| {}).await;
    let read = |path| std::fs::read_to_string(path).ok();
    Outcome { result, ranges: ranges.try_iter().collect(), file: read(to), partial: read(partial) }
}

fn assert_arrived(outcome: Outcome, ranges: &[&str]) {
    outcome.result.unwrap();
    assert_eq!((outcome.file.as_deref(), outcome.partial), (Some(BODY), None));
    assert_eq!(outcome.ranges, ranges);
}

#[tokio::test]
async fn a_dropped_connection_is_resumed() {
    let replies = vec![reply("200 OK", 26, &BODY[..10]), rest_from(10)];
    assert_arrived(download(None, replies).await, &["", "bytes=10-"]);
}

#[tokio::test]
async fn an_earlier_run_is_resumed() {
    assert_arrived(download(Some(&BODY[..7]), vec![rest_from(7)]).await, &["bytes=7-"]);
}

#[tokio::test]
async fn a_server_may_ignore_the_range() {
    assert_arrived(download(Some(&BODY[..7]), vec![whole(BODY)]).await, &["bytes=7-"]);
}

#[tokio::test]
async fn a_damaged_start_is_fetched_again() {
    let outcome = download(Some("???"), vec![rest_from(3), whole(BODY)]).await;
    assert_arrived(outcome, &["bytes=3-", ""]);
}

#[tokio::test]
async fn other_content_is_refused_and_not_kept() {
    for body in ["<html>Sign in</html>", &BODY.to_uppercase(), &BODY.repeat(2)] {
        let outcome = download(None, vec![whole(body)]).await;
        assert!(matches!(outcome.result, Err(OnlineError::WrongContent { .. })), "{body}");
        assert_eq!((outcome.file, outcome.partial), (None, None));
    }
}

#[tokio::test]
async fn a_refusal_names_the_host_and_no_password() {
    let outcome = download(None, vec![reply("403 Forbidden", 0, "")]).await;
    assert_eq!(outcome.result.unwrap_err().to_string(), "127.0.0.1 answered 403 Forbidden");
}

#[tokio::test]
async fn giving_up_keeps_what_arrived() {
    let mut replies = vec![reply("503 Service Unavailable", 0, ""); 4];
    replies[0] = reply("200 OK", 26, &BODY[..10]);
    let outcome = download(None, replies).await;
    assert!(matches!(outcome.result, Err(OnlineError::Refused { .. })));
    assert_eq!((outcome.file, outcome.partial.as_deref()), (None, Some(&BODY[..10])));
}
