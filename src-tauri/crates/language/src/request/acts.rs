//! Turns a tagged message into acts, clause by clause.

use segue_domain::{
    Act, Action, Command, Counted, Inquiry, Item, Locale, Part, Purpose, Rating, Relation, Stance,
    Wish,
};

use super::{
    Reader, Reading,
    asking::{asking_acts, rule_out_models, stated_part},
    commands,
    findings::{Finding, Findings},
    statements::is_subject,
};
use crate::{
    facts,
    grammar::{GRAMMAR, Role},
    message::{Sense, overlap},
    tagger::{Clause, ClauseKind, Leaning, Span, SpanKind},
};

/// A taste or a verdict outlasts the turn, so it is kept only at this probability or above.
const SURE_TO_KEEP: f32 = 0.6;
const PLAYLIST_MINUTES: f32 = 60.0;

/// What the clauses of one message have given so far.
#[derive(Default)]
struct Gathered {
    acts: Vec<Act>,
    /// Of the first clause that asked for music, unless a later one drops the topic.
    relation: Option<Relation>,
    asked: Findings,
    /// The tastes that the message told, which bear on what it asks for.
    told: Findings,
}

impl Reader<'_> {
    pub(super) fn read(&self) -> Reading {
        let locale = self.locale();
        let mut gathered = Gathered::default();
        for clause in &self.tagging.clauses {
            self.read_clause(clause, &mut gathered);
        }
        let Gathered { mut acts, relation, mut asked, told } = gathered;
        let mut confidence = 1.0;
        if let Some(relation) = relation {
            let all = 0..self.message.tokens.len();
            let whole = self.message.folded(&all);
            self.join_tastes(&mut asked, told);
            if GRAMMAR.patterns.not_them.is_in(&whole) {
                rule_out_models(&mut acts, &mut asked);
            }
            self.describe_if_unmarked(&mut asked, relation, &acts);
            confidence = self.guess(&mut asked, locale);
            let is_unread =
                asked.found.is_empty() && asked.missing.is_empty() && !asked.unread.is_empty();
            if is_unread && relation == Relation::Unstated && !self.names_music() {
                confidence = 0.0;
            } else {
                asked.found.extend(self.playlist_length(&asked));
                let is_plainly_against =
                    self.message.has_role(all, Role::No) || GRAMMAR.patterns.excess.is_in(&whole);
                acts.splice(..0, asking_acts(relation, &asked, is_plainly_against));
            }
        }
        let least_sure =
            self.tagging.clauses.iter().map(|clause| clause.sureness).fold(1.0, f32::min);
        Reading {
            confidence: if acts.is_empty() {
                0.0
            } else {
                confidence.min(0.3 + least_sure).min(1.0)
            },
            acts,
            locale,
            action: self.action(),
            unread: asked.unread,
            question: None,
        }
    }

    fn read_clause(&self, clause: &Clause, gathered: &mut Gathered) {
        use ClauseKind::*;
        let act = match clause.kind {
            Ask | Refine | Instead | Judge => None,
            Surprise => Some(Act::Surprise),
            Another => Some(Act::Another),
            More => Some(Act::More),
            Journey => Some(Act::Journey),
            Web => Some(Act::SearchWeb),
            Download => Some(Act::Download),
            Back => {
                let to_first = self.message.has_role(clause.words.clone(), Role::First);
                let named = self.findings(clause).found.into_iter();
                Some(Act::Back { to_first, about: named.map(|found| found.part.wish).collect() })
            }
            Taste | Other => return self.read_taste(clause, gathered),
            Past => Some(Act::Remark),
            Chat => Some(Act::Chat),
            Unclear => None,
            Rate | Dislike | Bookmark => return gathered.acts.extend(self.ratings(clause)),
            Save => {
                let name = self.spans_of(clause, SpanKind::Collection).next();
                let name = name.map(|name| self.message.written(&name.words).to_owned());
                Some(Act::Command(Command::Save { name }))
            }
            kind => {
                inquiry(kind).map(|it| self.inquire(it, clause)).or_else(|| self.command(clause))
            }
        };
        gathered.acts.extend(act);
        if clause.kind.asks_for_music() {
            self.read_request(clause, gathered);
        }
    }

    fn read_request(&self, clause: &Clause, gathered: &mut Gathered) {
        let mut findings = self.findings(clause);
        if clause.kind == ClauseKind::Judge {
            // "I like Believe" keeps the topic, and leans it towards that song.
            for found in findings.found.iter_mut().filter(|found| found.part.wish.names_a_piece()) {
                if found.leaning == Leaning::Want {
                    found.leaning = Leaning::Like;
                }
            }
        }
        let pointings = self.pointings(clause);
        let is_fragment = !self.message.has_role(clause.words.clone(), Role::Music)
            && !self.message.has_role(clause.words.clone(), Role::Playlist);
        let ends_in_too = self.message.tokens[clause.words.end - 1].text == "too";
        let adds = ends_in_too
            || [Role::Add, Role::Also].into_iter().any(|role| self.has_free(clause, role));
        let relation = match clause.kind {
            ClauseKind::Instead | ClauseKind::Journey | ClauseKind::Web => Relation::Replace,
            ClauseKind::Download => Relation::Replace,
            _ if self.has_free(clause, Role::Queue) => Relation::Replace,
            _ if adds => Relation::Add,
            ClauseKind::Ask if is_fragment => Relation::Unstated,
            ClauseKind::Ask | ClauseKind::Surprise => Relation::Open,
            _ => Relation::Refine,
        };
        // "Can I get some more? Jazz, please": the clause that names something decides.
        let is_first_to_name = gathered.asked.found.is_empty() && gathered.acts.is_empty();
        let is_vague = matches!(gathered.relation, Some(Relation::Unstated | Relation::Open));
        if gathered.relation.is_none()
            || relation == Relation::Replace
            || is_vague
                && is_first_to_name
                && !findings.found.is_empty()
                && relation != Relation::Refine
        {
            gathered.relation = Some(relation);
        }
        gathered.acts.extend(pointings);
        gathered.asked.extend(findings);
    }

    fn read_taste(&self, clause: &Clause, gathered: &mut Gathered) {
        let mut findings = self.findings(clause);
        if clause.sureness >= SURE_TO_KEEP {
            gathered.acts.extend(self.statements(clause, &findings).into_iter().map(Act::State));
        }
        gathered.acts.push(Act::Remark);
        findings.found.retain(is_subject);
        findings.described.clear();
        gathered.told.extend(findings);
    }

    /// "I love Sade. Anything similar?" asks for what is like her, and "I hate rap, play something"
    /// rules rap out at once.
    fn join_tastes(&self, asked: &mut Findings, mut told: Findings) {
        let is_likened = self.tagging.spans.iter().any(|span| span.kind == SpanKind::Similar);
        let is_wish =
            |found: &Finding| found.leaning == Leaning::Want && !found.part.wish.is_size();
        let has_own_wish = asked.found.iter().any(is_wish);
        for found in told.found.iter_mut().filter(|found| found.leaning == Leaning::Want) {
            match found.likeness {
                Some(_) if is_likened || has_own_wish => found.leaning = Leaning::Like,
                None if has_own_wish => found.part.hard = false,
                _ => {}
            }
        }
        // "Blackout by Boris. Anything similar?"
        for found in asked.found.iter_mut().filter(|found| is_likened && found.likeness.is_some()) {
            if found.leaning == Leaning::Want {
                found.leaning = Leaning::Like;
            }
        }
        for (_, leaning) in asked.missing.iter_mut().chain(&mut told.missing) {
            if is_likened && *leaning == Leaning::Want {
                *leaning = Leaning::Like;
            }
        }
        asked.extend(told);
    }

    /// A request in which the tagger marked nothing is read whole, as a scene.
    fn describe_if_unmarked(&self, asked: &mut Findings, relation: Relation, acts: &[Act]) {
        let is_empty = asked.found.iter().all(|found| found.part.wish.is_size())
            && asked.missing.is_empty()
            && asked.described.is_empty();
        let is_alone = acts.iter().all(|act| matches!(act, Act::Chat | Act::Remark));
        let is_unmarked = self.tagging.spans.is_empty();
        if !is_empty || !is_alone || relation != Relation::Unstated || !is_unmarked {
            return;
        }
        for clause in self.tagging.clauses.iter().filter(|clause| clause.kind == ClauseKind::Ask) {
            let words = clause.words.clone();
            self.describe(&Span { kind: SpanKind::Scene, leaning: Leaning::Want, words }, asked);
        }
    }

    /// A playlist lasts an hour, unless its length is stated.
    fn playlist_length(&self, asked: &Findings) -> Option<Finding> {
        let has_size = asked.found.iter().any(|found| found.part.wish.is_size());
        let is_stored = asked.found.iter().any(|found| found.source == SpanKind::Collection);
        let mut requests = self.tagging.clauses.iter().filter(|it| it.kind == ClauseKind::Ask);
        let is_playlist = requests.any(|clause| self.has_free(clause, Role::Playlist));
        let hour = Part::inferred(Wish::Duration { minutes: PLAYLIST_MINUTES }, 1.0);
        (is_playlist && !has_size && !is_stored)
            .then(|| Finding::wanted(hour, SpanKind::Description))
    }

    fn pointings(&self, clause: &Clause) -> Vec<Act> {
        let mut acts = Vec::new();
        for span in self.tagging.spans.iter().filter(|span| overlap(&span.words, &clause.words)) {
            let is_against = matches!(span.leaning, Leaning::Avoid | Leaning::Less);
            let stance = if is_against { Stance::Avoid } else { Stance::Want };
            let purpose = match span.kind {
                SpanKind::ItsArtist if span.leaning == Leaning::Like => Purpose::Resemble,
                SpanKind::ItsArtist => Purpose::Artist(stance),
                SpanKind::ItsAlbum => Purpose::Album(stance),
                SpanKind::Item if is_against => Purpose::Remove,
                SpanKind::Item if clause.kind == ClauseKind::Judge => Purpose::Approve,
                SpanKind::Item if span.leaning != Leaning::Want => Purpose::Resemble,
                SpanKind::Item if clause.kind == ClauseKind::More => Purpose::Resemble,
                SpanKind::Item => Purpose::Play,
                _ => continue,
            };
            acts.extend(self.items(span).into_iter().map(|item| Act::Point { item, purpose }));
        }
        acts
    }

    /// The places that a span names: "the second and third". With none, it is the track that plays.
    fn items(&self, span: &Span) -> Vec<Item> {
        if GRAMMAR.patterns.next.is_in(&self.message.folded(&span.words)) {
            return vec![Item::Next];
        }
        let mut places = Vec::new();
        for word in span.words.clone() {
            let token = &self.message.tokens[word].text;
            let place = match self.message.phrase_at(word).map(|phrase| &phrase.sense) {
                Some(Sense::Place(place)) => Some(*place),
                // "This one" and 这一首 count nothing.
                _ if ["one", "一"].contains(&token.as_str()) => None,
                _ => GRAMMAR.numbers.get(token).map(|place| *place as i32).or_else(|| {
                    commands::number(&self.message.folded(&(word..word + 1))).map(|n| n as i32)
                }),
            };
            if let Some(place) = place.filter(|place| !places.contains(place)) {
                places.push(place);
            }
        }
        // "The first two" and 前三首 are every place up to the number.
        let is_first = self.message.has_role(span.words.clone(), Role::First)
            || self.message.tokens[span.words.start].text == "前";
        let is_list = self.message.written(&span.words).contains([',', '、', '和', '&'])
            || span.words.clone().any(|word| self.message.tokens[word].text == "and");
        if let Some(&last) = places.last().filter(|last| is_first && !is_list && **last > 1) {
            places = (1..=last.min(20)).collect();
        }
        if places.is_empty() {
            vec![Item::Playing]
        } else {
            places.into_iter().map(Item::Place).collect()
        }
    }

    fn ratings(&self, clause: &Clause) -> Vec<Act> {
        if clause.sureness < SURE_TO_KEEP {
            return Vec::new();
        }
        let rating = |leaning| match (clause.kind, leaning) {
            (ClauseKind::Dislike, _) => Rating::Dislike,
            (_, Leaning::Allow) | (ClauseKind::Bookmark, Leaning::Avoid) => Rating::Clear,
            (ClauseKind::Bookmark, _) => Rating::Save,
            (_, Leaning::Avoid | Leaning::Less) => Rating::Dislike,
            _ => Rating::Like,
        };
        let mut acts = Vec::new();
        for span in self.spans_of(clause, SpanKind::Item) {
            let purpose = Purpose::Rate(rating(span.leaning));
            acts.extend(self.items(span).into_iter().map(|item| Act::Point { item, purpose }));
        }
        let findings = self.findings(clause);
        let is_named =
            !findings.missing.is_empty() || findings.found.iter().any(|it| it.likeness.is_some());
        for found in findings.found {
            if let Wish::Title { tracks, .. } = found.part.wish {
                acts.push(Act::Command(Command::Rate { rating: rating(found.leaning), tracks }));
            }
        }
        // A name that was missed must not put the verdict on the track that plays.
        let mut later_words = clause.words.clone().skip(1);
        let may_name = later_words
            .any(|word| self.message.tokens[word].capital && self.message.is_unknown(word));
        if acts.is_empty() && !is_named && !may_name {
            acts.push(Act::Command(Command::Rate {
                rating: rating(Leaning::Want),
                tracks: Vec::new(),
            }));
        }
        acts
    }

    fn command(&self, clause: &Clause) -> Option<Act> {
        let names_a_track = |word: usize| {
            let token = self.message.tokens[word].text.as_str();
            ["this", "current", "song", "track", "这", "完"].contains(&token)
        };
        let mentions_track = clause.words.clone().any(names_a_track);
        let words = self.message.folded(&clause.words);
        commands::command(clause.kind, &words, mentions_track).map(Act::Command)
    }

    fn inquire(&self, inquiry: Inquiry, clause: &Clause) -> Act {
        let findings = self.findings(clause);
        let mut parts: Vec<_> = findings.found.iter().filter_map(stated_part).collect();
        parts.retain(|part| !matches!(part.wish, Wish::Order { .. }));
        let counts_plays = matches!(inquiry, Inquiry::TopArtists | Inquiry::TopGenres);
        let has_period = parts.iter().any(|part| matches!(part.wish, Wish::Played { .. }));
        if counts_plays && !has_period {
            let period = facts::period(self.message.written(&clause.words));
            parts.extend(period.map(|period| Part::said(Wish::Played { period }, true)));
        }
        let pointed = [SpanKind::Item, SpanKind::ItsArtist, SpanKind::ItsAlbum];
        let item = pointed.into_iter().find_map(|kind| self.spans_of(clause, kind).next());
        Act::Inquire {
            inquiry,
            parts,
            missing: findings.missing.into_iter().map(|(missing, _)| missing).collect(),
            item: item.and_then(|span| self.items(span).first().copied()),
        }
    }

    /// "Play" starts the answer and "add" appends it, unless that is what is ruled out.
    fn action(&self) -> Action {
        let asking = || self.tagging.clauses.iter().filter(|clause| clause.kind.asks_for_music());
        let is_told = |role| asking().any(|clause| self.has_free(clause, role));
        match (is_told(Role::Add) || is_told(Role::Queue), is_told(Role::Play)) {
            (true, _) => Action::Append,
            (false, true) => Action::Play,
            (false, false) => Action::Show,
        }
    }

    /// Whether a word of this role stands in the clause, in no name or span, and not after "don't".
    fn has_free(&self, clause: &Clause, role: Role) -> bool {
        self.message.phrases.iter().any(|phrase| {
            let first = phrase.words.start;
            let is_negated = first > 0 && self.message.role_at(first - 1) == Some(Role::No);
            let is_free = self.tagging.span_at(first).is_none() && self.mention_at(first).is_none();
            phrase.sense == Sense::Word(role)
                && clause.words.contains(&first)
                && is_free
                && !is_negated
        })
    }

    fn names_music(&self) -> bool {
        let all = 0..self.message.tokens.len();
        [Role::Music, Role::Playlist]
            .into_iter()
            .any(|role| self.message.has_role(all.clone(), role))
    }

    /// The language to answer in. A Chinese name in an English sentence leaves it English.
    pub(super) fn locale(&self) -> Locale {
        let tokens = &self.message.tokens;
        let own_words = (0..tokens.len()).filter(|&word| self.mention_at(word).is_none());
        let (chinese, other): (Vec<_>, Vec<_>) = own_words.partition(|&word| tokens[word].is_han());
        let is_chinese = match (chinese.len(), other.len()) {
            (0, 0) => tokens.iter().any(|token| token.is_han()),
            (chinese, other) => chinese > 0 && 2 * chinese >= other,
        };
        if is_chinese { Locale::Zh } else { Locale::En }
    }

    pub(super) fn spans_of(&self, clause: &Clause, kind: SpanKind) -> impl Iterator<Item = &Span> {
        let words = clause.words.clone();
        self.tagging
            .spans
            .iter()
            .filter(move |it| it.kind == kind && words.contains(&it.words.start))
    }
}

fn inquiry(kind: ClauseKind) -> Option<Inquiry> {
    Some(match kind {
        ClauseKind::Count => Inquiry::Count { of: Counted::Tracks },
        ClauseKind::CountArtists => Inquiry::Count { of: Counted::Artists },
        ClauseKind::CountAlbums => Inquiry::Count { of: Counted::Albums },
        ClauseKind::TotalLength => Inquiry::TotalLength,
        ClauseKind::Genres => Inquiry::Genres,
        ClauseKind::Artists => Inquiry::Artists,
        ClauseKind::Albums => Inquiry::Albums,
        ClauseKind::TopArtists => Inquiry::TopArtists,
        ClauseKind::TopGenres => Inquiry::TopGenres,
        ClauseKind::Me => Inquiry::AboutListener,
        ClauseKind::Playing => Inquiry::NowPlaying,
        ClauseKind::Info => Inquiry::About,
        ClauseKind::Why => Inquiry::Why,
        ClauseKind::Help => Inquiry::Help,
        _ => return None,
    })
}
