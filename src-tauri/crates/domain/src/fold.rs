//! The one text folding that search and identity share. Folded text is compared, never shown.

use pinyin::ToPinyin;
use unicode_normalization::UnicodeNormalization;

/// Lower-case words with single spaces between them, blind to width, accents, punctuation and the
/// two Chinese scripts: `Hélène  Müller` gives `helene muller`, `AC/DC` gives `ac dc`.
pub fn words(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    for c in text.nfkd().flat_map(char::to_lowercase) {
        match c {
            // Accents only: kana voicing marks and Indic vowel signs change the word.
            '\u{300}'..='\u{36f}' | '\'' | '’' | 'ʼ' | '`' => {}
            'ß' => folded.push_str("ss"),
            'æ' => folded.push_str("ae"),
            'œ' => folded.push_str("oe"),
            'ø' => folded.push('o'),
            'ł' => folded.push('l'),
            'đ' | 'ð' => folded.push('d'),
            'ı' => folded.push('i'),
            'ς' => folded.push('σ'),
            c if c.is_alphanumeric() || unicode_normalization::char::is_combining_mark(c) => {
                folded.push(c);
            }
            _ if folded.is_empty() || folded.ends_with(' ') => {}
            _ => folded.push(' '),
        }
    }
    folded.truncate(folded.trim_end().len());
    if folded.is_ascii() { folded } else { simplified(&folded.nfc().collect::<String>()) }
}

/// What two spellings of one name have in common: [`words`] without the spaces. A name made of
/// punctuation alone (`!!!`) stays as it is, so that it does not equal every other such name.
pub fn identity(text: &str) -> String {
    let folded = words(text).replace(' ', "");
    if folded.is_empty() { text.trim().nfkc().collect() } else { folded }
}

/// Traditional characters as Simplified, one for one, so that a part of a word folds as it does
/// inside the whole.
pub fn simplified(text: &str) -> String {
    let mut converted = String::with_capacity(text.len());
    for c in text.chars() {
        if is_han(c) {
            converted.push_str(&fast2s::convert(c.encode_utf8(&mut [0; 4])));
        } else {
            converted.push(c);
        }
    }
    converted
}

/// The toneless syllable of each Chinese character, in order; empty when there are none.
pub fn pinyin(text: &str) -> Vec<&'static str> {
    text.to_pinyin().flatten().map(|syllable| syllable.plain()).collect()
}

pub fn is_han(c: char) -> bool {
    matches!(c, '\u{3400}'..='\u{4dbf}' | '\u{4e00}'..='\u{9fff}' | '\u{20000}'..='\u{323af}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_name_fold_alike() {
        for (written, folded) in [
            ("Hélène  Müller", "helene muller"),
            ("He\u{301}le\u{300}ne", "helene"),
            ("ＡＣ／ＤＣ", "ac dc"),
            ("Don’t Stop!", "dont stop"),
            ("風中的燈塔", "风中的灯塔"),
            ("張國榮", "张国荣"),
            ("Røyksopp", "royksopp"),
            ("ﾄﾞﾗ", "ドラ"),
        ] {
            assert_eq!(words(written), folded);
        }
    }

    #[test]
    fn different_names_stay_apart() {
        assert_ne!(identity("ドラ"), identity("トラ"));
        assert_ne!(identity("!!!"), identity("???"));
    }

    #[test]
    fn pinyin_spells_each_character() {
        assert_eq!(pinyin("林晚秋 live"), ["lin", "wan", "qiu"]);
    }
}
