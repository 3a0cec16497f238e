//! A plan to tracks: asks the graph, has the answers ranked, and gives each its reason.

mod appraisal;
mod calendar;
mod fact_reasons;
mod facts;
mod names;
mod ordering;
mod places;
mod reasons;
mod remembering;
mod sharing;
mod shortfall;
#[cfg(test)]
mod tests;
mod undated;

use std::{collections::HashSet, sync::Arc};

use segue_analysis::{JointText, ModelError};
use segue_domain::{
    Candidate, Census, Constraints, Facet, Hit, Locale, Order, Plan, ProfileId, Query, RankedTrack,
    Stance, Suggestion, TrackId, Wish, dot,
};
use segue_graph::{Graph, GraphError, Lapse};
use segue_language::Vocabulary;
use segue_library::{Inventory, Library};
pub(crate) use segue_recommend::Reach;
use segue_recommend::{
    Hearing, LIKENESS, Lane, Pick, Ranker, Taste, Tuning, Wanted, journey::Piece,
};

pub use self::places::LIVE_TRACKS;
pub(crate) use self::{calendar::Calendar, fact_reasons::clock, facts::times, names::is_name};
use self::{
    names::{Share, ShareKind},
    ordering::Sequence,
};
use crate::{Habits, PHRASES, Reader, turn::listed};

/// The most tracks that one answer may hold.
pub const MOST_TRACKS: usize = 2000;
const USUAL_TRACKS: usize = 15;
/// The shortest list that leanings may leave.
const FEWEST_TRACKS: usize = 5;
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
    /// For a list that is empty or nearly so: the nearest requests that give more.
    pub suggestions: Vec<Suggestion>,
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
    /// The say that the extra encoder has earned.
    pub trust: segue_recommend::Trust,
    pub(crate) profile: ProfileId,
    pub(crate) tuning: Tuning,
    /// Differs whenever the library, or what this listener made of it, does.
    pub(crate) edition: u64,
    /// Shared with every other selector, and read when a fact is first asked for.
    pub(crate) inventory: Arc<tokio::sync::Mutex<Arc<Inventory>>>,
    pub(crate) calendar: Calendar,
    /// How many live collections are being opened, one inside another.
    pub(crate) collection_depth: u8,
}

/// The tracks of a list, before they are given reasons.
#[derive(Default)]
struct Chosen {
    picks: Vec<Pick>,
    /// What is known of the picks, and perhaps of others.
    known: Vec<Candidate>,
    notices: Vec<String>,
    /// Some picks do not suit the plan's leanings.
    is_padded: bool,
    /// It holds fewer tracks than were asked for.
    is_short: bool,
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
        let (served, chosen) = self.choose(plan, seed, limit).await?;
        let mut notices = self.absent_places(plan).await?;
        let is_explained = !notices.is_empty() && chosen.picks.is_empty();
        notices.extend(chosen.notices);
        let mut suggestions = Vec::new();
        let room = self.size(plan, limit, USUAL_TRACKS).tracks.saturating_sub(chosen.picks.len());
        let undated = self.undated(plan, seed, if chosen.is_short { room } else { 0 }).await?;
        if chosen.is_padded {
            notices.push(self.padding_notice(plan));
        } else if !undated.is_empty() {
            notices.push(PHRASES.say(plan.locale, "undated", &[("n", undated.len().into())]));
        } else if chosen.is_short {
            let shortfall = self.shortfall(plan, chosen.picks.len()).await?;
            notices.extend(shortfall.notices.into_iter().filter(|_| !is_explained));
            suggestions = shortfall.suggestions;
        }
        notices.extend(self.unheard_notice(plan));
        let mut tracks = self.explain(&served, chosen.picks, &chosen.known).await?;
        tracks.extend(undated);
        Ok(Selection { tracks, notices, suggestions })
    }

    /// The tracks that [`Self::select`] would give, without the words.
    async fn track_ids(
        &self,
        plan: &Plan,
        seed: u64,
        limit: Option<usize>,
    ) -> Result<Vec<TrackId>> {
        let (_, chosen) = self.heeding(plan).choose(&self.steered(plan), seed, limit).await?;
        Ok(chosen.picks.iter().map(|pick| pick.track).collect())
    }

    /// Also returns the plan whose parts the picks' grounds refer to.
    async fn choose(&self, plan: &Plan, seed: u64, limit: Option<usize>) -> Result<(Plan, Chosen)> {
        let sequence = Sequence::of(plan);
        let shares = self.shares(plan).await?;
        let served = match sequence {
            Some(_) => plan.clone(),
            None => self.with_likenesses(plan, &shares).await?,
        };
        let (wanted, fault) = self.wanted(&served).await?;
        let is_whole_piece = |share: &Share| share.kind == ShareKind::Piece && share.is_firm();
        let is_whole = match sequence {
            Some(Sequence::By(_)) => false,
            Some(Sequence::Collection(_)) => true,
            None => !shares.is_empty() && shares.iter().all(is_whole_piece),
        };
        let usual = if is_whole { MOST_TRACKS } else { USUAL_TRACKS.max(shares.len()) };
        let mut size = self.size(plan, limit, usual);
        let most = limit.unwrap_or(MOST_TRACKS).min(MOST_TRACKS);
        let (picks, is_full, mut chosen) = loop {
            let mut chosen = match &sequence {
                Some(sequence) => {
                    self.in_sequence(plan, sequence, &wanted, seed, size.tracks).await?
                }
                None if is_whole => self.in_full(&shares, &wanted, size.tracks).await?,
                None => self.ranked(&shares, &wanted, seed, size.tracks).await?,
            };
            let (picks, is_full) = size.fill(std::mem::take(&mut chosen.picks));
            // Tracks that are shorter than usual take more places to fill a stated time.
            let lacks_places = size.seconds.is_some() && picks.len() == size.tracks;
            if !lacks_places || size.tracks >= most {
                break (picks, is_full, chosen);
            }
            size.tracks = most.min(2 * size.tracks);
        };
        chosen.notices.splice(..0, fault.map(|fault| fault.to_string()));
        let is_short = picks.is_empty() || !is_full && !is_whole;
        Ok((served, Chosen { picks, is_short, ..chosen }))
    }

    /// For a journey or the DJ: the best analysed tracks, each with its fit from 0 to 1.
    pub async fn offers(&self, plan: &Plan, seed: u64, count: usize) -> Result<Vec<(Piece, f32)>> {
        let (wanted, _) = self.wanted(&self.steered(plan)).await?;
        let offers = self.offer(&wanted, seed, count).await?;
        match offers.is_empty() && wanted.is_choosy() {
            true => self.offer(&wanted.loosened(), seed, count).await,
            false => Ok(offers),
        }
    }

    async fn offer(&self, wanted: &Wanted, seed: u64, count: usize) -> Result<Vec<(Piece, f32)>> {
        let ranker = self.ranker(wanted, seed);
        let Recall { lanes, hits, tracks } = self.recall(&ranker, count).await?;
        Ok(ranker.offer(&lanes, &hits, &tracks, count))
    }

    /// One track with the reason that `request` gives it; `None` if it cannot be played.
    pub(crate) async fn account_for(
        &self,
        request: &Plan,
        track: TrackId,
    ) -> Result<Option<RankedTrack>> {
        let (wanted, _) = self.wanted(request).await?;
        let among = Some(Arc::new(HashSet::from([track])));
        let wanted = wanted.among(Constraints { among, by_name: true, ..Constraints::default() });
        let mut chosen = Chosen::default();
        let picks = self.rank(&wanted, 0, 1, &mut chosen).await?;
        Ok(self.explain(request, picks, &chosen.known).await?.pop())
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

    /// The playable tracks that satisfy the plan's hard parts, by id.
    pub(crate) async fn admitted(&self, plan: &Plan, reach: Reach) -> Result<Vec<TrackId>> {
        let among = self.among(plan).await?;
        // Artists alone are alternatives already, within one set of constraints.
        let mut shares = match plan.parts.iter().any(names::is_piece) {
            true => self.shares(plan).await?,
            false => Vec::new(),
        };
        shares.retain(Share::is_firm);
        let plans = shares.iter().map(|share| &share.plan).chain(shares.is_empty().then_some(plan));
        let any = plans.map(|plan| self.constraints(plan, reach, among.clone())).collect();
        Ok(self.graph.admitted(any).await?)
    }

    fn constraints(
        &self,
        plan: &Plan,
        reach: Reach,
        among: Option<Arc<HashSet<TrackId>>>,
    ) -> Constraints {
        Constraints { among, ..Wanted::constraints_of(plan, reach, &self.hearing, &self.taste) }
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
                joint.map(|(joint, description)| joint.describe(&description)).transpose(),
            )
        };
        let (meaning, words) = tokio::task::spawn_blocking(embed).await?;
        let fault = meaning.as_ref().and(words.as_ref()).err().cloned();
        let mut wanted =
            Wanted::new(plan, &seeds, meaning.unwrap_or_default(), &self.hearing, &self.taste);
        wanted.constraints.among = self.among(plan).await?;
        Ok((
            wanted.with_extra(
                plan,
                &seeds,
                words.unwrap_or_default().as_deref(),
                self.trust,
                &self.hearing,
            ),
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

    fn size(&self, plan: &Plan, limit: Option<usize>, usual: usize) -> Size {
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
        let (tracks, seconds) = stated.unwrap_or((limit.unwrap_or(usual), None));
        Size { tracks: tracks.min(limit.unwrap_or(MOST_TRACKS)).min(MOST_TRACKS), seconds }
    }

    fn padding_notice(&self, plan: &Plan) -> String {
        let leanings = plan.parts.iter().filter(|part| {
            let is_leaning = !part.hard || matches!(part.wish, Wish::Like { .. });
            is_leaning && !part.wish.is_size() && !facts::is_filter(part)
        });
        let what = listed(leanings.map(|part| part.label.as_str()), plan.locale);
        let id = if self.census().is_mostly_analysed() { "padded" } else { "padded-unheard" };
        PHRASES.say(plan.locale, id, &[("what", what.into())])
    }

    pub(crate) fn unheard_notice(&self, plan: &Plan) -> Option<String> {
        let census = self.census();
        let needs_ears = plan.parts.iter().any(|part| {
            matches!(
                part.wish,
                Wish::Concept { .. }
                    | Wish::Sound { .. }
                    | Wish::Like { .. }
                    | Wish::Lyrics { .. }
                    | Wish::Vocals
                    | Wish::Tempo { .. }
                    | Wish::Energy { .. }
                    | Wish::Key { .. }
                    | Wish::Mode { .. }
                    | Wish::Order { by: Order::Fastest | Order::Slowest }
            )
        });
        let fills = [("heard", census.analysed.into()), ("tracks", census.tracks.into())];
        (needs_ears && !census.is_mostly_analysed())
            .then(|| PHRASES.say(plan.locale, "partly-heard", &fills))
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
