//! What a request was understood to mean. Nothing downstream knows which planner wrote it.

use serde::{Deserialize, Serialize};
use specta::Type;

use crate::{
    AlbumId, ArtistId, Bounds, ConceptId, Facet, FileFormat, Inquiry, Key, Locale, Mode, Order,
    Period, SoundProfile, Stance, Timestamp, TrackId,
};

/// Plans are stored with conversations and live collections: give every new field a default.
#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct Plan {
    pub intent: Intent,
    /// The language to answer in.
    pub locale: Locale,
    /// Each is one removable chip. Wanted artists are alternatives, as are wanted concepts of one
    /// factual facet; all other parts must hold together.
    pub parts: Vec<Part>,
    /// The sound that is wanted, in English.
    pub description: Option<String>,
    /// Names that the request gave and the library lacks.
    pub missing: Vec<Missing>,
    /// Set when two readings are close.
    pub question: Option<Question>,
    pub action: Action,
    /// From 0, not understood, to 1.
    pub confidence: f32,
    /// The graph backend that served it.
    pub graph: Option<String>,
    /// What memory added. It is worked out afresh whenever the plan is served.
    #[serde(default)]
    pub remembered: Vec<Remembered>,
    /// Remembered wishes that the listener lifted for this request.
    #[serde(default)]
    pub set_aside: Vec<Wish>,
    /// The question that a plan with the intent `Information` asks.
    #[serde(default)]
    pub inquiry: Option<Inquiry>,
    /// Words that described the music and were not understood.
    #[serde(default)]
    pub unread: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct Remembered {
    pub part: Part,
    /// The id of the memory behind it, its words, and when they were said.
    pub memory: String,
    pub words: String,
    pub at: Option<Timestamp>,
}

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, Type)]
#[serde(rename_all = "snake_case")]
pub enum Intent {
    GraphSearch,
    HybridSearch,
    VectorSearch,
    WebSearch,
    AcquireMusic,
    RecommendByFavorites,
    #[default]
    GeneralChat,
    Journey,
    Information,
    /// A command for the player.
    Control,
}

impl Intent {
    /// Whether the answer is a list of the library's tracks.
    pub fn gives_a_list(self) -> bool {
        use Intent::*;
        matches!(self, GraphSearch | HybridSearch | VectorSearch | RecommendByFavorites | Journey)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct Part {
    pub wish: Wish,
    pub stance: Stance,
    /// A hard part is never broken to fill a list. A soft one only moves the order.
    pub hard: bool,
    /// How much a soft part counts: 1 when plainly said, less for "a bit", more for "very".
    pub weight: f32,
    pub origin: Origin,
    /// The chip's text, in the plan's language and with its stance: `no vocals`.
    pub label: String,
    /// The words may have meant something else, and the chip says so.
    #[serde(default)]
    pub guessed: bool,
}

impl Part {
    /// The request itself asks for a song, an album or a work. One that is remembered is only a leaning.
    pub fn asks_for_a_piece(&self) -> bool {
        self.hard
            && self.stance == Stance::Want
            && self.wish.names_a_piece()
            && self.origin != Origin::Remembered
    }

    /// A wish that the listener stated plainly. Its label is still empty.
    pub fn said(wish: Wish, hard: bool) -> Self {
        Self {
            wish,
            stance: Stance::Want,
            hard,
            weight: 1.0,
            origin: Origin::Said,
            label: String::new(),
            guessed: false,
        }
    }

    /// A soft wish that follows from what was said. Its label is still empty.
    pub fn inferred(wish: Wish, weight: f32) -> Self {
        Self { weight, origin: Origin::Inferred, ..Self::said(wish, false) }
    }

    /// The same part, ruled out.
    pub fn avoided(self) -> Self {
        Self { stance: Stance::Avoid, ..self }
    }

    pub fn is_wanted(&self) -> bool {
        self.stance == Stance::Want
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Wish {
    Artist {
        id: ArtistId,
        name: String,
    },
    /// Every track of that title; an `Artist` part beside it picks among them.
    Title {
        tracks: Vec<TrackId>,
        name: String,
    },
    /// Whole and in order.
    Album {
        id: AlbumId,
        name: String,
    },
    /// The movements of a classical work, whole and in the order given.
    Work {
        tracks: Vec<TrackId>,
        name: String,
    },
    /// Sounds like these tracks, which are not themselves offered.
    Like {
        tracks: Vec<TrackId>,
        name: String,
    },
    Concept {
        id: ConceptId,
        facet: Facet,
    },
    /// A feeling or a scene that has no one name.
    Sound {
        profile: SoundProfile,
    },
    /// What the lyrics should be about.
    Lyrics {
        about: String,
    },
    /// Someone sings. Avoided, it asks for instrumentals.
    Vocals,
    Year {
        bounds: Bounds,
    },
    /// In beats a minute.
    Tempo {
        bounds: Bounds,
    },
    /// From 0 to 1.
    Energy {
        bounds: Bounds,
    },
    /// Of each track, in seconds.
    Length {
        bounds: Bounds,
    },
    Favourites,
    /// Avoided, it asks for what has rested this long.
    PlayedLately {
        days: u32,
    },
    /// Avoided, it asks for another batch than these.
    Tracks {
        tracks: Vec<TrackId>,
    },
    Count {
        tracks: u32,
    },
    /// Of the whole list.
    Duration {
        minutes: f32,
    },
    /// Joined the library within the period.
    Added {
        period: Period,
    },
    /// Played within the period. Beside it, `Plays` and `Order` count only the plays of that period.
    Played {
        period: Period,
    },
    /// How many times it has been played.
    Plays {
        bounds: Bounds,
    },
    /// In or under a folder of this name. Wanted folders are alternatives.
    Folder {
        name: String,
    },
    /// Wanted formats are alternatives.
    Format {
        format: FileFormat,
    },
    /// Wanted keys are alternatives.
    Key {
        key: Key,
    },
    /// In any major key, or any minor one.
    Mode {
        mode: Mode,
    },
    /// In the listener's collection of this name. Wanted collections are alternatives.
    Collection {
        name: String,
    },
    /// The list comes in this order.
    Order {
        by: Order,
    },
}

impl Wish {
    /// A song, an album or a work, asked for by its name.
    pub fn names_a_piece(&self) -> bool {
        matches!(self, Self::Title { .. } | Self::Album { .. } | Self::Work { .. })
    }

    /// A filter on what the library records of a track, other than its tags.
    pub fn is_library_fact(&self) -> bool {
        matches!(
            self,
            Self::Added { .. }
                | Self::Played { .. }
                | Self::Plays { .. }
                | Self::Folder { .. }
                | Self::Format { .. }
                | Self::Key { .. }
                | Self::Mode { .. }
                | Self::Collection { .. }
        )
    }

    /// Says how long the list is, and nothing of what is in it.
    pub fn is_size(&self) -> bool {
        matches!(self, Self::Count { .. } | Self::Duration { .. })
    }
}

/// Strongest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Type)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    Said,
    Inherited,
    Remembered,
    Inferred,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct Missing {
    pub kind: EntityKind,
    pub name: String,
    /// Its original or official form, where a chat model knows one.
    pub translated: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, Type)]
#[serde(rename_all = "snake_case")]
pub enum EntityKind {
    Artist,
    Title,
    Album,
    Work,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct Question {
    pub text: String,
    pub options: Vec<Suggestion>,
}

/// A button that sends `plan` if it has one, and otherwise `request` as the listener's next message.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct Suggestion {
    pub label: String,
    pub request: String,
    #[serde(default)]
    pub plan: Option<Box<Plan>>,
}

/// What to do with the tracks, besides showing them.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Type)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    #[default]
    Show,
    Play,
    Append,
}
