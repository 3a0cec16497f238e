//! What the listener's statements mean for music.

use segue_domain::{
    Answer, ArtistId, ConceptId, Facet, Intent, Locale, Origin, Part, Plan, Preference, Remembered,
    Stance, Statement, Subject, Wish,
};
use segue_language::Vocabulary;
use segue_library::Stated;
use segue_memory::terms;

use crate::{PHRASES, Reader};

/// The most statements of one message that its reply repeats.
const MOST_RESTATED: usize = 4;

/// The statements that hold, as parts of a plan.
#[derive(Debug, Default)]
pub struct Habits {
    /// The latest first.
    pub(crate) all: Vec<Habit>,
    /// The record's edition of the statements that they were made from.
    pub(crate) edition: i64,
}

#[derive(Debug)]
pub(crate) struct Habit {
    pub remembered: Remembered,
    pub when: When,
}

/// What a request must hold for a habit to apply. With neither, it always does.
#[derive(Debug, Default, Clone, PartialEq)]
pub(crate) struct When {
    /// Any one of these, or a kind of one.
    pub concepts: Vec<ConceptId>,
    /// All of these: the terms of a person's name, and of a situation that the vocabulary lacks.
    pub terms: Vec<String>,
}

impl Habits {
    /// `stated` come the latest first. It blocks.
    pub(crate) fn new(reader: &Reader, stated: &[Stated], edition: i64) -> Self {
        let mut all = Vec::new();
        for Stated { node, statement, since } in stated {
            let Some(when) = When::of(statement) else { continue };
            all.extend(parts_of(reader, statement).into_iter().map(|part| Habit {
                remembered: Remembered {
                    part,
                    memory: node.clone(),
                    words: statement.words.clone(),
                    at: Some(*since),
                },
                when: when.clone(),
            }));
        }
        Self { all, edition }
    }

    /// Whether keeping the statement makes a difference to what plays, now or when it is said again.
    pub(crate) fn heed(&self, reader: &Reader, statement: &Statement) -> bool {
        let Some(when) = When::of(statement) else { return false };
        let parts = parts_of(reader, statement);
        let withdraws = |habit: &Habit| {
            habit.when == when && parts.iter().any(|part| part.wish == habit.remembered.part.wish)
        };
        match statement.stance {
            Some(_) => !parts.is_empty(),
            None => self.all.iter().any(withdraws),
        }
    }

    pub(crate) fn standing(&self) -> impl Iterator<Item = &Part> {
        self.all.iter().filter(|habit| habit.when.is_always()).map(|habit| &habit.remembered.part)
    }
}

impl When {
    /// `None` for a situation or a person that no request could name.
    fn of(statement: &Statement) -> Option<Self> {
        let named = |words: &str| Some(terms(words)).filter(|terms| !terms.is_empty());
        let mut when = Self::default();
        match &statement.situation {
            Some(situation) if situation.concepts.is_empty() => {
                when.terms = named(&situation.words)?
            }
            Some(situation) => when.concepts.clone_from(&situation.concepts),
            None => {}
        }
        if let Some(person) = &statement.person {
            when.terms.extend(named(person)?);
        }
        Some(when)
    }

    pub fn is_always(&self) -> bool {
        self.concepts.is_empty() && self.terms.is_empty()
    }
}

/// What a statement asks of the library as it is now. An artist is found by name, since ids change
/// when artists are merged.
fn parts_of(reader: &Reader, statement: &Statement) -> Vec<Part> {
    let part = |wish| Part {
        wish,
        stance: statement.stance.unwrap_or(Stance::Want),
        hard: true,
        weight: 1.0,
        origin: Origin::Remembered,
        label: statement.name.clone(),
        guessed: statement.guessed,
    };
    let parts = match &statement.wish {
        None if statement.is_note => reader.plan_scene(&statement.name).parts,
        Some(Wish::Artist { name, .. }) => {
            let ids = reader.artists_called(name).into_iter();
            ids.map(|id| part(Wish::Artist { id, name: name.clone() })).collect()
        }
        Some(wish) => vec![part(wish.clone())],
        None => Vec::new(),
    };
    parts.into_iter().map(softened).filter(can_be_a_taste).collect()
}

/// Only a sure dislike removes tracks. That of a mood or an activity lowers such music; it does not
/// ban a fifth of the library.
fn softened(part: Part) -> Part {
    let is_vague = matches!(
        part.wish,
        Wish::Concept { facet: Facet::Mood | Facet::Scenario | Facet::Theme, .. }
            | Wish::Sound { .. }
    );
    let hard = part.hard && part.stance == Stance::Avoid && !is_vague && !part.guessed;
    Part { hard, origin: Origin::Remembered, ..part }
}

/// Ranking can lean to or from these. Of the rest, it can only rule some out.
fn can_be_a_taste(part: &Part) -> bool {
    match part.wish {
        Wish::Artist { .. }
        | Wish::Title { .. }
        | Wish::Album { .. }
        | Wish::Work { .. }
        | Wish::Concept { .. }
        | Wish::Sound { .. }
        | Wish::Vocals
        | Wish::Year { .. }
        | Wish::Tempo { .. }
        | Wish::Energy { .. }
        | Wish::Length { .. } => true,
        Wish::Tracks { .. } | Wish::PlayedLately { .. } | Wish::Favourites => part.hard,
        _ => false,
    }
}

/// The statement that sets a preference of the Profile page, or else withdraws it.
pub fn statement_for(preference: &Preference, is_withdrawn: bool, locale: Locale) -> Statement {
    let Preference { subject, value, stance } = preference;
    let id = ConceptId(value.clone());
    let (name, wish) = match *subject {
        // The id is looked up by name whenever the statement is used.
        Subject::Artist => (&**value, Some(Wish::Artist { id: ArtistId(0), name: value.clone() })),
        Subject::Concept(facet) => {
            let known = Vocabulary::builtin().get(&id);
            let name = known.map_or(id.own_name(), |known| known.name(locale));
            (name, Some(Wish::Concept { id: id.clone(), facet }))
        }
        Subject::Note => (&**value, None),
    };
    let phrase = match (subject, stance) {
        _ if is_withdrawn => "stated-neither",
        (Subject::Note, _) => "stated-note",
        (_, Stance::Want) => "stated-like",
        (_, Stance::Avoid) => "stated-dislike",
    };
    let words = PHRASES.say(locale, phrase, &[("what", name.into())]);
    let stance = Some(*stance).filter(|_| !is_withdrawn);
    Statement { is_note: *subject == Subject::Note, ..Statement::new(name, wish, stance, &words) }
}

/// A statement as it was understood, so that a wrong reading can be seen.
fn restated(statement: &Statement, locale: Locale) -> String {
    let phrase = match (statement.stance, &statement.person) {
        (None, _) => "noted-neither",
        (Some(Stance::Want), None) => "noted-like",
        (Some(Stance::Avoid), None) => "noted-dislike",
        (Some(Stance::Want), Some(_)) => "noted-other-likes",
        (Some(Stance::Avoid), Some(_)) => "noted-other-dislikes",
    };
    let situation = statement.situation.as_ref();
    let what = match situation {
        Some(situation) => format!("{} ({})", statement.name, situation.words),
        None => statement.name.clone(),
    };
    let who = statement.person.as_deref().unwrap_or_default();
    PHRASES.say(locale, phrase, &[("what", what.into()), ("who", who.into())])
}

/// Says in the reply what became of statements that bear on what plays. A chat model's reply is
/// left as it is.
pub(crate) fn acknowledge(answer: &mut Answer, statements: &[&Statement], is_kept: bool) {
    let locale = answer.plan.locale;
    let gap = if locale == Locale::Zh { "" } else { " " };
    let mut sentences = vec![PHRASES.say(locale, if is_kept { "noted" } else { "not-noted" }, &[])];
    let shown = statements.iter().take(if is_kept { MOST_RESTATED } else { 0 });
    sentences.extend(shown.map(|statement| restated(statement, locale)));
    let said = sentences.join(gap);
    match answer.intent {
        _ if answer.markdown => answer.notices.extend((!is_kept).then_some(said)),
        Intent::GeneralChat => answer.reply = said,
        _ => answer.reply = format!("{said}{gap}{}", answer.reply),
    }
}

/// Why a request was made, as far as its plan tells.
pub fn purposes(plan: &Plan) -> Vec<String> {
    let wanted =
        plan.parts.iter().filter(|part| part.stance == Stance::Want && part.origin == Origin::Said);
    wanted
        .filter(|part| matches!(part.wish, Wish::Concept { .. } | Wish::Artist { .. }))
        .map(|part| part.label.clone())
        .collect()
}
