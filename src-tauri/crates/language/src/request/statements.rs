//! A clause that tells a lasting taste, as statements.

use segue_domain::{ConceptId, Facet, Part, Situation, Stance, Statement, Wish};

use super::{
    Reader,
    findings::{Finding, Findings},
    labels::label,
};
use crate::{
    grammar::Role,
    tagger::{Clause, ClauseKind, Leaning, Span, SpanKind},
};

impl Reader<'_> {
    pub(super) fn statements(&self, clause: &Clause, findings: &Findings) -> Vec<Statement> {
        let is_joined =
            ["and", "but"].contains(&self.message.tokens[clause.words.start].text.as_str());
        let first = clause.words.start + usize::from(is_joined && clause.words.len() > 1);
        let words = self.message.written(&(first..clause.words.end));
        let person = self.spans_of(clause, SpanKind::Who).next().map(|who| self.trimmed(who));
        // Someone else's taste with no one named must not become the listener's.
        if clause.kind == ClauseKind::Other && person.is_none() {
            return Vec::new();
        }
        let mut subjects = Vec::from_iter(findings.found.iter().filter(|found| is_subject(found)));
        let mut situation = self.situation(clause, findings);
        // In "I can't write with techno on", the activity is when the taste holds, however it was marked.
        if situation.is_none() && subjects.iter().any(|found| activity(found).is_none()) {
            let at = subjects.iter().position(|found| activity(found).is_some());
            situation = at.map(|at| subjects.remove(at)).map(|found| Situation {
                words: self.name_of(found),
                concepts: Vec::from_iter(activity(found).cloned()),
            });
        }
        let mut statements = Vec::new();
        for found in subjects {
            // "Instrumentals" are wanted by ruling vocals out.
            let stance = stance(found.leaning).map(|stance| match found.part.stance {
                Stance::Want => stance,
                Stance::Avoid if stance == Stance::Want => Stance::Avoid,
                Stance::Avoid => Stance::Want,
            });
            let statement =
                Statement::new(&self.name_of(found), Some(found.part.wish.clone()), stance, words);
            statements.push(Statement { guessed: found.part.guessed, ..statement });
        }
        for (missing, leaning) in &findings.missing {
            statements.push(Statement::new(&missing.name, None, stance(*leaning), words));
        }
        let unknown = findings.described.iter().filter(|described| {
            !described.is_understood && described.span.kind == SpanKind::Description
        });
        let things = self.spans_of(clause, SpanKind::Thing);
        for span in unknown.map(|described| &described.span).chain(things) {
            let name = self.message.written(&span.words);
            statements.push(Statement::new(name, None, stance(span.leaning), words));
        }
        for statement in &mut statements {
            statement.situation = situation.clone();
            statement.person = person.clone().filter(|_| clause.kind == ClauseKind::Other);
        }
        statements
    }

    fn situation(&self, clause: &Clause, findings: &Findings) -> Option<Situation> {
        let scene = self.spans_of(clause, SpanKind::Scene).next()?;
        let in_scene = findings.found.iter().filter(|found| found.source == SpanKind::Scene);
        let concepts = in_scene.filter_map(|found| match &found.part.wish {
            Wish::Concept { id, facet: Facet::Scenario | Facet::Mood } => Some(id.clone()),
            _ => None,
        });
        Some(Situation { words: self.trimmed(scene), concepts: concepts.collect() })
    }

    fn name_of(&self, found: &Finding) -> String {
        match &found.part.wish {
            Wish::Artist { name, .. }
            | Wish::Title { name, .. }
            | Wish::Album { name, .. }
            | Wish::Work { name, .. } => name.clone(),
            _ => label(&Part { stance: Stance::Want, ..found.part.clone() }, self.locale()),
        }
    }

    /// Without the small words that it opens with: "daughter" for "my daughter".
    pub(super) fn trimmed(&self, span: &Span) -> String {
        let mut words = span.words.clone();
        while words.len() > 1 && self.message.role_at(words.start) == Some(Role::Filler) {
            words.start += 1;
        }
        self.message.written(&words).into()
    }
}

/// Whether a finding is what a taste is about, and not when it holds or whose title is meant.
pub fn is_subject(found: &Finding) -> bool {
    let wish = &found.part.wish;
    let is_passing = wish.is_size() || wish.is_library_fact() || matches!(wish, Wish::Order { .. });
    let is_setting = matches!(found.source, SpanKind::Scene | SpanKind::Film);
    !found.is_credit && !is_setting && !is_passing
}

fn activity(found: &Finding) -> Option<&ConceptId> {
    match &found.part.wish {
        Wish::Concept { id, facet: Facet::Scenario } => Some(id),
        _ => None,
    }
}

fn stance(leaning: Leaning) -> Option<Stance> {
    match leaning {
        Leaning::Want | Leaning::More | Leaning::Like => Some(Stance::Want),
        Leaning::Avoid | Leaning::Less => Some(Stance::Avoid),
        Leaning::Allow => None,
    }
}
