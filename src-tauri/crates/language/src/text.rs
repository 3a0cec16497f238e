//! Text as tokens: a word, a number or one Chinese character each.

use std::ops::Range;

use segue_domain::fold;

const QUOTES: [(char, char); 8] = [
    ('"', '"'),
    ('“', '”'),
    ('《', '》'),
    ('〈', '〉'),
    ('「', '」'),
    ('『', '』'),
    ('‘', '’'),
    ('\'', '\''),
];

#[derive(Debug, Clone)]
pub(crate) struct Token {
    /// Folded. A number keeps its point or colon.
    pub text: String,
    /// Where it was written.
    pub place: Range<usize>,
    /// What stands between it and the token before.
    pub gap: Gap,
    /// It starts with a capital letter.
    pub capital: bool,
    /// It ends in `'s`.
    pub possessive: bool,
}

/// From the closest to the widest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Gap {
    None,
    Space,
    /// A slash or an enumeration comma.
    List,
    Comma,
    Stop,
}

#[derive(Clone, Copy, PartialEq)]
enum Script {
    Han,
    Digit,
    Latin,
    Other,
}

impl Token {
    pub fn is_han(&self) -> bool {
        self.text.starts_with(fold::is_han)
    }
}

pub(crate) fn tokens(text: &str) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::new();
    for place in places(text) {
        let written = &text[place.clone()];
        let folded = match written.split_once(['.', ':']) {
            Some((whole, part)) => {
                let mark = &written[whole.len()..=whole.len()];
                format!("{}{mark}{}", fold::identity(whole), fold::identity(part))
            }
            None => fold::identity(written),
        };
        tokens.push(Token {
            text: folded,
            gap: tokens.last().map_or(Gap::Stop, |last| gap(&text[last.place.end..place.start])),
            capital: written.starts_with(char::is_uppercase),
            possessive: written.ends_with("'s") || written.ends_with("’s"),
            place,
        });
    }
    tokens
}

fn places(text: &str) -> Vec<Range<usize>> {
    let mut places: Vec<Range<usize>> = Vec::new();
    let mut open = None;
    let mut chars = text.char_indices().peekable();
    while let Some((at, c)) = chars.next() {
        let next = chars.peek().and_then(|&(_, next)| script(next));
        let joins = match c {
            '\'' | '’' | 'ʼ' | '`' | '´' => open == Some(Script::Latin) && next == open,
            '.' | ':' => open == Some(Script::Digit) && next == open,
            '\u{300}'..='\u{36f}' | '\u{3099}' | '\u{309a}' => open.is_some(),
            _ => open.is_some() && open != Some(Script::Han) && script(c) == open,
        };
        let end = at + c.len_utf8();
        match places.last_mut() {
            Some(place) if joins => place.end = end,
            _ => {
                open = script(c);
                places.extend(open.map(|_| at..end));
            }
        }
    }
    places
}

fn script(c: char) -> Option<Script> {
    match c {
        c if fold::is_han(c) => Some(Script::Han),
        c if c.is_numeric() => Some(Script::Digit),
        c if !c.is_alphabetic() => None,
        ..'\u{2000}' | 'Ａ'..='ｚ' => Some(Script::Latin),
        _ => Some(Script::Other),
    }
}

pub(crate) fn gap(between: &str) -> Gap {
    let widths = between.chars().map(|c| match c {
        '.' | '!' | '?' | ';' | '。' | '！' | '？' | '；' | '\n' | '…' => Gap::Stop,
        ',' | '，' | ':' | '：' | '(' | ')' | '（' | '）' | '—' | '|' => Gap::Comma,
        '/' | '、' => Gap::List,
        _ => Gap::Space,
    });
    widths.max().unwrap_or(Gap::None)
}

/// The runs of tokens that stand in quotation or title marks.
pub(crate) fn quotations(text: &str, tokens: &[Token]) -> Vec<Range<usize>> {
    let token_from = |at: usize| tokens.partition_point(|token| token.place.end <= at);
    // An apostrophe inside a word neither opens nor closes.
    let free = |at: usize| tokens.get(token_from(at)).is_none_or(|token| at < token.place.start);
    let (mut found, mut open) = (Vec::new(), None);
    for (at, c) in text.char_indices().filter(|&(at, _)| free(at)) {
        match open {
            Some((start, close)) if c == close => {
                found.push(token_from(start)..token_from(at));
                open = None;
            }
            Some(_) => {}
            None => open = QUOTES.iter().find(|pair| pair.0 == c).map(|pair| (at, pair.1)),
        }
    }
    found.retain(|run| !run.is_empty());
    found
}

/// The tokens as [`fold::identity`] would give them.
pub(crate) fn glued(tokens: &[Token]) -> String {
    tokens.iter().flat_map(|token| token.text.split(['.', ':'])).collect()
}

/// The items of a comma-separated list in a data file.
pub(crate) fn items(list: &str) -> impl Iterator<Item = &str> {
    list.split(',').map(str::trim).filter(|item| !item.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mixed_text_splits_at_every_change_of_script() {
        let split =
            |text| tokens(text).into_iter().map(|token| token.text).collect::<Vec<_>>().join(" ");
        assert_eq!(split("來點Jazz，１００BPM"), "来 点 jazz 100 bpm");
        assert_eq!(
            split("Don’t play 1.5h of He\u{301}le\u{300}ne's"),
            "dont play 1.5 h of helenes"
        );
    }

    #[test]
    fn an_apostrophe_is_no_quotation_mark() {
        let text = "it's 'Don't Stop' or 《晴天》";
        assert_eq!(quotations(text, &tokens(text)), [1..3, 4..6]);
    }
}
