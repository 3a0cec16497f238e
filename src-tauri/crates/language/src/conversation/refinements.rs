//! The buttons that refine an answer. Each is an act, and carries the plan that it gives.

use segue_domain::{
    Act, Answer, ConceptId, Facet, Intent, Item, Part, Purpose, Relation, Suggestion, Wish,
};

use super::{Conversation, apply};
use crate::{Reading, Vocabulary, request::PHRASES};

/// Follow-ups that would change this answer.
pub fn refinements(answer: &Answer) -> Vec<Suggestion> {
    let plan = &answer.plan;
    let is_search = matches!(
        plan.intent,
        Intent::GraphSearch
            | Intent::HybridSearch
            | Intent::VectorSearch
            | Intent::RecommendByFavorites
    );
    let wanted = || plan.parts.iter().filter(|part| part.is_wanted()).map(|part| &part.wish);
    let has_fixed_order = wanted().any(|it| it.names_a_piece() || matches!(it, Wish::Order { .. }));
    if !is_search || has_fixed_order {
        return Vec::new();
    }
    let sounds = wanted().filter_map(|wish| match wish {
        Wish::Concept { id, .. } => Some(&Vocabulary::builtin().get(id)?.sound),
        Wish::Sound { profile } => Some(profile),
        _ => None,
    });
    let valence: f32 = sounds.filter_map(|sound| sound.valence).sum();
    let lacks = |is: fn(&Wish) -> bool| !plan.parts.iter().any(|part| is(&part.wish));
    let instrumental = Act::Ask {
        relation: Relation::Refine,
        parts: vec![Part::said(Wish::Vocals, true).avoided()],
        missing: Vec::new(),
    };
    let like_the_first = Act::Point { item: Item::Place(1), purpose: Purpose::Resemble };
    let offers = [
        lacks(|wish| matches!(wish, Wish::Tempo { .. })).then(|| ("refine-faster", more("fast"))),
        Some(("refine-calmer", more("calm"))),
        Some(match valence < 0.0 {
            true => ("refine-sadder", more("sad")),
            false => ("refine-happier", more("happy")),
        }),
        lacks(|wish| matches!(wish, Wish::Vocals)).then_some(("refine-instrumental", instrumental)),
        lacks(|wish| matches!(wish, Wish::Like { .. })).then_some(("refine-first", like_the_first)),
        Some(("refine-another", Act::Another)),
    ];
    let conversation = Conversation::new([answer.clone()], None, false);
    let suggestion = |(phrase, act)| {
        let label = PHRASES.say(plan.locale, phrase, &[]);
        let refined = apply(&Reading::of(vec![act], plan.locale), &conversation).plan;
        Suggestion { request: label.clone(), label, plan: Some(Box::new(refined)) }
    };
    offers.into_iter().flatten().map(suggestion).collect()
}

fn more(mood: &str) -> Act {
    Act::Shift(Part::said(Wish::Concept { id: ConceptId(mood.into()), facet: Facet::Mood }, false))
}
