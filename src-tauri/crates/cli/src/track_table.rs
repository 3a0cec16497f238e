//! Tracks as people read them.

use segue_domain::Track;

use crate::output::table;

/// In characters. JSON is never cut.
const WIDEST_CELL: usize = 40;

pub fn track_table(tracks: &[Track]) -> String {
    let rows = tracks.iter().map(|track| {
        let marks = [
            (track.liked, "liked"),
            (track.disliked, "disliked"),
            (!track.available, "unavailable"),
        ];
        let marks: Vec<_> = marks.into_iter().filter_map(|(on, mark)| on.then_some(mark)).collect();
        [
            track.id.to_string(),
            cut(&track.title),
            cut(track.credit.as_deref().unwrap_or_default()),
            cut(track.album.as_deref().unwrap_or_default()),
            track.duration_s.map(clock).unwrap_or_default(),
            track.bpm.map(|bpm| format!("{:.0}", bpm.0)).unwrap_or_default(),
            track.key.map(String::from).unwrap_or_default(),
            marks.join(", "),
        ]
    });
    table(["Id", "Title", "Artist", "Album", "Time", "BPM", "Key", ""], rows)
}

/// `Title - Artist`.
pub fn track_name(track: &Track) -> String {
    match &track.credit {
        Some(credit) => format!("{} - {credit}", track.title),
        None => track.title.clone(),
    }
}

/// `3:07`, or `1:02:03`.
pub fn clock(seconds: f64) -> String {
    let whole = seconds as u64;
    match (whole / 3600, whole / 60 % 60, whole % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

pub fn cut(text: &str) -> String {
    if text.chars().nth(WIDEST_CELL).is_none() {
        return text.to_owned();
    }
    text.chars().take(WIDEST_CELL - 1).chain(['…']).collect()
}
