//! Answers that count: how many, how long, and which artists, albums or genres lead.

use std::{collections::HashMap, collections::HashSet, hash::Hash};

use segue_domain::{Counted, Facet, Inquiry, Locale, Plan, Wish};
use segue_language::Vocabulary;
use segue_library::{Inventory, InventoryTrack};

use super::{MOST_NAMES, Result, paragraph, say};
use crate::{
    Selector,
    select::{Reach, times},
    turn::listed,
};

/// The most leaders that a list of artists, albums or genres names.
const MOST_LEADERS: usize = 8;
/// The most tracks that are listened to for the styles of a library with no genre tags.
const MOST_HEARD: usize = 500;

/// Tracks, each with what it counts for: 1, or its plays.
type Weighed<'a> = [(&'a InventoryTrack, u32)];
/// Names with their totals, the highest first.
type Tally = Vec<(String, u64)>;

impl Selector {
    pub(super) async fn tally(&self, scope: &Plan, inquiry: Inquiry) -> Result<String> {
        let inventory = self.inventory().await?;
        let tracks = self.tracks_in(scope, &inventory).await?;
        let what = ("what", labels(scope).into());
        let narrowed = ("parts", scope.parts.len().into());
        let by_plays = matches!(inquiry, Inquiry::TopArtists | Inquiry::TopGenres);
        let weighed: Vec<_> = match by_plays {
            true => self.played(&tracks, scope, &inventory).await?,
            false => tracks.iter().map(|&track| (track, 1)).collect(),
        };
        if weighed.is_empty() {
            let reply =
                say(scope, if by_plays { "no-plays" } else { "no-tracks" }, &[what, narrowed]);
            return Ok(self.with_doubt(reply, scope));
        }
        let (id, tally) = match inquiry {
            Inquiry::Count { of: Counted::Artists } | Inquiry::Artists => {
                ("artists", artists(&weighed))
            }
            Inquiry::Count { of: Counted::Albums } | Inquiry::Albums => {
                ("albums", albums(&weighed))
            }
            Inquiry::TopArtists => ("top-artists", artists(&weighed)),
            Inquiry::Genres | Inquiry::TopGenres => match genres(&weighed, scope.locale) {
                tagged if tagged.is_empty() => {
                    ("styles", self.styles(&weighed, scope.locale).await?)
                }
                tagged => (if by_plays { "top-genres" } else { "genres" }, tagged),
            },
            _ => return Ok(self.with_doubt(self.size_of(&tracks, scope, inquiry).await?, scope)),
        };
        let leaders = tally.iter().take(MOST_LEADERS).map(|(name, total)| {
            let fills = [("name", name.as_str().into()), ("n", (*total).into())];
            say(scope, if by_plays { "leader-plays" } else { "leader-tracks" }, &fills)
        });
        let leaders: Vec<String> = leaders.collect();
        let leaders = ("leaders", listed(leaders.iter().map(String::as_str), scope.locale).into());
        let reply = say(scope, id, &[("n", tally.len().into()), leaders]);
        Ok(self.with_doubt(say(scope, "within", &[what, narrowed, ("reply", reply.into())]), scope))
    }

    /// With no parts, every listed track, even one whose drive is away.
    pub(super) async fn tracks_in<'a>(
        &self,
        scope: &Plan,
        inventory: &'a Inventory,
    ) -> Result<Vec<&'a InventoryTrack>> {
        if scope.parts.is_empty() {
            return Ok(inventory.listed().collect());
        }
        let admitted = self.admitted(scope, Reach::Owned).await?;
        Ok(admitted.into_iter().filter_map(|track| inventory.get(track)).collect())
    }

    /// The titles of the first few.
    pub(super) async fn titles(&self, tracks: &[&InventoryTrack], plan: &Plan) -> Result<String> {
        let ids: Vec<_> = tracks.iter().take(MOST_NAMES).map(|track| track.id).collect();
        let rows = self.library.tracks(self.profile, &ids).await?;
        let quoted =
            rows.into_iter().map(|track| say(plan, "quoted", &[("name", track.title.into())]));
        Ok(listed(Vec::from_iter(quoted).iter().map(String::as_str), plan.locale))
    }

    /// How many tracks there are, and how long they last.
    async fn size_of(
        &self,
        tracks: &[&InventoryTrack],
        scope: &Plan,
        inquiry: Inquiry,
    ) -> Result<String> {
        let seconds: f64 = tracks.iter().filter_map(|track| track.duration_s).sum();
        let length = match seconds {
            ..7200.0 => say(scope, "minutes", &[("n", (seconds / 60.0).round().max(1.0).into())]),
            _ => say(scope, "hours", &[("n", ((seconds / 360.0).round() / 10.0).into())]),
        };
        let mut fills = vec![
            ("n", tracks.len().into()),
            ("length", length.into()),
            ("what", labels(scope).into()),
        ];
        if scope.parts.is_empty() {
            let each: Vec<_> = tracks.iter().map(|&track| (track, 1)).collect();
            let artists = artists(&each);
            let leaders = listed(
                artists.iter().take(MOST_NAMES).map(|(name, _)| name.as_str()),
                scope.locale,
            );
            fills.push(("artists", artists.len().into()));
            fills.push(("albums", albums(&each).len().into()));
            fills.push(("leaders", leaders.into()));
            return Ok(say(scope, "library", &fills));
        }
        let only_artists =
            super::wanted(scope).filter(|part| matches!(part.wish, Wish::Artist { .. })).count()
                == scope.parts.len();
        let mut sentences =
            vec![say(scope, if only_artists { "count-by" } else { "count" }, &fills)];
        if inquiry != Inquiry::TotalLength {
            let id = if tracks.len() > MOST_NAMES { "among-them" } else { "all-of-them" };
            sentences.push(say(scope, id, &[("what", self.titles(tracks, scope).await?.into())]));
        }
        Ok(paragraph(scope, &sentences))
    }

    /// One copy of each recording that was played, with its plays.
    async fn played<'a>(
        &self,
        tracks: &[&'a InventoryTrack],
        scope: &Plan,
        inventory: &Inventory,
    ) -> Result<Vec<(&'a InventoryTrack, u32)>> {
        let plays = self.plays(scope, inventory).await?;
        let mut recordings = HashSet::new();
        let weighed = tracks.iter().map(|&track| (track, times(&plays, track)));
        Ok(weighed
            .filter(|(track, times)| *times > 0 && recordings.insert(track.recording))
            .collect())
    }

    /// The styles that analysis hears, in an even sample of the tracks.
    async fn styles(&self, tracks: &Weighed<'_>, locale: Locale) -> Result<Tally> {
        let step = tracks.len().div_ceil(MOST_HEARD).max(1);
        let sample: HashMap<_, _> =
            tracks.iter().step_by(step).map(|(track, weight)| (track.id, *weight)).collect();
        let heard = self.graph.candidates(sample.keys().copied().collect()).await?;
        let styles = heard.iter().filter_map(|track| {
            let style = self.hearing.style(track, locale)?;
            Some((style, style, sample.get(&track.id)?.saturating_mul(step as u32)))
        });
        Ok(totals(styles))
    }

    /// Adds that the answer may grow, when it rests on analysis that is not done.
    fn with_doubt(&self, reply: String, scope: &Plan) -> String {
        paragraph(scope, &Vec::from_iter([reply].into_iter().chain(self.unheard_notice(scope))))
    }
}

pub(super) fn labels(plan: &Plan) -> String {
    listed(plan.parts.iter().map(|part| part.label.as_str()), plan.locale)
}

/// Spellings of one genre count as one, under the vocabulary's name for it where it has one.
pub(super) fn genres(tracks: &Weighed<'_>, locale: Locale) -> Tally {
    let vocabulary = Vocabulary::builtin();
    let written = tracks
        .iter()
        .flat_map(|(track, weight)| track.genres.iter().map(|name| (&**name, &**name, *weight)));
    let written = totals(written);
    let resolved = written.iter().flat_map(|(name, total)| {
        let ids = vocabulary.resolve(Facet::Genre, name);
        // A tag that the vocabulary lacks comes first, before the known words inside it.
        let count =
            if ids.first().is_some_and(|id| vocabulary.get(id).is_none()) { 1 } else { ids.len() };
        ids.into_iter().take(count).map(move |id| {
            let shown = vocabulary.get(&id).map_or(name.as_str(), |known| known.name(locale));
            (id, shown, u32::try_from(*total).unwrap_or(u32::MAX))
        })
    });
    totals(resolved)
}

fn artists(tracks: &Weighed<'_>) -> Tally {
    totals(
        tracks.iter().flat_map(|(track, weight)| {
            track.artists.iter().map(|(id, name)| (*id, &**name, *weight))
        }),
    )
}

fn albums(tracks: &Weighed<'_>) -> Tally {
    totals(tracks.iter().filter_map(|(track, weight)| {
        track.album.as_ref().map(|(id, name)| (*id, &**name, *weight))
    }))
}

/// Sums the weights of each key, under the first name that comes with it.
fn totals<'a, K: Eq + Hash>(entries: impl Iterator<Item = (K, &'a str, u32)>) -> Tally {
    let mut sums = HashMap::<K, (&str, u64)>::new();
    for (key, name, weight) in entries {
        sums.entry(key).or_insert((name, 0)).1 += u64::from(weight);
    }
    let mut sums: Vec<_> = sums.into_values().collect();
    sums.sort_unstable_by(|a, b| b.1.cmp(&a.1).then(a.0.cmp(b.0)));
    sums.into_iter().map(|(name, total)| (name.to_owned(), total)).collect()
}
