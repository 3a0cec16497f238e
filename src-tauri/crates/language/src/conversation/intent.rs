//! What kind of search a plan is, and its sound in words.

use segue_domain::{Facet, Intent, Origin, Part, Plan, Wish};

use super::Request;
use crate::{Vocabulary, grammar::GRAMMAR};

pub(super) fn of_search(plan: &Plan, request: &Request) -> Intent {
    let mut has_facts = !plan.missing.is_empty();
    let mut has_feelings = false;
    let mut is_hybrid = request.resembles_missing;
    for part in &plan.parts {
        match &part.wish {
            Wish::Favourites if part.is_wanted() => return Intent::RecommendByFavorites,
            Wish::Count { .. } | Wish::Duration { .. } => {}
            Wish::Tracks { .. } if !part.is_wanted() => {}
            Wish::Like { .. } => is_hybrid = true,
            // A guess at a feeling does not change what kind of request it is.
            _ if part.origin == Origin::Inferred => has_feelings |= !has_facts,
            Wish::Concept { id, facet: Facet::Scenario } if !GRAMMAR.scenes.contains(id) => {
                is_hybrid = true
            }
            Wish::Concept { facet: Facet::Mood | Facet::Scenario | Facet::Instrument, .. }
            | Wish::Tempo { .. }
            | Wish::Energy { .. }
            | Wish::Sound { .. } => has_feelings = true,
            _ => has_facts = true,
        }
    }
    let wants_something = plan.parts.iter().any(|part| part.is_wanted() && !part.wish.is_size());
    match (has_facts, has_feelings) {
        _ if request.is_left_to_taste && !wants_something => Intent::RecommendByFavorites,
        _ if is_hybrid => Intent::HybridSearch,
        (true, true) => Intent::HybridSearch,
        (true, false) => Intent::GraphSearch,
        (false, true) => Intent::VectorSearch,
        // "Play something" leaves the choice to the listener's taste.
        (false, false) => Intent::RecommendByFavorites,
    }
}

/// The wanted sound, in English.
pub(super) fn description(parts: &[Part]) -> Option<String> {
    let mut names = Vec::new();
    for part in parts.iter().filter(|part| part.is_wanted()) {
        match &part.wish {
            Wish::Concept { id, .. } => {
                names.extend(Vocabulary::builtin().get(id).map(|concept| concept.en.as_str()));
            }
            Wish::Sound { profile } => {
                let strong = profile.mix.iter().filter(|(_, weight)| **weight > 0.3);
                names.extend(strong.map(|(name, _)| name.as_str()));
            }
            _ => {}
        }
    }
    Some(names.join(", ")).filter(|names| !names.is_empty())
}
