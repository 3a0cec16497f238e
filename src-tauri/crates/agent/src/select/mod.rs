//! A plan to tracks: asks the graph, has the answers ranked, and gives each its reason.

mod appraisal;
mod reasons;
mod remembering;
mod shortfall;

use std::{collections::HashSet, sync::Arc};

use segue_analysis::{JointText, ModelError};
use segue_domain::{
    Candidate, Census, Facet, Hit, Locale, Plan, ProfileId, Query, RankedTrack, Stance, TrackId,
    Wish, dot,
};
use segue_graph::{Graph, GraphError, Lapse};
use segue_language::Vocabulary;
use segue_library::Library;
use segue_recommend::{
    Hearing, LIKENESS, Lane, Pick, Ranker, Taste, Tuning, Wanted, journey::Piece,
};

use crate::{Habits, PHRASES, Reader};

/// Of one answer.
pub const MOST_TRACKS: usize = 2000;
const USUAL_TRACKS: usize = 15;
/// For guessing how many tracks fill a time, where none has a length yet.
const USUAL_TRACK_S: f64 = 200.0;

#[derive(Debug, thiserror::Error)]
pub enum SelectError {
    #[error(transparent)]
    Library(#[from] segue_library::Error),
    #[error(transparent)]
    Graph(#[from] GraphError),
    #[error(transparent)]
    Crashed(#[from] tokio::task::JoinError),
    /// The text says why, in the listener's language.
    #[error("{0}")]
    Unheard(String),
}

type Result<T> = std::result::Result<T, SelectError>;

#[derive(Debug, Default)]
pub struct Selection {
    pub tracks: Vec<RankedTrack>,
    pub notices: Vec<String>,
}

#[derive(Clone)]
pub struct Selector {
    pub(crate) library: Library,
    pub(crate) graph: Arc<dyn Graph>,
    pub(crate) reader: Reader,
    pub(crate) hearing: Arc<Hearing>,
    pub(crate) taste: Arc<Taste>,
    pub(crate) habits: Arc<Habits>,
    pub(crate) request_terms: Vec<String>,
    /// The text side of the extra encoder, if it has one.
    pub joint: Option<JointText>,
    pub(crate) profile: ProfileId,
    pub(crate) tuning: Tuning,
    /// Differs whenever the library, or what this listener made of it, does.
    pub(crate) edition: u64,
}

/// What the lanes brought.
struct Recall {
    lanes: Vec<Lane>,
    hits: Vec<Vec<Hit>>,
    tracks: Vec<Candidate>,
}

/// How long a list should be.
#[derive(Clone, Copy)]
struct Size {
    tracks: usize,
    seconds: Option<f64>,
}

impl Selector {
    pub fn census(&self) -> &Census {
        &self.hearing.census
    }

    /// `limit` replaces the usual length, and caps one that the plan states.
    pub async fn select(&self, plan: &Plan, seed: u64, limit: Option<usize>) -> Result<Selection> {
        self.heeding(plan).select_steered(&self.steered(plan), seed, limit).await
    }

    async fn select_steered(
        &self,
        plan: &Plan,
        seed: u64,
        limit: Option<usize>,
    ) -> Result<Selection> {
        let (wanted, fault) = self.wanted(plan).await?;
        let is_whole =
            plan.parts.iter().any(|part| part.stance == Stance::Want && part.wish.names_a_piece());
        let size = self.size(plan, limit, is_whole);
        let (picks, known) = match is_whole {
            true => self.in_order(plan, &wanted, size.tracks).await?,
            false => {
                let ranker = self.ranker(&wanted, seed);
                let Recall { lanes, hits, tracks } =
                    self.recall(&ranker, Ranker::depth(size.tracks)).await?;
                (ranker.rank(&lanes, &hits, &tracks, size.tracks), tracks)
            }
        };
        let (picks, is_full) = size.fill(picks);
        let mut notices = Vec::from_iter(fault.map(|fault| fault.to_string()));
        if picks.is_empty() || !is_full && !is_whole {
            notices.extend(self.shortfall(plan, picks.len()).await?);
        }
        notices.extend(self.unheard_notice(plan));
        Ok(Selection { tracks: self.explain(plan, picks, &known).await?, notices })
    }

    /// For a journey or the DJ: the best analysed tracks, each with its fit from 0 to 1.
    pub async fn offers(&self, plan: &Plan, seed: u64, count: usize) -> Result<Vec<(Piece, f32)>> {
        let (wanted, _) = self.wanted(&self.steered(plan)).await?;
        let ranker = self.ranker(&wanted, seed);
        let Recall { lanes, hits, tracks } = self.recall(&ranker, count).await?;
        Ok(ranker.offer(&lanes, &hits, &tracks, count))
    }

    /// Those of `tracks` that are analysed and can be played, in order.
    pub async fn pieces(&self, tracks: &[TrackId]) -> Result<Vec<Piece>> {
        let rows = self.library.tracks(self.profile, tracks).await?;
        let playable = rows.iter().filter(|track| track.available).map(|track| track.id).collect();
        let tracks = self.graph.candidates(playable).await?;
        Ok(tracks
            .iter()
            .filter_map(|track| self.taste.piece(track, &self.hearing, self.tuning.affinity))
            .collect())
    }

    /// By sound alone, the nearest first, each recording once.
    pub async fn similar(
        &self,
        track: TrackId,
        limit: usize,
        locale: Locale,
    ) -> Result<Vec<RankedTrack>> {
        let name = self.library.track(self.profile, track).await?.title;
        let seed = self.graph.candidates(vec![track]).await?.pop();
        let Some((heard, timbre)) =
            seed.and_then(|seed| Some((seed.acoustics.clone()?, self.hearing.timbre(&seed)?)))
        else {
            return Err(SelectError::Unheard(PHRASES.say(
                locale,
                "unheard-seed",
                &[("name", name.into())],
            )));
        };
        let plan = crate::journey::like(locale, vec![track], &name);
        let Wanted { constraints, bearing, .. } = self.wanted(&plan).await?.0;
        let query = Query::Sound { gauge: None, direction: Some(heard.vector) };
        let extra =
            bearing.iter().map(|bearing| Query::Extra { direction: bearing.direction.clone() });
        let hits = self
            .graph
            .recall(constraints, extra.chain([query]).collect(), 2 * Ranker::depth(limit))
            .await?;
        let known = self.graph.candidates(Ranker::recalled(&hits)).await?;
        let near = known.iter().filter_map(|other| {
            let cosine = dot(&self.hearing.timbre(other)?, &timbre);
            Some((
                other,
                bearing.as_ref().map_or(cosine, |it| it.blend(LIKENESS * cosine, other) / LIKENESS),
            ))
        });
        let (mut near, mut recordings) = (near.collect::<Vec<_>>(), HashSet::new());
        near.sort_by(|a, b| b.1.total_cmp(&a.1));
        near.retain(|(other, _)| recordings.insert(other.recording));
        let picks =
            near.into_iter().take(limit).map(|(other, score)| Pick::plain(other, score)).collect();
        self.explain(&Plan { locale, ..Plan::default() }, picks, &known).await
    }

    /// The feel, the style and the instrument that stand out in a track.
    pub async fn describe(&self, track: TrackId, locale: Locale) -> Result<Vec<String>> {
        let tracks = self.graph.candidates(vec![track]).await?;
        Ok(tracks
            .iter()
            .flat_map(|track| self.hearing.describe(track, locale))
            .map(String::from)
            .collect())
    }

    /// Why Neo4j did not serve this request, if it should have.
    pub(crate) fn lapse_notice(&self, locale: Locale) -> Option<String> {
        Some(match self.graph.lapse()? {
            Lapse::Starting => PHRASES.say(locale, "graph-starting", &[]),
            Lapse::Behind => PHRASES.say(locale, "graph-behind", &[]),
            Lapse::Down(cause) => PHRASES.say(locale, "graph-down", &[("cause", cause.into())]),
        })
    }

    /// How many playable tracks satisfy the plan's hard parts.
    pub(crate) async fn count(&self, plans: &[Plan]) -> Result<Vec<usize>> {
        let constraints = plans
            .iter()
            .map(|plan| Wanted::new(plan, &[], None, &self.hearing, &self.taste).constraints);
        Ok(self.graph.count(constraints.collect()).await?)
    }

    /// A text encoder that fails is left out, and the cause comes back.
    async fn wanted(&self, plan: &Plan) -> Result<(Wanted, Option<ModelError>)> {
        let seeds = self.graph.candidates(Wanted::seed_tracks(plan)).await?;
        let wanted = plan.parts.iter().filter(|part| part.stance == Stance::Want);
        let subjects = wanted.filter_map(|part| match &part.wish {
            Wish::Lyrics { about } => Some(about.as_str()),
            Wish::Concept { id, facet: Facet::Theme } => Some(&Vocabulary::builtin().get(id)?.en),
            _ => None,
        });
        let (subject, reader) = (subjects.collect::<Vec<_>>().join(", "), self.reader.clone());
        let joint = self.joint.clone().zip(plan.description.clone());
        let embed = move || {
            let meaning = (!subject.is_empty()).then(|| reader.text_encoder().embed(&subject));
            (
                meaning.transpose(),
                joint.map(|(joint, description)| joint.embed(&description)).transpose(),
            )
        };
        let (meaning, words) = tokio::task::spawn_blocking(embed).await?;
        let fault = meaning.as_ref().and(words.as_ref()).err().cloned();
        let wanted =
            Wanted::new(plan, &seeds, meaning.unwrap_or_default(), &self.hearing, &self.taste);
        Ok((
            wanted.with_extra(plan, &seeds, words.unwrap_or_default().as_deref(), &self.hearing),
            fault,
        ))
    }

    fn ranker<'a>(&'a self, wanted: &'a Wanted, seed: u64) -> Ranker<'a> {
        Ranker { wanted, hearing: &self.hearing, taste: &self.taste, tuning: self.tuning, seed }
    }

    async fn recall(&self, ranker: &Ranker<'_>, depth: usize) -> Result<Recall> {
        let lanes = ranker.lanes();
        let queries = lanes.iter().map(|lane| lane.query.clone()).collect();
        let hits = self.graph.recall(ranker.wanted.constraints.clone(), queries, depth).await?;
        let tracks = self.graph.candidates(Ranker::recalled(&hits)).await?;
        Ok(Recall { lanes, hits, tracks })
    }

    /// A title's versions, an album or a work: not ranked, but as they stand.
    async fn in_order(
        &self,
        plan: &Plan,
        wanted: &Wanted,
        length: usize,
    ) -> Result<(Vec<Pick>, Vec<Candidate>)> {
        let hits = self
            .graph
            .recall(wanted.constraints.clone(), vec![Query::Any { seed: 0 }], MOST_TRACKS)
            .await?;
        let mut tracks = self.graph.candidates(Ranker::recalled(&hits)).await?;
        let named = plan.parts.iter().flat_map(|part| match &part.wish {
            Wish::Work { tracks, .. } | Wish::Title { tracks, .. } => &tracks[..],
            _ => &[],
        });
        let named: Vec<_> = named.collect();
        tracks.sort_by_key(|track| {
            let place = named.iter().position(|id| **id == track.id);
            (
                place,
                track.album.as_ref().map(|album| album.id),
                track.disc_no.unwrap_or(1),
                track.track_no.unwrap_or(u16::MAX),
            )
        });
        let mut recordings = HashSet::new();
        tracks.retain(|track| recordings.insert(track.recording));
        Ok((tracks.iter().take(length).map(|track| Pick::plain(track, 1.0)).collect(), tracks))
    }

    fn size(&self, plan: &Plan, limit: Option<usize>, is_whole: bool) -> Size {
        let lengths: Vec<_> =
            self.census().sample.iter().filter_map(|track| track.duration_s).collect();
        let usual_s = (lengths.iter().sum::<f64>() + USUAL_TRACK_S) / (lengths.len() + 1) as f64;
        let stated = plan.parts.iter().find_map(|part| match part.wish {
            Wish::Count { tracks } => Some((tracks as usize, None)),
            // With some to spare, so that the last can be chosen to fit.
            Wish::Duration { minutes } => Some((
                5 + (120.0 * f64::from(minutes) / usual_s) as usize,
                Some(60.0 * f64::from(minutes)),
            )),
            _ => None,
        });
        let usual = if is_whole { MOST_TRACKS } else { USUAL_TRACKS };
        let (tracks, seconds) = stated.unwrap_or((limit.unwrap_or(usual), None));
        Size { tracks: tracks.min(limit.unwrap_or(MOST_TRACKS)).min(MOST_TRACKS), seconds }
    }

    fn unheard_notice(&self, plan: &Plan) -> Option<String> {
        let Census { tracks, analysed, .. } = *self.census();
        let needs_ears = plan.parts.iter().any(|part| {
            !matches!(
                part.wish,
                Wish::Artist { .. }
                    | Wish::Year { .. }
                    | Wish::Favourites
                    | Wish::Count { .. }
                    | Wish::Duration { .. }
            ) && !part.wish.names_a_piece()
        });
        // A few files always fail to decode.
        (needs_ears && analysed * 10 < tracks * 9).then(|| {
            PHRASES.say(
                plan.locale,
                "partly-heard",
                &[("heard", analysed.into()), ("tracks", tracks.into())],
            )
        })
    }
}

impl Size {
    /// The best picks that come nearest to the time, and whether the list is as long as was asked.
    fn fill(self, picks: Vec<Pick>) -> (Vec<Pick>, bool) {
        let has_all = picks.len() >= self.tracks;
        let Some(mut left) = self.seconds else { return (picks, has_all) };
        let slack = segue_domain::length_tolerance_s(left);
        let mut kept = Vec::new();
        for pick in picks {
            let length = pick.duration_s.unwrap_or(USUAL_TRACK_S);
            if kept.is_empty() || length <= left + slack && length < 2.0 * left {
                left -= length;
                kept.push(pick);
            }
        }
        (kept, has_all || left <= 3.0 * slack)
    }
}
