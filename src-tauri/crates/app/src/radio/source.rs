//! What the DJ plays from: a seed that the listener gave, or whatever filled the queue.

use std::collections::HashSet;

use segue_agent::Station;
use segue_domain::{Intent, Locale, RadioSeed, TrackId};
use segue_library::{Scope, TrackQuery};
use serde::{Deserialize, Serialize};

use crate::{EntryId, Error, Result, Segue};

/// How many of the queue's last tracks say what should follow.
const LAST_SOUNDS: usize = 3;
/// How many turns back the request behind a queue is looked for.
const TURNS_SEARCHED: u32 = 200;

/// What the listener started a radio from. It is stored between runs: rename nothing.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Seed {
    Music { seed: RadioSeed, locale: Locale },
    Words { text: String },
}

impl Segue {
    pub(super) async fn station_from(&self, seed: &Seed) -> Result<Station> {
        match seed {
            Seed::Music { seed, locale } => {
                let (name, tracks) = self.seed_tracks(*seed).await?;
                Ok(Station::around(&name, &tracks, *locale, rand::random()))
            }
            Seed::Words { text } => {
                let plan = self.plan_alone(text).await?;
                Station::for_request(text, plan, rand::random()).ok_or_else(|| {
                    Error::invalid(format!("\"{text}\" names no kind of music to keep playing"))
                })
            }
        }
    }

    /// A station for what the listener queued, which is all but the DJ's own `picks`: the request
    /// behind it, or its last sounds. A journey has an end, and is left to reach it.
    pub(super) async fn station_behind_queue(&self, picks: &[EntryId]) -> Result<Option<Station>> {
        let picks: HashSet<_> = picks.iter().collect();
        let chosen: Vec<_> = self.player().with_queue(|queue| {
            let entries = queue.entries().iter().filter(|entry| !picks.contains(&entry.id));
            entries.map(|entry| entry.item).collect()
        });
        let Some(end) = chosen.last().filter(|end| end.cut.is_none()).and_then(|end| end.track())
        else {
            return Ok(None);
        };
        let tracks: Vec<_> = chosen.iter().filter_map(|queued| queued.track()).collect();
        if let Some(station) = self.request_behind(end, &tracks).await? {
            return Ok(Some(station));
        }
        let sounds = &tracks[tracks.len().saturating_sub(LAST_SOUNDS)..];
        if self.selector().await?.pieces(sounds).await?.is_empty() {
            return Ok(None);
        }
        let name = self.track(end).await?.title;
        Ok(Some(Station::after(&name, sounds, Locale::default(), rand::random())))
    }

    async fn seed_tracks(&self, seed: RadioSeed) -> Result<(String, Vec<TrackId>)> {
        let within =
            async |scope| self.track_ids(&TrackQuery { scope, ..Default::default() }).await;
        Ok(match seed {
            RadioSeed::Track(id) => (self.track(id).await?.title, vec![id]),
            RadioSeed::Artist(id) => {
                (self.artist(id).await?.name, within(Scope::Artist(id)).await?)
            }
            RadioSeed::Album(id) => (self.album(id).await?.title, within(Scope::Album(id)).await?),
        })
    }

    /// The station of the request whose answer is in `queue`, whatever has been asked since.
    async fn request_behind(&self, end: TrackId, queue: &[TrackId]) -> Result<Option<Station>> {
        let mut turns = self.library().turns_listing(self.profile(), end, TURNS_SEARCHED).await?;
        turns.retain(|turn| !matches!(turn.answer.intent, Intent::Journey | Intent::Information));
        let lists: Vec<Vec<_>> = turns
            .iter()
            .map(|turn| turn.answer.tracks.iter().map(|ranked| ranked.track.id).collect())
            .collect();
        let turn = list_behind(queue, &lists).map(|place| turns.swap_remove(place));
        Ok(turn
            .and_then(|turn| Station::for_request(&turn.request, turn.answer.plan, rand::random())))
    }
}

/// The place of the list that filled the end of `queue`, among `lists` from oldest to newest.
///
/// It holds the queue's last tracks, and at least half of it was queued. Of several, it is the one
/// that differs least from the queue, and then the newest.
fn list_behind(queue: &[TrackId], lists: &[Vec<TrackId>]) -> Option<usize> {
    let queued: HashSet<_> = queue.iter().collect();
    let fitting = lists.iter().enumerate().filter_map(|(place, list)| {
        let mut last = queue.iter().rev().take(LAST_SOUNDS);
        let shared = list.iter().filter(|track| queued.contains(track)).count();
        let left_out = list.len() - shared;
        let fits = shared >= left_out && last.all(|track| list.contains(track));
        fits.then(|| (shared - left_out, place))
    });
    fitting.max().map(|(_, place)| place)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_list_behind_a_queue_is_the_one_that_was_played_and_not_the_latest() {
        let ids = |text: &str| Vec::from_iter(text.bytes().map(|letter| TrackId(letter.into())));
        for (queue, lists, expected) in [
            ("abcd", vec!["abcd", "xyz"], Some(0)),
            // A later, looser request happens to hold the same tracks.
            ("abcd", vec!["abcd", "abcdef"], Some(0)),
            ("abcd", vec!["abcd", "dcba"], Some(1)),
            // Shuffled, with one removed; and added to a queue.
            ("dab", vec!["abcd"], Some(0)),
            ("xyzabcd", vec!["xyz", "abcd"], Some(1)),
            // The listener queued something else after it, or only happens to play a little of it.
            ("abcdx", vec!["abcd"], None),
            ("ab", vec!["abcdefgh"], None),
        ] {
            let lists: Vec<_> = lists.into_iter().map(ids).collect();
            assert_eq!(list_behind(&ids(queue), &lists), expected, "{queue}");
        }
    }
}
