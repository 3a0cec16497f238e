//! Carries a plain "I don't like" over a long list, where the network may lose it.

use super::{Leaning, Tagging};
use crate::{grammar::Role, message::Message, text::Gap};

const LIKING: [&str; 3] = ["like", "love", "enjoy"];
/// Words after which a sentence may turn to what is liked or wanted.
const TURNS: [&str; 14] = [
    "but", "however", "though", "except", "unless", "other", "so", "as", "because", "when", "if",
    "i", "you", "me",
];

/// Everything that follows the dislike leans against, up to a turn or a punctuation mark.
pub(super) fn carry(message: &Message, tagging: &mut Tagging) {
    let tokens = &message.tokens;
    let mut is_disliked = false;
    for (word, token) in tokens.iter().enumerate() {
        let is_in_name = tagging.span_at(word).is_some_and(|span| span.kind.is_name());
        let is_turn = TURNS.contains(&&*token.text)
            || matches!(message.role_at(word), Some(Role::No | Role::Play | Role::Add));
        let begins_clause = tagging.clause_at(word).words.start == word;
        let is_list = matches!(&*token.text, "or" | "nor" | "too");
        if !is_list && (token.gap > Gap::List || begins_clause || is_turn && !is_in_name) {
            is_disliked = false;
        }
        is_disliked |= token.text == "nor";
        if is_disliked {
            lean_against(word, tagging);
        }
        is_disliked |= LIKING.contains(&&*token.text) && follows_i_do_not(message, word);
    }
}

fn follows_i_do_not(message: &Message, word: usize) -> bool {
    let before = Vec::from_iter(message.tokens[..word].iter().map(|token| &*token.text));
    matches!(before[..], [.., "i", "dont" | "didnt"] | [.., "i", "do" | "did", "not"])
}

fn lean_against(word: usize, tagging: &mut Tagging) {
    tagging.words[word].leaning = Leaning::Avoid;
    let begun = tagging.spans.iter_mut().find(|span| span.words.start == word);
    if let Some(span) = begun.filter(|span| span.leaning != Leaning::Less) {
        span.leaning = Leaning::Avoid;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tagger::{Clause, ClauseKind, Span, SpanKind};

    /// The genres that lean against, when the network took each as wanted.
    fn avoided(text: &str) -> Vec<String> {
        let message = Message::new(text);
        let words = 0..message.tokens.len();
        let is_genre = |word: &usize| ["rap", "jazz"].contains(&&*message.tokens[*word].text);
        let span = |word| Span {
            kind: SpanKind::Description,
            leaning: Leaning::Want,
            words: word..word + 1,
        };
        let spans = words.clone().filter(is_genre).map(span).collect();
        let clause = Clause { kind: ClauseKind::Taste, words, sureness: 1.0 };
        let mut tagging = Tagging::given(vec![clause], spans);
        carry(&message, &mut tagging);
        let against = tagging.spans.iter().filter(|span| span.leaning == Leaning::Avoid);
        against.map(|span| message.written(&span.words).to_owned()).collect()
    }

    #[test]
    fn a_dislike_reaches_the_end_of_its_list_and_no_further() {
        assert_eq!(avoided("I don't like any of the rap or the jazz"), ["rap", "jazz"]);
        assert_eq!(avoided("I did not enjoy the rap, nor the jazz"), ["rap", "jazz"]);
        assert_eq!(avoided("I don't like the rap, too jazz"), ["rap", "jazz"]);
        for text in ["I don't like rap, jazz is better", "I don't like rap but jazz is good"] {
            assert_eq!(avoided(text), ["rap"], "{text}");
        }
        assert!(avoided("I don't like evenings without jazz").is_empty());
        assert!(avoided("I like rap or jazz").is_empty());
    }
}
