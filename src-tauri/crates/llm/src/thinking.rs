//! Keeps reasoning out of a reply when the server leaves it in the text, between think tags.

use crate::Delta;

const OPEN: &str = "<think>";
const CLOSE: &str = "</think>";

#[derive(Debug, Default)]
pub(crate) struct Answer {
    text: String,
    /// Not yet known to be the answer: reasoning, or what may be the start of a tag.
    held: String,
    thinking: bool,
    /// The closing tag came alone, since the model's template had written the opening one.
    pub opened_unseen: bool,
}

impl Answer {
    /// For a model known to begin in mid-thought.
    pub fn after_thinking() -> Self {
        Self { thinking: true, ..Self::default() }
    }

    pub fn push(&mut self, piece: &str, emit: &mut (dyn FnMut(Delta<'_>) + Send)) {
        // A tag may have begun in the last piece, but no earlier.
        let mut from = self.held.floor_char_boundary(self.held.len().saturating_sub(CLOSE.len()));
        self.held.push_str(piece);
        while let Some((at, tag)) = next_tag(&self.held, from) {
            let before: String = self.held.drain(..at + tag.len()).collect();
            if !self.thinking && tag == OPEN {
                self.release(&before[..at], emit);
            } else if !self.thinking {
                self.opened_unseen = true;
                self.text.clear();
                emit(Delta::Retract);
            }
            self.thinking = tag == OPEN;
            from = 0;
        }
        if !self.thinking {
            let may_be_tag =
                |at: &usize| [OPEN, CLOSE].iter().any(|t| t.starts_with(&self.held[*at..]));
            let sure = self.held.rfind('<').filter(may_be_tag).unwrap_or(self.held.len());
            let sure: String = self.held.drain(..sure).collect();
            self.release(&sure, emit);
        }
    }

    pub fn finish(mut self, emit: &mut (dyn FnMut(Delta<'_>) + Send)) -> String {
        if !self.thinking {
            let rest = std::mem::take(&mut self.held);
            self.release(&rest, emit);
        }
        self.text.trim_end().to_owned()
    }

    fn release(&mut self, text: &str, emit: &mut (dyn FnMut(Delta<'_>) + Send)) {
        let text = if self.text.is_empty() { text.trim_start() } else { text };
        if !text.is_empty() {
            self.text.push_str(text);
            emit(Delta::Text(text));
        }
    }
}

fn next_tag(text: &str, from: usize) -> Option<(usize, &'static str)> {
    [OPEN, CLOSE].into_iter().filter_map(|tag| Some((from + text[from..].find(tag)?, tag))).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reasoning_is_dropped_wherever_the_pieces_break() {
        for (sent, meant) in [
            ("<think>plan 计划</think>\n\n你好 a<b", "你好 a<b"),
            ("musing…</think>Here.", "Here."),
            ("One <think>hm</think>two<", "One two<"),
            ("<think>never closed", ""),
        ] {
            let characters: Vec<char> = sent.chars().collect();
            for size in 1..=characters.len() {
                let (mut answer, mut shown) = (Answer::default(), String::new());
                let mut show = |delta: Delta<'_>| match delta {
                    Delta::Text(text) => shown.push_str(text),
                    Delta::Retract => shown.clear(),
                };
                for piece in characters.chunks(size) {
                    answer.push(&String::from_iter(piece), &mut show);
                }
                assert_eq!(answer.finish(&mut show), meant);
                assert_eq!(shown, meant);
            }
        }
    }
}
