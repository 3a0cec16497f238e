//! Fills a short list for an era with tracks that have no year, by artists of that time.

use segue_domain::{Part, Plan, RankedTrack, Wish};

use super::{Result, Selector};
use crate::PHRASES;

/// An artist's years say nothing about a shorter span.
const FEWEST_YEARS: f32 = 4.0;

impl Selector {
    /// At most `count` tracks. None unless the plan insists on an era.
    pub(super) async fn undated(
        &self,
        plan: &Plan,
        seed: u64,
        count: usize,
    ) -> Result<Vec<RankedTrack>> {
        let era = plan.parts.iter().enumerate().find_map(|(at, part)| match part.wish {
            Wish::Year { bounds } if part.hard && part.is_wanted() => Some((at, bounds)),
            _ => None,
        });
        let Some((at, bounds)) = era else { return Ok(Vec::new()) };
        let is_narrow =
            bounds.min.zip(bounds.max).is_some_and(|(min, max)| max - min < FEWEST_YEARS);
        let tracks = if is_narrow { Vec::new() } else { self.reader.undated_from(bounds) };
        if tracks.is_empty() || count == 0 {
            return Ok(Vec::new());
        }
        let mut plan = plan.clone();
        let label = PHRASES.say(plan.locale, "artist-of-era", &[]);
        plan.parts[at] = Part { label, ..Part::said(Wish::Tracks { tracks }, true) };
        let (served, chosen) = self.choose(&plan, seed, Some(count)).await?;
        self.explain(&served, chosen.picks, &chosen.known).await
    }
}
