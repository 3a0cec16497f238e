//! How remembered habits bear on one plan. The request always wins.

use std::{borrow::Cow, sync::Arc};

use segue_domain::{Facet, Intent, Locale, Part, Plan, Remembered, Stance, Wish};
use segue_language::label;
use segue_recommend::overrules;

use super::Selector;
use crate::{
    PHRASES,
    habits::{Habit, When},
    turn::listed,
};

/// Of the habits that always hold, an answer shows the latest few.
const STANDING_SHOWN: usize = 4;
const NAMES_IN_PORTRAIT: usize = 4;
const HABITS_IN_PORTRAIT: usize = 8;

impl Selector {
    /// For situations that only their own words can name.
    pub fn hear_request(&mut self, text: &str) {
        self.request_terms = segue_memory::terms(text);
    }

    /// The habits that shape the answer to this plan, as its chips.
    pub(crate) fn remembered(&self, plan: &Plan) -> Vec<Remembered> {
        if matches!(
            plan.intent,
            Intent::GeneralChat
                | Intent::Information
                | Intent::WebSearch
                | Intent::AcquireMusic
                | Intent::Control
        ) {
            return Vec::new();
        }
        let steered = self.steered(plan);
        let is_open = !steered.parts.iter().any(|part| part.hard && part.stance == Stance::Want);
        let standing = self
            .habits
            .all
            .iter()
            .filter(|habit| habit.when == When::Always && self.stands(habit, &steered));
        let standing = standing
            .filter(|habit| is_open || habit.remembered.part.stance == Stance::Avoid)
            .take(STANDING_SHOWN);
        self.situational(plan)
            .into_iter()
            .chain(standing)
            .map(|habit| worded(habit, plan.locale))
            .collect()
    }

    /// The plan with what the listener wants in its situation.
    pub(super) fn steered<'a>(&self, plan: &'a Plan) -> Cow<'a, Plan> {
        let mut steered = Cow::Borrowed(plan);
        for habit in self.situational(plan) {
            steered.to_mut().parts.push(worded(habit, plan.locale).part);
        }
        steered
    }

    /// Without the habits that this plan sets aside.
    pub(super) fn heeding(&self, plan: &Plan) -> Cow<'_, Self> {
        if plan.set_aside.is_empty() {
            return Cow::Borrowed(self);
        }
        let kept = self
            .habits
            .standing()
            .filter(|part| !plan.set_aside.contains(&part.wish))
            .cloned()
            .collect();
        Cow::Owned(Self {
            taste: Arc::new((*self.taste).clone().stating(kept, &self.hearing)),
            ..self.clone()
        })
    }

    /// A few sentences on the listener, from what they did and what they said. It is never stored.
    pub fn portrait(&self, locale: Locale) -> Vec<String> {
        let sentence = |phrase, names: Vec<&str>| {
            (!names.is_empty())
                .then(|| PHRASES.say(locale, phrase, &[("what", listed(names, locale).into())]))
        };
        let shown = |stance| {
            let (artists, concepts) = self.taste.shown(stance);
            let known = concepts.into_iter().filter_map(|id| self.hearing.concepts.get(id));
            let styles = known
                .filter(|concept| matches!(concept.facet, Facet::Genre | Facet::Mood))
                .map(|concept| concept.name(locale));
            (
                Vec::from_iter(artists.into_iter().take(NAMES_IN_PORTRAIT)),
                Vec::from_iter(styles.take(NAMES_IN_PORTRAIT)),
            )
        };
        let ((artists, styles), (shunned_artists, shunned_styles)) =
            (shown(Stance::Want), shown(Stance::Avoid));
        let said = |stance| {
            let parts = self
                .habits
                .standing()
                .filter(|part| part.stance == stance)
                .take(HABITS_IN_PORTRAIT);
            Vec::from_iter(
                parts.map(|part| label(&Part { stance: Stance::Want, ..part.clone() }, locale)),
            )
        };
        let (wanted, avoided) = (said(Stance::Want), said(Stance::Avoid));
        let general = [
            sentence("portrait-styles", styles),
            sentence("portrait-artists", artists),
            sentence("portrait-shuns", [shunned_styles, shunned_artists].concat()),
            sentence("portrait-likes", wanted.iter().map(String::as_str).collect()),
            sentence("portrait-avoids", avoided.iter().map(String::as_str).collect()),
        ];
        let situated = self.habits.all.iter().take(HABITS_IN_PORTRAIT).filter_map(|habit| {
            let what = worded(habit, locale).part.label;
            let When::During(ids) = &habit.when else { return None };
            let when = listed(
                ids.iter().filter_map(|id| Some(self.hearing.concepts.get(id)?.name(locale))),
                locale,
            );
            Some(PHRASES.say(
                locale,
                "portrait-when",
                &[("when", when.into()), ("what", what.into())],
            ))
        });
        general.into_iter().flatten().chain(situated).collect()
    }

    fn situational(&self, plan: &Plan) -> Vec<&Habit> {
        let is_now = |habit: &&Habit| {
            match &habit.when {
            When::Always => false,
            When::Words(terms) => !terms.is_empty() && terms.iter().all(|term| self.request_terms.contains(term)),
            When::During(ids) => plan.parts.iter().any(|part| {
                matches!(&part.wish, Wish::Concept { id, .. } if part.stance == Stance::Want && ids.iter().any(|wide| self.hearing.concepts.is_a(id, wide)))
            }),
        }
        };
        let mut habits = Vec::<&Habit>::new();
        for habit in self.habits.all.iter().filter(is_now).filter(|habit| self.stands(habit, plan))
        {
            if habits.iter().all(|later| later.remembered.part.wish != habit.remembered.part.wish) {
                habits.push(habit);
            }
        }
        habits
    }

    fn stands(&self, habit: &Habit, plan: &Plan) -> bool {
        let rule = &habit.remembered.part;
        let displaces = |part: &Part| match (&part.wish, &rule.wish) {
            (said, remembered)
                if said == remembered || said.names_a_piece() && part.stance == Stance::Want =>
            {
                true
            }
            _ if rule.stance == Stance::Avoid => overrules(part, rule, &self.hearing),
            (Wish::Concept { id, facet }, Wish::Concept { id: liked, facet: its_facet }) => {
                match part.stance {
                    Stance::Want => facet == its_facet,
                    Stance::Avoid => self.hearing.concepts.is_a(liked, id),
                }
            }
            (said, _) => {
                part.stance == Stance::Want
                    && matches!(said, Wish::Artist { .. } | Wish::Like { .. })
            }
        };
        !plan.set_aside.contains(&rule.wish) && !plan.parts.iter().any(displaces)
    }
}

fn worded(habit: &Habit, locale: Locale) -> Remembered {
    let mut remembered = habit.remembered.clone();
    remembered.part.label = label(&remembered.part, locale);
    remembered
}
