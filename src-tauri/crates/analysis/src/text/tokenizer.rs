//! SentencePiece's unigram tokenizer. The `tokenizers` crate gives the same ids, but first builds
//! a trie of the whole vocabulary, which every `segue ask` would wait for and hold in memory.

use std::{fs, io, ops::Range, path::Path};

use spm_precompiled::Precompiled;

use super::pieces::{Piece, Pieces};
use crate::manifest::Tokens;

const WORD_START: char = '▁';
/// Below any real piece.
const UNKNOWN_SCORE: f64 = -30.0;
/// More text than can fit in the tokens that the model reads.
const MOST_BYTES: usize = 8192;

pub(super) struct Tokenizer {
    characters: Precompiled,
    pieces: Pieces,
    tokens: Tokens,
}

impl Tokenizer {
    pub(super) fn load(folder: &Path, tokens: Tokens) -> io::Result<Self> {
        let characters = Precompiled::from(&fs::read(folder.join("characters.bin"))?)
            .map_err(io::Error::other)?;
        let pieces = Pieces::new(fs::read_to_string(folder.join("pieces.tsv"))?);
        Ok(Self { characters, pieces, tokens })
    }

    pub(super) fn ids(&self, text: &str) -> Vec<i64> {
        let text = self.characters.normalize_string(&text[..text.floor_char_boundary(MOST_BYTES)]);
        let words = text.split(|c: char| c.is_whitespace() || c == WORD_START);
        let pieces = words.filter(|word| !word.is_empty()).flat_map(|word| self.segment(word));
        let pieces = pieces.map(|(id, _)| id);
        let Tokens { first, last, most, .. } = self.tokens;
        [first].into_iter().chain(pieces.take(most - 2)).chain([last]).collect()
    }

    /// The id of each piece, with the bytes of `text` that it stands for.
    pub(super) fn placed_ids(&self, text: &str) -> Vec<(i64, Range<usize>)> {
        // Each byte of the normal form knows which character of the text it came from.
        let mut normal = String::new();
        let mut sources = Vec::new();
        for (at, character) in text.char_indices() {
            let source = at..at + character.len_utf8();
            normal += &self.characters.normalize_string(&text[source.clone()]);
            sources.resize(normal.len(), source);
        }
        let normal = normal.replace(|c: char| c.is_ascii_whitespace(), " ");
        let mut placed = Vec::new();
        let mut start = 0;
        for word in normal.split(' ') {
            let pieces = if word.is_empty() { Vec::new() } else { self.segment(word) };
            for (id, bytes) in pieces {
                let first = &sources[start + bytes.start];
                let end =
                    if bytes.is_empty() { first.start } else { sources[start + bytes.end - 1].end };
                placed.push((id, first.start..end));
            }
            start += word.len() + 1;
        }
        placed
    }

    /// The likeliest way to cut a word into pieces, by Viterbi's algorithm. Each comes with its bytes
    /// of the word, which are none for the piece that only marks where the word starts.
    fn segment(&self, word: &str) -> Vec<(i64, Range<usize>)> {
        let word = format!("{WORD_START}{word}");
        let unknown = self.tokens.unknown;
        // For each byte, the last piece of the best cut that ends there, scored with all before it.
        let mut best: Vec<Option<Piece>> = (0..=word.len()).map(|_| None).collect();
        for (start, character) in word.char_indices() {
            let so_far = best[start].as_ref().map_or(0.0, |piece| piece.score);
            let fallback = Piece { bytes: character.len_utf8(), id: unknown, score: UNKNOWN_SCORE };
            for piece in self.pieces.prefixes_of(&word[start..]).into_iter().chain([fallback]) {
                let score = so_far + piece.score;
                let end = &mut best[start + piece.bytes];
                if end.as_ref().is_none_or(|rival| score > rival.score) {
                    *end = Some(Piece { score, ..piece });
                }
            }
        }
        let in_word = |at: usize| at.saturating_sub(WORD_START.len_utf8());
        let mut ids = Vec::new();
        let mut end = word.len();
        while let Some(piece) = &best[end] {
            ids.push((piece.id, in_word(end - piece.bytes)..in_word(end)));
            end -= piece.bytes;
        }
        ids.reverse();
        ids.dedup_by(|a, b| a.0 == unknown && b.0 == unknown);
        ids
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Models, Part};

    fn tokenizer() -> Tokenizer {
        let models = Models::locate();
        let text = &crate::manifest::Manifest::builtin().text;
        Tokenizer::load(&models.find(&Part::text()).unwrap(), text.tokens).unwrap()
    }

    /// The ids are those of Hugging Face's `tokenizers` with the model's own `tokenizer.json`.
    #[test]
    fn ids_match_the_reference_tokenizer() {
        let cases: [(&str, &[i64]); 5] = [
            ("Calm piano, no vocals!", &[0, 9113, 39, 16569, 4, 110, 108171, 7, 38, 2]),
            ("来点电子舞曲", &[0, 6, 1589, 2391, 28717, 22495, 9557, 2]),
            ("  Ｆｕｌｌ\twidth ﬁ café\n", &[0, 9312, 6, 146984, 809, 26216, 2]),
            ("🎸𓀀𓀁 ロック Björk", &[0, 6, 247600, 3, 6, 199253, 163933, 2]),
            ("", &[0, 2]),
        ];
        let tokenizer = tokenizer();
        for (text, ids) in cases {
            assert_eq!(tokenizer.ids(text), ids, "{text}");
        }
    }

    #[test]
    fn each_piece_knows_the_characters_that_it_stands_for() {
        let text = "Ｆｕｌｌ\tpiano, 来点电子舞曲";
        let placed = tokenizer().placed_ids(text);
        let pieces: Vec<_> = placed.into_iter().map(|(_, place)| &text[place]).collect();
        assert_eq!(pieces, ["Ｆｕｌｌ", "piano", ",", "", "来", "点", "电子", "舞", "曲"]);
    }

    #[test]
    fn a_long_text_is_cut_to_what_the_model_reads() {
        let ids = tokenizer().ids(&"月亮代表我的心".repeat(100_000));
        assert_eq!((ids.len(), ids.last()), (128, Some(&2)));
    }
}
