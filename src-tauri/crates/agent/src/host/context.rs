//! What a model is told, cut to a token budget: the message first, then what is known of the
//! listener, then the conversation, then results.

use segue_llm::{Message, estimate_tokens};
use serde_json::{Map, Value};

/// A model can introduce a list from its first few tracks, so these outrank the conversation.
const RESULTS_KEPT: usize = 3;
/// What a message's role and framing cost.
const FRAMING: usize = 8;

#[derive(Debug, Default, Clone)]
pub(crate) struct Context {
    pub message: String,
    /// Always sent, so small: the language to answer in, the previous plan.
    pub facts: Map<String, Value>,
    /// The portrait, and then the memories that bear on the message.
    pub memory: Vec<String>,
    /// Of the turns before `history`.
    pub summary: Option<String>,
    /// Requests and replies, oldest first.
    pub history: Vec<(String, String)>,
    /// Best first.
    pub results: Vec<Value>,
}

impl Context {
    /// Anything from a file or an earlier turn goes in as JSON, where it cannot pose as the prompt.
    pub fn messages(&self, prompt: &str, budget: usize) -> Vec<Message> {
        let (first, more) = self.results.split_at(self.results.len().min(RESULTS_KEPT));
        let mut data = self.facts.clone();
        let fixed = [prompt, &self.message, &Value::from(data.clone()).to_string()];
        let fixed = fixed.map(cost).iter().sum::<usize>() + first.iter().map(cost).sum::<usize>();
        let mut left = budget.saturating_sub(fixed);
        let mut fits = |cost: usize| left.checked_sub(cost).map(|rest| left = rest).is_some();

        let memory: Vec<_> = self.memory.iter().take_while(|it| fits(cost(it))).cloned().collect();
        let latest = self.history.iter().rev();
        let kept = latest.take_while(|(request, reply)| fits(cost(request) + cost(reply))).count();
        let summary = self.summary.clone().filter(|summary| fits(cost(summary)));
        let more = more.iter().take_while(|result| fits(cost(result)));
        let results: Vec<_> = first.iter().chain(more).cloned().collect();

        let lists =
            [("listener", memory.into()), ("earlier", summary.into()), ("tracks", results.into())];
        let filled =
            |(_, value): &(_, Value)| !value.is_null() && value.as_array() != Some(&Vec::new());
        data.extend(lists.into_iter().filter(filled).map(|(name, value)| (name.to_owned(), value)));

        let mut messages = vec![Message::system(format!("{prompt}\nDATA\n{}", Value::from(data)))];
        for (request, reply) in &self.history[self.history.len() - kept..] {
            messages.extend([Message::user(request), Message::assistant(reply)]);
        }
        messages.push(Message::user(&self.message));
        messages
    }
}

fn cost(text: impl ToString) -> usize {
    estimate_tokens(&text.to_string()) + FRAMING
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_shrinking_budget_drops_results_then_history_then_memory() {
        let context = Context {
            message: "message".into(),
            memory: vec!["memory".into()],
            summary: Some("summary".into()),
            history: vec![("older".into(), "a".into()), ("newer".into(), "b".into())],
            results: ["one", "two", "three", "fourth track, with a long title"]
                .map(Value::from)
                .into(),
            ..Context::default()
        };
        let sent = |budget| json!(context.messages("prompt", budget)).to_string();
        let needs = |word| (0..500).rev().take_while(|&budget| sent(budget).contains(word)).last();
        let order =
            ["three", "memory", "newer", "older", "fourth"].map(|word| needs(word).unwrap());
        assert!(order.is_sorted_by(|a, b| a < b), "{order:?}");
        assert_eq!((needs("message"), order[0]), (Some(0), 0));
        assert!(sent(500).contains("summary"));
    }
}
