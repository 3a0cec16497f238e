//! Reads a reply as it arrives: text, reasoning, and tool calls in pieces.

use eventsource_stream::{EventStreamError, Eventsource};
use futures::{Stream, StreamExt, TryStreamExt};
use reqwest::{Response, header::CONTENT_TYPE};
use serde::Deserialize;
use serde_json::Value;

use crate::{ChatError, Delta, Endpoint, Reply, ToolCall, thinking::Answer};

/// Of one response, with its framing: some tens of thousands of tokens.
const MAX_BYTES: usize = 16 << 20;

/// A streamed event, or the whole reply of a server that does not stream. Any field may be null.
#[derive(Deserialize)]
struct Chunk {
    choices: Option<Vec<Choice>>,
    usage: Option<Usage>,
    error: Option<Value>,
}

#[derive(Deserialize)]
struct Usage {
    total_tokens: Option<u32>,
}

#[derive(Deserialize)]
struct Choice {
    delta: Option<Piece>,
    message: Option<Piece>,
    finish_reason: Option<String>,
}

#[derive(Deserialize)]
struct Piece {
    content: Option<String>,
    reasoning_content: Option<String>,
    tool_calls: Option<Vec<CallPiece>>,
}

#[derive(Deserialize)]
struct CallPiece {
    index: Option<u32>,
    id: Option<String>,
    function: Option<FunctionPiece>,
    extra_content: Option<Value>,
}

#[derive(Deserialize)]
struct FunctionPiece {
    name: Option<String>,
    arguments: Option<String>,
}

pub(crate) struct Reader<'a> {
    endpoint: &'a Endpoint,
    emit: &'a mut (dyn FnMut(Delta<'_>) + Send),
    pub answer: Answer,
    reply: Reply,
    /// Of each call, as the server numbered it.
    indexes: Vec<Option<u32>>,
    finished: bool,
}

impl<'a> Reader<'a> {
    pub fn new(
        endpoint: &'a Endpoint,
        answer: Answer,
        emit: &'a mut (dyn FnMut(Delta<'_>) + Send),
    ) -> Self {
        Self {
            endpoint,
            emit,
            answer,
            reply: Reply::default(),
            indexes: Vec::new(),
            finished: false,
        }
    }

    pub async fn read(&mut self, response: Response) -> Result<(), ChatError> {
        let kind = response.headers().get(CONTENT_TYPE).and_then(|kind| kind.to_str().ok());
        if kind.is_some_and(|kind| !kind.contains("event-stream")) {
            return self.take(&whole(response).await?);
        }
        let mut events = std::pin::pin!(capped(response).eventsource());
        while let Some(event) = events.next().await {
            match event {
                Ok(event) if event.data.trim() == "[DONE]" => return Ok(()),
                Ok(event) if event.data.trim().is_empty() => {}
                Ok(event) => self.take(&event.data)?,
                Err(EventStreamError::Transport(error)) if !self.finished => return Err(error),
                Err(_) => break,
            }
        }
        if self.finished { Ok(()) } else { Err(ChatError::Cut) }
    }

    pub fn finish(self) -> Result<Reply, ChatError> {
        let mut reply = Reply { text: self.answer.finish(self.emit), ..self.reply };
        for (n, call) in reply.calls.iter_mut().enumerate().filter(|(_, call)| call.id.is_empty()) {
            call.id = format!("call_{n}");
        }
        if reply.text.is_empty() && reply.calls.is_empty() {
            Err(ChatError::Empty)
        } else {
            Ok(reply)
        }
    }

    fn take(&mut self, json: &str) -> Result<(), ChatError> {
        let chunk: Chunk =
            serde_json::from_str(json).map_err(|why| ChatError::from_json(self.endpoint, &why))?;
        if let Some(error) = &chunk.error {
            return Err(ChatError::from_event(self.endpoint, error));
        }
        self.reply.tokens = chunk.usage.and_then(|usage| usage.total_tokens).or(self.reply.tokens);
        let Some(choice) = chunk.choices.into_iter().flatten().next() else { return Ok(()) };
        self.finished |= choice.finish_reason.is_some_and(|reason| !reason.is_empty());
        let Some(piece) = choice.delta.or(choice.message) else { return Ok(()) };
        self.reply.reasoning.extend(piece.reasoning_content);
        self.answer.push(&piece.content.unwrap_or_default(), self.emit);
        piece.tool_calls.into_iter().flatten().for_each(|call| self.take_call(call));
        Ok(())
    }

    /// Most servers number their calls. Gemini does not, and some give every call the number 0.
    fn take_call(&mut self, piece: CallPiece) {
        let id = piece.id.filter(|id| !id.is_empty());
        let (name, arguments) = piece.function.map_or((None, None), |it| (it.name, it.arguments));
        let name = name.filter(|name| !name.is_empty());
        let known = match &id {
            Some(id) => self.reply.calls.iter().rposition(|call| call.id == *id),
            None if piece.index.is_none() && name.is_some() => None,
            None => self
                .indexes
                .iter()
                .rposition(|index| piece.index.is_none() || *index == piece.index),
        };
        let at = known.unwrap_or_else(|| {
            self.indexes.push(piece.index);
            self.reply.calls.push(ToolCall { id: id.unwrap_or_default(), ..ToolCall::default() });
            self.indexes.len() - 1
        });
        let call = &mut self.reply.calls[at];
        call.function.name = name.unwrap_or(std::mem::take(&mut call.function.name));
        call.function.arguments.extend(arguments);
        call.extra_content = piece.extra_content.or(call.extra_content.take());
    }
}

pub(crate) async fn whole(response: Response) -> Result<String, ChatError> {
    Ok(String::from_utf8_lossy(&capped(response).try_concat().await?).into_owned())
}

fn capped(response: Response) -> impl Stream<Item = Result<Vec<u8>, ChatError>> {
    let mut total = 0;
    response.bytes_stream().map(move |bytes| {
        let bytes = bytes.map_err(|_| ChatError::Cut)?;
        total += bytes.len();
        if total > MAX_BYTES {
            return Err(ChatError::Server(format!("its reply ran past {} MB", MAX_BYTES >> 20)));
        }
        Ok(bytes.into())
    })
}
