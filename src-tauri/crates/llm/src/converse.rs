//! The tool loop: the model calls tools until it can answer, within a step limit and a deadline.

use std::time::Duration;

use serde_json::{Value, json};
use tokio::time::{Instant, timeout_at};

use crate::{
    Chat, ChatError, Delta, Message, Reply, Request, ToolCall, ToolError, Toolbox, dialect::Extras,
    error::brief,
};

/// Tool calls in one turn.
const MAX_STEPS: usize = 6;

#[derive(Debug)]
pub enum Progress<'a> {
    Said(Delta<'a>),
    Stepped(Step),
}

/// One tool call, for the listener to inspect.
#[derive(Debug, Clone, PartialEq)]
pub struct Step {
    pub tool: String,
    pub arguments: Value,
    pub result: Result<Value, ToolError>,
    pub cached: bool,
    /// The model's time to choose it, and the tool's to run.
    pub took: Duration,
    /// Of the reply that asked for it, on the first of that reply's calls.
    pub tokens: Option<u32>,
}

impl Chat {
    /// Returns the model's last reply, which calls no tool.
    pub async fn converse<Cx: Sync>(
        &self,
        mut request: Request,
        tools: &Toolbox<Cx>,
        cx: &Cx,
        mut report: impl FnMut(Progress<'_>) + Send,
    ) -> Result<Reply, ChatError> {
        let extras = Extras { tools: tools.specs(), ..Extras::default() };
        let mut steps = 0;
        loop {
            let mut started = Instant::now();
            let mut say = |delta: Delta<'_>| report(Progress::Said(delta));
            let mut reply = self.complete(&request, extras, &mut say).await?;
            if reply.calls.is_empty() {
                return Ok(reply);
            }
            report(Progress::Said(Delta::Retract));
            steps += reply.calls.len();
            if steps > MAX_STEPS {
                return Err(ChatError::TooManySteps);
            }
            // Before any of them runs, so that a confused reply changes nothing.
            let mut names = reply.calls.iter().map(|call| &call.function.name);
            if let Some(name) = names.find(|name| tools.specs().iter().all(|it| it.name != *name)) {
                return Err(ChatError::UnknownTool(brief(&self.endpoint.scrub(name))));
            }
            let mut results = Vec::new();
            for call in &mut reply.calls {
                let step = timeout_at(request.deadline, take_step(tools, cx, call)).await;
                let step = step.map_err(|_| ChatError::TimedOut)?;
                let content = match &step.result {
                    Ok(result) => result.to_string(),
                    Err(error) => json!({ "error": error.to_string() }).to_string(),
                };
                results.push(Message::Tool { tool_call_id: call.id.clone(), content });
                let took = std::mem::replace(&mut started, Instant::now()).elapsed();
                report(Progress::Stepped(Step { took, tokens: reply.tokens.take(), ..step }));
            }
            request.messages.push(Message::Assistant {
                content: reply.text,
                tool_calls: reply.calls,
                reasoning_content: reply.reasoning,
            });
            request.messages.append(&mut results);
        }
    }
}

async fn take_step<Cx: Sync>(tools: &Toolbox<Cx>, cx: &Cx, call: &mut ToolCall) -> Step {
    let written = Some(call.function.arguments.trim()).filter(|text| !text.is_empty());
    let parsed = written.map_or(Ok(json!({})), serde_json::from_str);
    let arguments = parsed.as_ref().map_or(json!({}), Value::clone);
    // Some servers parse the history too, and would refuse the next request over broken JSON.
    call.function.arguments = arguments.to_string();
    let outcome = match parsed {
        Ok(arguments) => tools.call(cx, &call.function.name, arguments).await,
        Err(why) => Err(ToolError::Refused(format!("the arguments are not JSON: {why}"))),
    };
    Step {
        tool: call.function.name.clone(),
        arguments,
        cached: matches!(outcome, Ok((_, true))),
        result: outcome.map(|(result, _)| result),
        took: Duration::ZERO,
        tokens: None,
    }
}
