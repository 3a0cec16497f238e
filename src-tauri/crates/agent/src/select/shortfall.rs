//! Says why a list is short, and finds the nearest requests that give more.

use segue_domain::{Facet, Intent, Order, Origin, Part, Plan, Stance, Suggestion, Wish};
use segue_language::label;

use super::{FEWEST_TRACKS, Reach, Result, Selector, facts::is_strict, names::is_name};
use crate::{PHRASES, turn::listed};

const MOST_SUGGESTIONS: usize = 3;
/// The most relaxed plans that are tried for one answer.
const MOST_TRIED: usize = 6;

/// Why a list is short, and what to ask for instead.
#[derive(Default)]
pub(super) struct Shortfall {
    pub notices: Vec<String>,
    pub suggestions: Vec<Suggestion>,
}

/// A plan without some of its strict parts.
struct Loosening<'a> {
    dropped: Vec<&'a Part>,
    plan: Plan,
    /// How many tracks it admits.
    count: usize,
}

impl Selector {
    pub(super) async fn shortfall(&self, plan: &Plan, found: usize) -> Result<Shortfall> {
        let locale = plan.locale;
        if self.census().tracks == 0 {
            let notices = vec![PHRASES.say(locale, "empty-library", &[])];
            return Ok(Shortfall { notices, ..Shortfall::default() });
        }
        let asked: Vec<&Part> = plan.parts.iter().filter(|part| !part.wish.is_size()).collect();
        let fills = [("n", found.into()), ("what", labels(&asked, plan).into())];
        let short = if asked.is_empty() { "short-library" } else { "short" };
        let ruled_out = self.ruled_out_notice(plan, found).await?;
        let is_explained = ruled_out.is_some();
        let mut notices = vec![ruled_out.unwrap_or_else(|| PHRASES.say(locale, short, &fills))];

        let groups = strict_groups(&asked);
        if found > 0 && groups.len() < 2 {
            return Ok(Shortfall { notices, ..Shortfall::default() });
        }
        let mut singly = Vec::new();
        for group in &groups {
            singly.push(self.loosening(plan, group.clone()).await?);
        }
        singly.retain(|loosening| loosening.count > found);
        singly.sort_by_key(|loosening| std::cmp::Reverse(loosening.count));
        if let Some(widest) = singly.first().filter(|_| groups.len() > 1 && !is_explained) {
            let fills =
                [("what", labels(&widest.dropped, plan).into()), ("n", widest.count.into())];
            notices.push(PHRASES.say(locale, "without", &fills));
        }
        let hints =
            asked.iter().filter(|_| found == 0 && !is_explained).filter_map(|part| hint(part));
        notices.extend(hints.map(|hint| PHRASES.say(locale, hint, &[])));
        notices.dedup();
        if found >= FEWEST_TRACKS {
            return Ok(Shortfall { notices, ..Shortfall::default() });
        }
        let loosenings = match singly.is_empty() && found == 0 {
            true => self.wider_loosenings(plan, &groups).await?,
            false => singly,
        };
        Ok(Shortfall { notices, suggestions: self.suggestions(loosenings, found).await? })
    }

    /// For when no one part is to blame: each part alone, or failing that none of them.
    async fn wider_loosenings<'a>(
        &self,
        plan: &Plan,
        groups: &[Vec<&'a Part>],
    ) -> Result<Vec<Loosening<'a>>> {
        let mut loosenings = Vec::new();
        for kept in groups {
            let others = groups.iter().filter(|group| *group != kept).flatten().copied().collect();
            loosenings.push(self.loosening(plan, others).await?);
        }
        loosenings.retain(|loosening| loosening.count > 0);
        if loosenings.is_empty() && !groups.is_empty() {
            loosenings.push(self.loosening(plan, groups.concat()).await?);
        }
        Ok(loosenings)
    }

    async fn loosening<'a>(&self, plan: &Plan, dropped: Vec<&'a Part>) -> Result<Loosening<'a>> {
        let mut plan = Plan { missing: Vec::new(), question: None, ..plan.clone() };
        plan.parts.retain(|part| !dropped.contains(&part));
        let count = self.admitted(&plan, Reach::Offered).await?.len();
        Ok(Loosening { dropped, plan, count })
    }

    /// Each is served first, and offered only if it gives more than was `found`.
    async fn suggestions(
        &self,
        loosenings: Vec<Loosening<'_>>,
        found: usize,
    ) -> Result<Vec<Suggestion>> {
        let mut suggestions = Vec::new();
        for Loosening { dropped, plan, .. } in loosenings.into_iter().take(MOST_TRIED) {
            let nearest = self.nearest(&dropped, &plan);
            for (text, plan) in nearest.into_iter().chain([(without(&dropped, &plan), plan)]) {
                if self.track_ids(&plan, 0, Some(found + 1)).await?.len() > found {
                    let plan = Some(Box::new(plan));
                    suggestions.push(Suggestion { label: text.clone(), request: text, plan });
                    break;
                }
            }
            if suggestions.len() == MOST_SUGGESTIONS {
                break;
            }
        }
        Ok(suggestions)
    }

    /// The plan with a milder wish in place of the one that was dropped, where there is one.
    fn nearest(&self, dropped: &[&Part], plan: &Plan) -> Option<(String, Plan)> {
        let [part] = dropped else { return None };
        let is_heard = self.census().analysed > 0;
        let (wish, hard) = match &part.wish {
            _ if part.stance == Stance::Avoid => return None,
            Wish::Added { .. } => (Wish::Order { by: Order::RecentlyAdded }, true),
            Wish::Played { .. } => (Wish::Order { by: Order::RecentlyPlayed }, true),
            Wish::Concept { facet: Facet::Language | Facet::Region, .. } => return None,
            Wish::Concept { .. } if is_heard => (part.wish.clone(), false),
            _ => return None,
        };
        let mut milder = Part { wish, hard, origin: Origin::Said, ..(*part).clone() };
        milder.label = label(&milder, plan.locale);
        let id = if hard { "suggest-instead" } else { "suggest-nearest" };
        let text = PHRASES.say(plan.locale, id, &[("what", milder.label.as_str().into())]);
        let intent = if hard { plan.intent } else { Intent::HybridSearch };
        let parts = plan.parts.iter().cloned().chain([milder]).collect();
        Some((text, Plan { intent, parts, ..plan.clone() }))
    }
}

/// What can be dropped at one stroke: each strict part, but the wanted names together, since they
/// are alternatives.
fn strict_groups<'a>(asked: &[&'a Part]) -> Vec<Vec<&'a Part>> {
    // What is remembered would only be added again, and has a chip of its own to lift it.
    let strict =
        asked.iter().copied().filter(|part| is_strict(part) && part.origin != Origin::Remembered);
    let (names, others): (Vec<_>, Vec<_>) = strict.partition(|part| is_name(part));
    let others = others.into_iter().map(|part| vec![part]);
    others.chain([names]).filter(|group| !group.is_empty()).collect()
}

/// The words on the button that drops some parts, and leaves `plan`.
fn without(dropped: &[&Part], plan: &Plan) -> String {
    match plan.parts.iter().all(|part| part.wish.is_size()) {
        true => PHRASES.say(plan.locale, "suggest-anything", &[]),
        false => {
            PHRASES.say(plan.locale, "suggest-without", &[("what", labels(dropped, plan).into())])
        }
    }
}

fn labels(parts: &[&Part], plan: &Plan) -> String {
    listed(parts.iter().map(|part| part.label.as_str()), plan.locale)
}

/// What the listener may not know of a wish that found nothing.
fn hint(part: &Part) -> Option<&'static str> {
    Some(match part.wish {
        _ if part.stance == Stance::Avoid => return None,
        Wish::Concept { facet: Facet::Language, .. } => "hint-language",
        Wish::Year { .. } | Wish::Order { by: Order::Newest | Order::Oldest } => "hint-year",
        Wish::Favourites => "hint-favourites",
        Wish::Lyrics { .. } => "hint-lyrics",
        Wish::Played { .. }
        | Wish::Plays { .. }
        | Wish::Order { by: Order::MostPlayed | Order::RecentlyPlayed } => "hint-plays",
        _ => return None,
    })
}
