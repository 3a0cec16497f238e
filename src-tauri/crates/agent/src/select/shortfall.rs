//! Says why a list is short.

use segue_domain::{Facet, Part, Plan, Stance, Wish};

use super::{Result, Selector};
use crate::{PHRASES, turn::listed};

impl Selector {
    pub(super) async fn shortfall(&self, plan: &Plan, found: usize) -> Result<Vec<String>> {
        let locale = plan.locale;
        if self.census().tracks == 0 {
            return Ok(vec![PHRASES.say(locale, "empty-library", &[])]);
        }
        let asked: Vec<&Part> = plan
            .parts
            .iter()
            .filter(|part| !matches!(part.wish, Wish::Count { .. } | Wish::Duration { .. }))
            .collect();
        let fills = [
            ("n", found.into()),
            ("what", listed(asked.iter().map(|part| part.label.as_str()), locale).into()),
        ];
        let mut notices = vec![PHRASES.say(
            locale,
            if asked.is_empty() { "short-library" } else { "short" },
            &fills,
        )];

        let hard: Vec<&Part> = asked.iter().copied().filter(|part| part.hard).collect();
        let without = |left_out: &&Part| Plan {
            parts: plan.parts.iter().filter(|part| part != left_out).cloned().collect(),
            ..Plan::default()
        };
        if hard.len() > 1 {
            let counts = self.count(&hard.iter().map(without).collect::<Vec<_>>()).await?;
            let tightest = hard
                .iter()
                .zip(counts)
                .max_by_key(|&(_, count)| count)
                .filter(|&(_, count)| count > found);
            notices.extend(tightest.map(|(part, count)| {
                PHRASES.say(
                    locale,
                    "without",
                    &[("what", part.label.as_str().into()), ("n", count.into())],
                )
            }));
        }
        let hints = asked
            .iter()
            .filter(|part| part.stance == Stance::Want && found == 0)
            .filter_map(|part| match part.wish {
                Wish::Concept { facet: Facet::Language, .. } => Some("hint-language"),
                Wish::Year { .. } => Some("hint-year"),
                Wish::Favourites => Some("hint-favourites"),
                Wish::Lyrics { .. } => Some("hint-lyrics"),
                _ => None,
            });
        notices.extend(hints.map(|hint| PHRASES.say(locale, hint, &[])));
        Ok(notices)
    }
}
