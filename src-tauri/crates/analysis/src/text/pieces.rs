//! The tokenizer's quarter of a million pieces, searched in the sorted text that they are kept as.

/// Lines of piece, id and log probability, between tabs, in the order of the pieces' bytes.
pub(super) struct Pieces {
    table: String,
    line_starts: Vec<u32>,
}

pub(super) struct Piece {
    pub(super) bytes: usize,
    pub(super) id: i64,
    pub(super) score: f64,
}

impl Pieces {
    pub(super) fn new(table: String) -> Self {
        let ends = memchr::memchr_iter(b'\n', table.as_bytes()).map(|end| end as u32 + 1);
        let mut line_starts: Vec<u32> = std::iter::once(0).chain(ends).collect();
        line_starts.pop();
        Self { table, line_starts }
    }

    /// Every piece that `text` starts with, shortest first.
    pub(super) fn prefixes_of(&self, text: &str) -> Vec<Piece> {
        let mut found = Vec::new();
        let mut lines = self.line_starts.as_slice();
        for (at, character) in text.char_indices() {
            let prefix = &text[..at + character.len_utf8()];
            lines = &lines[lines.partition_point(|start| self.line(*start).0 < prefix)..];
            match lines.first().map(|start| self.line(*start)) {
                Some((piece, numbers)) if piece == prefix => found.extend(parse(piece, numbers)),
                Some((piece, _)) if piece.starts_with(prefix) => {}
                _ => break,
            }
        }
        found
    }

    /// The piece, and the table from its numbers on.
    fn line(&self, start: u32) -> (&str, &str) {
        self.table[start as usize..].split_once('\t').unwrap_or_default()
    }
}

fn parse(piece: &str, numbers: &str) -> Option<Piece> {
    let (id, score) = numbers.lines().next()?.split_once('\t')?;
    Some(Piece { bytes: piece.len(), id: id.parse().ok()?, score: score.parse().ok()? })
}
