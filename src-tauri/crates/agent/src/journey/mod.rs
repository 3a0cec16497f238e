//! Makes and edits journeys: reads what was asked, gathers tracks, and has them sequenced.

mod brief;
mod edit;
mod fitting;
mod limits;
mod shortfalls;
#[cfg(test)]
mod tests;
mod view;

use std::{path::Path, sync::LazyLock};

use segue_domain::{
    Fill, Itinerary, JourneyRequest, Locale, Origin, Outline, Part, Phrasebook, Plan, ProfileId,
    Span, Stance, Track, TrackId, Wish, phrasebook,
};
use segue_language::Story;
use segue_library::Library;
use segue_recommend::journey::Piece;

pub use self::view::{answer, lay_out};
use self::{brief::Brief, fitting::Fitting};
use crate::{SelectError, Selector};

static PHRASES: LazyLock<Phrasebook> = phrasebook!("journey");

/// Finds the part of a file's span that is not silence. It may block.
pub type Trim = fn(&Path, Span) -> Option<Span>;

#[derive(Debug, thiserror::Error)]
pub enum JourneyError {
    /// The request has to change, or the library. The text says how, in the listener's language.
    #[error("{0}")]
    Refused(String),
    #[error(transparent)]
    Library(#[from] segue_library::Error),
    #[error(transparent)]
    Select(#[from] SelectError),
    #[error(transparent)]
    Crashed(#[from] tokio::task::JoinError),
}

pub(crate) type Result<T> = std::result::Result<T, JourneyError>;

/// Builds one listener's journeys. It stores nothing.
#[derive(Clone)]
pub struct Navigator {
    pub library: Library,
    pub profile: ProfileId,
    pub selector: Selector,
    pub trim: Trim,
}

impl Navigator {
    pub async fn make(&self, request: &JourneyRequest) -> Result<Itinerary> {
        limits::check(request)?;
        let unheard = self.unheard_notice(request.locale)?;
        let brief = match &request.outline {
            Outline::Story { text } => {
                let text = text.clone();
                Brief::story(self.read(move |plan| Story::read(&text, plan)).await?, request)?
            }
            Outline::Stages { stages } => {
                let stages = stages.clone();
                let story = self.read(move |plan| Story::of_stages(&stages, plan)).await?;
                Brief::story(story, request)?
            }
            Outline::Curve { curve } => Brief::curve(curve, request),
            Outline::Route { stops } => {
                Brief::route(&self.stops(stops, request.locale).await?, request)
            }
        };
        let Brief { mut itinerary, heights } = brief;
        let mut fitting = Fitting::gather(self, &itinerary).await?;
        itinerary.curve = fitting.plan_curve(&itinerary, &heights);
        fitting.arrange(itinerary.seed.into()).await?;
        fitting.write_to(&mut itinerary)?;
        shortfalls::drop_empty_stages(&mut itinerary, &mut fitting.ran_out);
        itinerary.shortfalls = shortfalls::describe(&itinerary, &fitting.ran_out);
        itinerary.remarks.extend(unheard);
        Ok(itinerary)
    }

    /// Reads a story on a thread that may block. `read` is given the planner of one scene.
    async fn read(
        &self,
        read: impl FnOnce(&dyn Fn(&str) -> Plan) -> Option<Story> + Send + 'static,
    ) -> Result<Option<Story>> {
        let reader = self.selector.reader.clone();
        Ok(tokio::task::spawn_blocking(move || read(&|words| reader.plan_scene(words))).await?)
    }

    /// Refuses a library of which nothing has been heard.
    fn unheard_notice(&self, locale: Locale) -> Result<Option<String>> {
        let census = self.selector.census();
        let fills = [("heard", census.analysed.into()), ("tracks", census.tracks.into())];
        match (census.tracks, census.analysed) {
            (0, _) => Err(refusal(locale, "empty-library", &[])),
            (_, 0) => Err(refusal(locale, "unheard-library", &[])),
            // A few files always fail to decode.
            (tracks, heard) if heard * 10 >= tracks * 9 => Ok(None),
            _ => Ok(Some(PHRASES.say(locale, "partly-heard", &fills))),
        }
    }

    async fn stops(&self, stops: &[TrackId], locale: Locale) -> Result<Vec<Track>> {
        let (mut tracks, mut recordings) = (Vec::new(), Vec::new());
        for &stop in stops {
            let (track, piece) = self.heard(stop, locale).await?;
            if recordings.contains(&piece.recording) {
                return Err(refusal(locale, "repeated-stop", &[("name", track.title.into())]));
            }
            recordings.push(piece.recording);
            tracks.push(track);
        }
        Ok(tracks)
    }

    /// A track that the listener named, which must be playable and analysed.
    async fn heard(&self, id: TrackId, locale: Locale) -> Result<(Track, Piece)> {
        let track = self.library.track(self.profile, id).await?;
        match self.selector.pieces(&[id]).await?.pop() {
            Some(piece) => Ok((track, piece)),
            None => Err(refusal(locale, "unheard-track", &[("name", track.title.into())])),
        }
    }
}

pub(crate) fn refusal(locale: Locale, id: &str, fills: &[(&str, Fill<'_>)]) -> JourneyError {
    JourneyError::Refused(PHRASES.say(locale, id, fills))
}

/// A plan of leanings, none of them hard.
fn leaning(locale: Locale, wishes: impl IntoIterator<Item = (Wish, String)>) -> Plan {
    let parts = wishes.into_iter().map(|(wish, label)| Part {
        wish,
        stance: Stance::Want,
        hard: false,
        weight: 1.0,
        origin: Origin::Said,
        label,
        guessed: false,
    });
    let intent = segue_domain::Intent::HybridSearch;
    Plan { intent, locale, parts: parts.collect(), confidence: 1.0, ..Plan::default() }
}

/// Music that sounds like `tracks`.
pub(crate) fn like(locale: Locale, tracks: Vec<TrackId>, name: &str) -> Plan {
    let label = PHRASES.say(locale, "like", &[("name", name.into())]);
    leaning(locale, [(Wish::Like { tracks, name: name.into() }, label)])
}

/// To a tenth, for a notice.
fn minutes(seconds: f64) -> Fill<'static> {
    ((seconds / 6.0).round() / 10.0).into()
}
