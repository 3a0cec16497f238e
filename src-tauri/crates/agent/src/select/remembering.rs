//! How remembered habits bear on one plan. The request always wins.

use std::{borrow::Cow, sync::Arc};

use segue_domain::{
    Answer, Facet, Locale, Origin, Part, Plan, ProfileId, Remembered, Stance, Statement, Wish,
};
use segue_language::label;
use segue_recommend::overrules;

use super::{Reach, Result, Selector};
use crate::{
    PHRASES,
    habits::{Habit, When, acknowledge},
    turn::listed,
};

/// Of the habits that always hold and only move the order, an answer shows this many, the latest.
const LEANINGS_SHOWN: usize = 4;
/// A short list's notice looks for the cause among this many remembered dislikes, the latest.
const RULES_TRIED: usize = 32;
const NAMES_IN_PORTRAIT: usize = 4;
const HABITS_IN_PORTRAIT: usize = 8;

impl Selector {
    /// The listener that it chooses for.
    pub fn profile(&self) -> ProfileId {
        self.profile
    }

    /// Has the reply say that the statements will be remembered, if any will change what plays, or
    /// that they will not be, since memory is paused.
    pub fn acknowledge(&self, statements: &[Statement], is_kept: bool, answer: &mut Answer) {
        let heeded =
            statements.iter().filter(|statement| self.habits.heed(&self.reader, statement));
        let heeded = Vec::from_iter(heeded);
        if !heeded.is_empty() {
            acknowledge(answer, &heeded, is_kept);
        }
    }

    /// For people and situations that only their own words can name.
    pub fn hear_request(&mut self, text: &str) {
        self.request_terms = segue_memory::terms(text);
    }

    /// The habits that shape the answer to this plan, as its chips. Each that removes tracks is among them.
    pub(crate) fn remembered(&self, plan: &Plan) -> Vec<Remembered> {
        if !plan.intent.gives_a_list() {
            return Vec::new();
        }
        let steered = self.steered(plan);
        let is_open = !steered.parts.iter().any(|part| part.hard && part.stance == Stance::Want);
        let always = self.habits.all.iter().filter(|habit| habit.when.is_always());
        let standing = always.filter(|habit| self.stands(habit, &steered));
        let rules = standing.clone().filter(|habit| habit.remembered.part.hard);
        let leanings = standing.filter(|habit| {
            let part = &habit.remembered.part;
            !part.hard && (is_open || part.stance == Stance::Avoid)
        });
        let shown =
            self.situational(plan).into_iter().chain(rules).chain(leanings.take(LEANINGS_SHOWN));
        shown.map(|habit| worded(habit, plan.locale)).collect()
    }

    /// If remembered dislikes are why only `found` tracks fit a steered plan, says which.
    pub(super) async fn ruled_out_notice(
        &self,
        plan: &Plan,
        found: usize,
    ) -> Result<Option<String>> {
        let is_remembered = |part: &Part| part.origin == Origin::Remembered;
        let always = self.habits.all.iter().filter(|habit| habit.when.is_always());
        let standing = always.filter(|habit| self.stands(habit, plan));
        let situated = plan.parts.iter().filter(|part| is_remembered(part));
        let rules = situated.chain(standing.map(|habit| &habit.remembered.part));
        let rules = Vec::from_iter(rules.filter(|rule| rule.hard));
        if rules.is_empty() {
            return Ok(None);
        }
        let asked = Vec::from_iter(plan.parts.iter().filter(|part| !is_remembered(part)).cloned());
        let with = |rules: &[&Part]| Plan {
            parts: asked.iter().chain(rules.iter().copied()).cloned().collect(),
            ..Plan::default()
        };
        let each = rules.iter().take(RULES_TRIED).map(|rule| with(&[rule]));
        let plans = Vec::from_iter([with(&[]), with(&rules)].into_iter().chain(each));
        let unbound = self.stating(Vec::new());
        let mut counts = Vec::new();
        for plan in &plans {
            counts.push(unbound.admitted(plan, Reach::Offered).await?.len());
        }
        let [all, left, each @ ..] = &counts[..] else { return Ok(None) };
        let to_blame = rules.iter().zip(each).filter(|(_, count)| *count < all);
        let labels = Vec::from_iter(to_blame.map(|(rule, _)| label(rule, plan.locale)));
        let fills = [
            ("what", listed(labels.iter().map(String::as_str), plan.locale).into()),
            ("n", found.into()),
            ("more", all.saturating_sub(*left).into()),
        ];
        Ok((!labels.is_empty()).then(|| PHRASES.say(plan.locale, "ruled-out", &fills)))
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
        Cow::Owned(self.stating(kept))
    }

    fn stating(&self, stated: Vec<Part>) -> Self {
        let taste = Arc::new((*self.taste).clone().stating(stated, &self.hearing));
        Self { taste, ..self.clone() }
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
            let ids = Some(&habit.when.concepts)
                .filter(|ids| !ids.is_empty() && habit.when.terms.is_empty())?;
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
        let wanted = plan.parts.iter().filter(|part| part.stance == Stance::Want);
        let wanted = Vec::from_iter(wanted.filter_map(|part| match &part.wish {
            Wish::Concept { id, .. } => Some(id),
            _ => None,
        }));
        let is_now = |habit: &&Habit| {
            let When { concepts, terms } = &habit.when;
            let is_wanted = |wide| wanted.iter().any(|id| self.hearing.concepts.is_a(id, wide));
            // An edited plan comes with no words, but with the chips that they brought.
            let is_named = terms.iter().all(|term| self.request_terms.contains(term))
                || plan.remembered.iter().any(|chip| chip.memory == habit.remembered.memory);
            !habit.when.is_always()
                && is_named
                && (concepts.is_empty() || concepts.iter().any(is_wanted))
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

    /// For a habit that removes tracks, this agrees with the constraints that ranking makes of it.
    fn stands(&self, habit: &Habit, plan: &Plan) -> bool {
        let rule = &habit.remembered.part;
        let displaces = |part: &Part| match (&part.wish, &rule.wish) {
            _ if part.asks_for_a_piece() => true,
            _ if rule.hard => overrules(part, rule, &self.hearing),
            (said, remembered) if said == remembered => true,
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
