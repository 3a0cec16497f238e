//! The tagger's labels. `resources/reader/corpus/README.md` explains each, with examples.

use segue_domain::EntityKind;
use serde::Deserialize;

/// What a clause does.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ClauseKind {
    Ask,
    Surprise,
    Refine,
    Instead,
    Another,
    More,
    Back,
    Judge,
    Journey,
    Web,
    Download,
    Taste,
    Past,
    Other,
    Chat,
    Unclear,

    Pause,
    Resume,
    Next,
    Previous,
    Restart,
    Forward,
    Rewind,
    Seek,
    Louder,
    Quieter,
    Volume,
    Mute,
    Unmute,
    RepeatOne,
    RepeatAll,
    RepeatOff,
    Shuffle,
    ShuffleOff,
    Sleep,
    SleepOff,
    Rate,
    Dislike,
    Bookmark,
    Save,

    Count,
    CountArtists,
    CountAlbums,
    TotalLength,
    Genres,
    Artists,
    Albums,
    TopArtists,
    TopGenres,
    Me,
    Playing,
    Info,
    Why,
    Help,
}

impl ClauseKind {
    /// Whether the clause's names and descriptions are of music that is asked for.
    pub fn asks_for_music(self) -> bool {
        use ClauseKind::*;
        matches!(
            self,
            Ask | Surprise | Refine | Instead | Another | More | Judge | Journey | Web | Download
        )
    }
}

/// What a run of words names.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SpanKind {
    /// Nothing: the words only frame the request.
    Talk,
    #[serde(rename = "d")]
    Description,
    Scene,
    Artist,
    Song,
    Album,
    Film,
    About,
    Item,
    ItsArtist,
    ItsAlbum,
    Similar,
    Who,
    Thing,

    Liked,
    Added,
    Played,
    Plays,
    Folder,
    Collection,
    Format,
    Key,
    MostPlayed,
    LeastPlayed,
    LastPlayed,
    Longest,
    Shortest,
    Fastest,
    Slowest,
    Newest,
    Oldest,
}

impl SpanKind {
    pub fn is_name(self) -> bool {
        matches!(self, Self::Artist | Self::Song | Self::Album)
    }
}

impl From<EntityKind> for SpanKind {
    fn from(kind: EntityKind) -> Self {
        match kind {
            EntityKind::Artist => Self::Artist,
            EntityKind::Album => Self::Album,
            EntityKind::Title | EntityKind::Work => Self::Song,
        }
    }
}

/// How the speaker stands to what a span names.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Leaning {
    Want,
    Avoid,
    Less,
    More,
    Like,
    Allow,
}
