//! What the queue holds, and how that becomes something to decode.

use segue_domain::{QueueItem, Source, Span, StagedId, Step, TrackId};
use segue_library::{Library, Playable};
use serde::{Deserialize, Serialize};

use super::{Levelling, loudness};
use crate::{Error, ErrorCode, Result, Segue};

/// More tracks than any album has, so that a longer list need not be looked up.
const LONGEST_ALBUM: usize = 500;

/// Stored between runs: add fields with defaults, and rename none.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Queued {
    #[serde(rename = "track")]
    pub music: Music,
    /// It was queued with others of its album, and nothing else.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub in_album: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cut: Option<Cut>,
    /// The listener added it to a queue that was there already.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub was_added: bool,
    /// Its track was disliked or resting when the listener queued it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub despite_verdict: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum Music {
    Track(TrackId),
    Preview { staged: StagedId },
}

/// The part of a track that a mix uses, and its overlap with the one before.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Cut {
    pub skip_s: f64,
    pub play_s: f64,
    pub crossfade_s: f64,
}

impl From<Music> for Queued {
    fn from(music: Music) -> Self {
        Self { music, in_album: false, cut: None, was_added: false, despite_verdict: false }
    }
}

impl From<TrackId> for Queued {
    fn from(track: TrackId) -> Self {
        Music::Track(track).into()
    }
}

impl From<Step> for Queued {
    fn from(Step { track, skip_s, play_s, crossfade_s, .. }: Step) -> Self {
        Self { cut: Some(Cut { skip_s, play_s, crossfade_s }), ..track.into() }
    }
}

impl Queued {
    pub fn track(&self) -> Option<TrackId> {
        if let Music::Track(track) = self.music { Some(track) } else { None }
    }

    pub fn staged(&self) -> Option<StagedId> {
        if let Music::Preview { staged } = self.music { Some(staged) } else { None }
    }

    /// Never [`Levelling::Auto`]. A mix is always levelled, or its crossfades would lurch.
    pub(super) fn levelling(&self, setting: Levelling) -> Levelling {
        match setting {
            _ if self.cut.is_some() => Levelling::Track,
            Levelling::Auto if self.in_album => Levelling::Album,
            Levelling::Auto => Levelling::Track,
            chosen => chosen,
        }
    }

    pub(super) fn item(&self, playable: &Playable, gain_db: f32) -> QueueItem {
        let whole = playable.span;
        let span = self.cut.map_or(whole, |cut| {
            let start_s = whole.start_s + cut.skip_s;
            let end_s = (start_s + cut.play_s).min(whole.end_s.unwrap_or(f64::MAX));
            Span { start_s, end_s: Some(end_s) }
        });
        QueueItem {
            source: Source::Library { track: playable.track, path: playable.path.clone() },
            span,
            gain_db,
            crossfade_s: self.cut.map(|cut| cut.crossfade_s as f32),
        }
    }
}

pub(super) async fn playable(library: &Library, track: TrackId) -> Result<Playable> {
    let found = library.playables(&[track]).await?.pop();
    found.ok_or_else(|| Error::new(ErrorCode::NotFound, "it is no longer in the library"))
}

impl Segue {
    pub(super) async fn queued(&self, tracks: Vec<TrackId>) -> Result<Vec<Queued>> {
        let mut in_album = (2..=LONGEST_ALBUM).contains(&tracks.len());
        if in_album {
            let playables = self.library().playables(&tracks).await?;
            in_album = playables
                .windows(2)
                .all(|two| two[0].album.is_some_and(|a| two[1].album == Some(a)));
        }
        Ok(tracks.into_iter().map(|track| Queued { in_album, ..track.into() }).collect())
    }

    /// What the player would be given for each, with every loudness measured in full.
    pub(crate) async fn queue_items(&self, queue: &[Queued]) -> Result<Vec<QueueItem>> {
        let mut items = Vec::with_capacity(queue.len());
        for (queued, track) in queue.iter().filter_map(|queued| Some((queued, queued.track()?))) {
            let levelling = queued.levelling(self.settings().playback.levelling);
            let mut playable = playable(self.library(), track).await?;
            if playable.track_loudness.is_none() && levelling != Levelling::Off {
                playable.track_loudness = self.measure(&playable).await?;
            }
            let known = loudness::known(&playable, levelling);
            items.push(queued.item(&playable, known.map_or(0.0, segue_player::levelling_gain_db)));
        }
        Ok(items)
    }
}
