//! Ratings and play counts from other players, and out to a spreadsheet.

mod cells;
mod itunes;
mod table;

use std::path::Path;

use segue_domain::Timestamp;
pub use table::render;

use crate::{Encoding, Unreadable, limits, text::read_text};

#[derive(Debug, Default, PartialEq)]
pub struct History {
    pub rows: Vec<Row>,
    /// Values that were left out, each with its line and what to do about it.
    pub notices: Vec<String>,
}

/// What is known of one track. Text that is not known is empty.
#[derive(Debug, Default, Clone, PartialEq)]
pub struct Row {
    /// A path or a URL, as written.
    pub location: String,
    /// Where the track starts, in a file that holds several.
    pub start_s: Option<f64>,
    pub title: String,
    pub artist: String,
    pub album: String,
    /// From 0 to 1, where five stars are 1.
    pub rating: Option<f32>,
    pub plays: u32,
    pub last_played: Option<Timestamp>,
}

/// Reads an iTunes library XML or a CSV table, whichever the content is.
pub fn read(path: &Path, encoding: Option<Encoding>) -> Result<History, Unreadable> {
    parse(&read_text(path, "the history", limits::HISTORY_BYTES, encoding)?)
}

pub(crate) fn parse(text: &str) -> Result<History, Unreadable> {
    let text = text.trim_start_matches('\u{feff}');
    if text.trim_start().starts_with('<') { itunes::parse(text) } else { table::parse(text) }
}
