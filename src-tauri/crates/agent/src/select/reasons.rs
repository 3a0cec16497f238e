//! The few words beside each track.

use std::collections::HashMap;

use segue_domain::{Candidate, ConceptId, Facet, Locale, Part, Plan, RankedTrack, Stance, Wish};
use segue_language::Vocabulary;
use segue_recommend::{Ground, Pick};

use super::{Result, Selector};
use crate::{PHRASES, turn::listed};

const MOST_REASONS: usize = 3;

impl Selector {
    pub(super) async fn explain(
        &self,
        plan: &Plan,
        picks: Vec<Pick>,
        known: &[Candidate],
    ) -> Result<Vec<RankedTrack>> {
        let ids: Vec<_> = picks.iter().map(|pick| pick.track).collect();
        let rows = self.library.tracks(self.profile, &ids).await?;
        let mut rows: HashMap<_, _> = rows.into_iter().map(|track| (track.id, track)).collect();
        let known: HashMap<_, _> = known.iter().map(|track| (track.id, track)).collect();
        let mut facts = self.fact_reasons(plan, &ids).await?;
        let ranked =
            picks.into_iter().filter_map(|Pick { track, score, grounds, stages, .. }| {
                let facts = facts.remove(&track).unwrap_or_default();
                let reason = self.reason(plan, known.get(&track)?, &grounds, facts);
                Some(RankedTrack { track: rows.remove(&track)?, score, reason, stages })
            });
        Ok(ranked.collect())
    }

    /// `reasons` are those that come first.
    fn reason(
        &self,
        plan: &Plan,
        track: &Candidate,
        grounds: &[Ground],
        mut reasons: Vec<String>,
    ) -> String {
        let locale = plan.locale;
        let say = |id, what: &str| PHRASES.say(locale, id, &[("what", what.into())]);
        let heard = ["why-feel", "why-style", "why-instrument", "why-scene"].map(|id| {
            let parts = grounds.iter().filter_map(|ground| match ground {
                Ground::Sounds(part) => Some(&plan.parts[*part]),
                _ => None,
            });
            let labels =
                parts.filter(|part| phrase_for(part) == id).map(|part| part.label.as_str());
            Some(listed(labels, locale))
                .filter(|labels| !labels.is_empty())
                .map(|labels| say(id, &labels))
        });
        let others = grounds.iter().filter_map(|ground| {
            Some(match ground {
                Ground::Tagged(concept) => say("why-tagged", name(concept, locale)),
                Ground::Inferred(concept) if is_language(concept) => {
                    say("why-sung", name(concept, locale))
                }
                Ground::Inferred(concept) => say("why-inferred", name(concept, locale)),
                Ground::Like(part) | Ground::Akin(part) if is_seed(&plan.parts[*part], track) => {
                    return None;
                }
                Ground::Akin(part) => say("why-akin", &plan.parts[*part].label),
                Ground::Like(part) => say("why-like", &plan.parts[*part].label),
                Ground::Nearest(part) => say("why-ranked", &plan.parts[*part].label),
                Ground::Lyrics => say("why-lyrics", ""),
                Ground::Favourite => say("why-favourite", ""),
                Ground::NearFavourites => say("why-near-favourites", ""),
                Ground::FitsProfile => say("why-profile", ""),
                Ground::WorthATry => say("why-try", ""),
                Ground::Sounds(_) => return None,
            })
        });
        reasons.extend(plan.parts.iter().filter_map(|part| fact(part, track, locale)));
        reasons.dedup();
        reasons.extend(heard.into_iter().flatten());
        for reason in others {
            // A genre and the broader ones that it belongs to may each give the same reason.
            if !reasons.contains(&reason) {
                reasons.push(reason);
            }
        }
        // What else stands out in it, so that two rows seldom say just the same.
        let mut sound = self.hearing.describe(track, locale);
        sound.retain(|word| !reasons.iter().any(|reason| reason.contains(word)));
        sound.truncate(MOST_REASONS.saturating_sub(reasons.len()));
        reasons.extend((!sound.is_empty()).then(|| listed(sound, locale)));
        reasons.truncate(MOST_REASONS);
        let reason = if reasons.is_empty() { say("why-nearest", "") } else { reasons.join(" · ") };
        let mut letters = reason.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
    }
}

/// The track's own value for a part that it was required to satisfy.
fn fact(part: &Part, track: &Candidate, locale: Locale) -> Option<String> {
    let say = |id, what: String| Some(PHRASES.say(locale, id, &[("what", what.into())]));
    match (&part.wish, part.stance) {
        (Wish::Artist { id, name }, Stance::Want)
            if track.artists.iter().any(|artist| artist.id == *id) =>
        {
            say("why-artist", name.clone())
        }
        (Wish::Tracks { .. }, Stance::Want) => say("why-artist", part.label.clone()),
        (Wish::Title { tracks, .. }, Stance::Want) if tracks.contains(&track.id) => {
            say("why-title", String::new())
        }
        (Wish::Work { tracks, .. }, Stance::Want) if tracks.contains(&track.id) => {
            say("why-album", part.label.clone())
        }
        (Wish::Album { id, .. }, Stance::Want) if track.album.as_ref()?.id == *id => {
            say("why-album", part.label.clone())
        }
        (Wish::Like { name, .. }, Stance::Want) if is_seed(part, track) => {
            match track.artists.iter().find(|artist| artist.name == *name) {
                Some(_) => say("why-artist", name.clone()),
                None => say("why-seed", String::new()),
            }
        }
        (Wish::Year { .. }, _) => say("why-year", track.year?.to_string()),
        (Wish::Tempo { .. }, _) => say("why-tempo", format!("{:.0}", track.descriptors?.bpm?.0)),
        (Wish::Vocals, Stance::Avoid) if part.hard => say("why-instrumental", String::new()),
        (Wish::PlayedLately { .. }, _) => Some(part.label.clone()),
        _ => None,
    }
}

/// Whether the track is one of X's own, in "like X".
fn is_seed(part: &Part, track: &Candidate) -> bool {
    matches!(&part.wish, Wish::Like { tracks, .. } if tracks.contains(&track.id))
}

fn name(concept: &ConceptId, locale: Locale) -> &str {
    Vocabulary::builtin().get(concept).map_or(concept.own_name(), |known| known.name(locale))
}

fn is_language(concept: &ConceptId) -> bool {
    Vocabulary::builtin().get(concept).is_some_and(|known| known.facet == Facet::Language)
}

fn phrase_for(part: &Part) -> &'static str {
    match part.wish {
        Wish::Concept { facet: Facet::Mood, .. } => "why-feel",
        Wish::Concept { facet: Facet::Genre, .. } => "why-style",
        Wish::Concept { facet: Facet::Instrument, .. } | Wish::Vocals => "why-instrument",
        _ => "why-scene",
    }
}
