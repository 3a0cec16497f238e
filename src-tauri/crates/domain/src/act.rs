//! Acts: what a message does. The reader, a chat model and the window's buttons all speak in them.

use crate::{Command, Inquiry, Missing, Part, Rating, Stance, Statement, Wish};

/// One thing that a message does. A message may hold several.
#[derive(Debug, Clone, PartialEq)]
pub enum Act {
    /// Asks for music. With no parts it asks for more of the topic, or else for anything.
    Ask {
        relation: Relation,
        parts: Vec<Part>,
        missing: Vec<Missing>,
    },
    /// Asks for more of a quality than the list in sight has, or for less if the part is avoided.
    Shift(Part),
    /// Names a quality with no word against it: "a bit gloomy". That is a complaint about the list in
    /// sight, and with no list it is a wish.
    Notice(Part),
    /// Stops ruling something out.
    Allow(Wish),
    /// Does something with one track, named by its place.
    Point {
        item: Item,
        purpose: Purpose,
    },
    /// Rejects the list in sight.
    Another,
    /// Asks for more tracks like those in sight.
    More,
    /// Returns to the list before the one in sight, or to the conversation's first.
    Back {
        to_first: bool,
        /// What the list was of, as in "back to the jazz". Empty if the message does not say.
        about: Vec<Wish>,
    },
    /// Leaves the choice to the listener's taste.
    Surprise,
    /// Says that the request's missing names were models for the music, and not the music itself.
    ResembleMissing,
    /// Has the request served as an arc over time.
    Journey,
    /// Has the request looked for online.
    SearchWeb,
    /// Has what the request names downloaded.
    Download,
    Command(Command),
    /// Asks a question, of the tracks that `parts` admit or of `item`.
    Inquire {
        inquiry: Inquiry,
        parts: Vec<Part>,
        missing: Vec<Missing>,
        item: Option<Item>,
    },
    /// States a lasting taste.
    State(Statement),
    /// Tells of a taste that is past, or otherwise not to be kept.
    Remark,
    /// Asks for nothing.
    Chat,
}

/// How a request stands to the conversation's topic. Where one message holds several, the last of
/// these prevails.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Relation {
    /// It is a request in itself: "some songs with piano".
    Open,
    /// It may be either: "female vocals" narrows a topic, and "reggae" starts one.
    Unstated,
    /// It amends the topic: "same, but Japanese".
    Refine,
    /// It widens the topic: "also some reggae".
    Add,
    /// It drops the topic: "forget that, reggae".
    Replace,
}

/// A track that the listener points at.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Item {
    /// In the list in sight, from 1; -1 is its last track.
    Place(i32),
    Playing,
    /// The one after it in the queue.
    Next,
}

/// What is to be done with a track that is pointed at.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Play,
    /// Find tracks that sound like it.
    Resemble,
    /// Keep it in the list, and find tracks that sound like it.
    Approve,
    /// Take it out of the list.
    Remove,
    Rate(Rating),
    /// Ask for its artist, or rule them out.
    Artist(Stance),
    /// Ask for its album, or rule it out.
    Album(Stance),
}
