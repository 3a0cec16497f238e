//! Each track's own value for the facts that a plan filters or orders by.

use std::collections::HashMap;

use segue_domain::{Bounds, Locale, Order, Part, Plan, Stance, TrackId, Wish};
use segue_language::chips;
use segue_library::InventoryTrack;

use super::{
    Result, Selector,
    facts::{Plays, is_filter, times},
};
use crate::PHRASES;

impl Selector {
    /// For each track, a few words on each fact, the order's first.
    pub(super) async fn fact_reasons(
        &self,
        plan: &Plan,
        tracks: &[TrackId],
    ) -> Result<HashMap<TrackId, Vec<String>>> {
        let mut parts: Vec<&Part> = plan.parts.iter().filter(|part| is_filter(part)).collect();
        if parts.is_empty() {
            return Ok(HashMap::new());
        }
        parts.sort_by_key(|part| part.wish.is_library_fact());
        let inventory = self.inventory().await?;
        let plays = self.plays(plan, &inventory).await?;
        let reasons = |track: &InventoryTrack| {
            let mut reasons = Vec::new();
            for reason in
                parts.iter().filter_map(|part| self.fact_reason(part, track, &plays, plan.locale))
            {
                if !reasons.contains(&reason) {
                    reasons.push(reason);
                }
            }
            (track.id, reasons)
        };
        Ok(tracks.iter().filter_map(|id| inventory.get(*id)).map(reasons).collect())
    }

    fn fact_reason(
        &self,
        part: &Part,
        track: &InventoryTrack,
        plays: &Plays,
        locale: Locale,
    ) -> Option<String> {
        let say = |id, what: String| PHRASES.say(locale, id, &[("what", what.into())]);
        let count = times(plays, track) as f32;
        Some(match part.wish {
            Wish::Format { .. } => track.format.to_string(),
            Wish::Key { .. } | Wish::Mode { .. } => chips::key(track.key?, locale),
            Wish::Plays { .. } | Wish::Order { by: Order::MostPlayed | Order::LeastPlayed } => {
                chips::plays(Bounds::between(count, count), locale)
            }
            Wish::Added { .. } | Wish::Order { by: Order::RecentlyAdded | Order::FirstAdded } => {
                chips::added(self.calendar.period_of(track.added_at), Stance::Want, locale)
            }
            Wish::Played { .. } | Wish::Order { by: Order::RecentlyPlayed } => {
                match plays.get(&track.recording).filter(|played| played.last.0 > 0) {
                    Some(played) => say(
                        "why-last-played",
                        chips::period(self.calendar.period_of(played.last), locale),
                    ),
                    None if count == 0.0 => chips::plays(Bounds::at_most(0.0), locale),
                    None => return None,
                }
            }
            Wish::Order { by: Order::Longest | Order::Shortest } => {
                say("why-length", clock(track.duration_s?))
            }
            Wish::Order { by: Order::Fastest | Order::Slowest } => {
                say("why-tempo", format!("{:.0}", track.bpm?))
            }
            Wish::Order { by: Order::Newest | Order::Oldest } => {
                say("why-year", track.year?.to_string())
            }
            _ => Some(part.label.clone()).filter(|_| part.hard && part.stance == Stance::Want)?,
        })
    }
}

/// A track's length, as `3:07`.
pub(crate) fn clock(seconds: f64) -> String {
    format!("{}:{:02}", seconds as u32 / 60, seconds as u32 % 60)
}
