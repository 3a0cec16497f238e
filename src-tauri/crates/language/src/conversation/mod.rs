//! Applies a message's acts to a conversation. It is a pure function of the two.

mod amending;
mod intent;
mod refinements;
mod shifting;
#[cfg(test)]
pub(crate) mod tests;

use segue_domain::{
    Act, Action, Answer, Command, Inquiry, Intent, Item, Missing, Origin, Part, Plan, Purpose,
    RankedTrack, Relation, Stance, Statement, Track, TrackId, Wish,
};

pub use self::refinements::refinements;
use crate::{Reading, label, sound_of};

/// What a message may refer to.
#[derive(Debug, Default, Clone)]
pub struct Conversation {
    /// The answers to requests for music, oldest first. The last is the list in sight.
    pub lists: Vec<Answer>,
    /// The player's current track, though it may be paused.
    pub playing: Option<Track>,
    /// That track can be heard now.
    pub is_sounding: bool,
    /// The track after it in the queue.
    pub next: Option<Track>,
}

/// What a turn is to do.
#[derive(Debug, Default, Clone)]
pub struct Decision {
    pub plan: Plan,
    pub commands: Vec<Command>,
    pub statements: Vec<Statement>,
    /// Tracks of an earlier list that open the answer.
    pub kept: Vec<RankedTrack>,
    /// The kept tracks are the whole answer.
    pub is_complete: bool,
    /// The message pointed at a track that is not there.
    pub points_at_nothing: bool,
    /// The message asked for music like "this", and nothing is playing. The rest of it still counts.
    pub lacks_model: bool,
    /// The message told of a taste, whether or not there is a statement to keep.
    pub is_remark: bool,
    /// There is a list in sight.
    pub follows_list: bool,
}

/// The acts of one message, sorted by what they ask for.
#[derive(Default)]
struct Request {
    /// `None` if no music is asked for.
    relation: Option<Relation>,
    parts: Vec<Part>,
    missing: Vec<Missing>,
    shifts: Vec<Part>,
    allowed: Vec<Wish>,
    approved: Vec<TrackId>,
    removed: Vec<TrackId>,
    wants_others: bool,
    rejects_list: bool,
    back_to_first: Option<bool>,
    /// What the list to go back to was of.
    back_to: Vec<Wish>,
    /// An intent that an act names outright.
    intent: Option<Intent>,
    is_left_to_taste: bool,
    resembles_missing: bool,
    points_at_list: bool,
    inquiry: Option<Plan>,
}

impl Conversation {
    /// `answers` are those of its last turns, oldest first.
    pub fn new(
        answers: impl IntoIterator<Item = Answer>,
        playing: Option<Track>,
        is_sounding: bool,
    ) -> Self {
        let lists = answers.into_iter().filter(|answer| answer.intent.gives_a_list()).collect();
        Self { lists, playing, is_sounding, next: None }
    }

    fn in_sight(&self) -> Option<&Answer> {
        self.lists.last()
    }

    fn listed(&self) -> impl Iterator<Item = &Track> {
        self.in_sight().into_iter().flat_map(|list| &list.tracks).map(|ranked| &ranked.track)
    }

    fn track(&self, item: Item) -> Option<&Track> {
        match item {
            Item::Playing => {
                let only_listed = self.listed().next().filter(|_| self.listed().count() == 1);
                self.playing.as_ref().or(only_listed)
            }
            Item::Next => self.next.as_ref(),
            Item::Place(-1) => self.listed().last(),
            Item::Place(place) => self.listed().nth(usize::try_from(place).ok()?.checked_sub(1)?),
        }
    }

    fn plays_list_in_sight(&self) -> bool {
        let playing = self.playing.as_ref().filter(|_| self.is_sounding);
        playing.is_some_and(|playing| self.listed().any(|it| it.id == playing.id))
    }

    /// The latest list, before the one in sight, that asked for one of these wishes.
    fn earlier_of(&self, wishes: &[Wish]) -> Option<&Answer> {
        let is_meant = |part: &Part| part.is_wanted() && wishes.contains(&part.wish);
        self.lists.iter().rev().skip(1).find(|list| list.plan.parts.iter().any(is_meant))
    }

    /// The list before the one in sight first appeared, so that going back twice goes further.
    fn earlier(&self, is_first: bool) -> Option<&Answer> {
        let ids = |list: &Answer| Vec::from_iter(list.tracks.iter().map(|ranked| ranked.track.id));
        let in_sight = ids(self.in_sight()?);
        let first_seen = self.lists.iter().position(|list| ids(list) == in_sight)?;
        self.lists.get(if is_first { 0 } else { first_seen.saturating_sub(1) })
    }
}

pub fn apply(reading: &Reading, conversation: &Conversation) -> Decision {
    let mut decision = Decision::default();
    let mut request = Request::default();
    for act in &reading.acts {
        request.take(act, conversation, &mut decision);
    }
    request.take_statements(&decision.statements, conversation);
    request.take_up_offer(conversation);
    let mut plan = request.plan(reading, conversation, &mut decision);
    plan.locale = reading.locale;
    plan.question = reading.question.clone();
    plan.unread = reading.unread.clone();
    plan.confidence = reading.confidence;
    if plan.action == Action::Show && plan.intent != Intent::Information {
        plan.action = reading.action;
    }
    Decision { plan, follows_list: conversation.in_sight().is_some(), ..decision }
}

impl Request {
    fn take(&mut self, act: &Act, conversation: &Conversation, decision: &mut Decision) {
        match act {
            Act::Ask { relation, parts, missing } => {
                self.relation = self.relation.max(Some(*relation));
                self.parts.extend_from_slice(parts);
                self.missing.extend_from_slice(missing);
            }
            Act::Shift(part) => self.amend().shifts.push(part.clone()),
            Act::Notice(part)
                if conversation.in_sight().is_some()
                    || conversation.playing.is_some() && conversation.is_sounding =>
            {
                self.amend().shifts.push(part.clone().avoided());
            }
            Act::Notice(part) => self.amend().parts.push(part.clone()),
            Act::Allow(wish) => self.amend().allowed.push(wish.clone()),
            Act::Point { item, purpose } => self.point(*item, *purpose, conversation, decision),
            Act::Another => {
                self.amend().wants_others = true;
                self.rejects_list = true;
            }
            Act::More => self.amend().wants_others = true,
            Act::Back { to_first, about } => {
                self.back_to_first = Some(*to_first);
                self.back_to.clone_from(about);
            }
            Act::Surprise => self.amend().is_left_to_taste = true,
            Act::ResembleMissing => self.resembles_missing = true,
            Act::Journey => self.amend().intent = Some(Intent::Journey),
            Act::SearchWeb => self.amend().intent = Some(Intent::WebSearch),
            Act::Download => self.amend().intent = Some(Intent::AcquireMusic),
            // With nothing playing, "go back" can only be about the list.
            Act::Command(Command::Previous)
                if conversation.playing.is_none() && conversation.lists.len() > 1 =>
            {
                self.back_to_first = Some(false);
            }
            Act::Command(command) => decision.commands.push(command.clone()),
            Act::Inquire { inquiry, parts, missing, item } => {
                let asked =
                    Plan { parts: parts.clone(), missing: missing.clone(), ..Plan::default() };
                self.inquiry = Some(inquiry_plan(*inquiry, asked, *item, conversation, decision));
            }
            Act::State(statement) => decision.statements.push(statement.clone()),
            Act::Remark => decision.is_remark = true,
            Act::Chat => {}
        }
    }

    /// Marks the message as one that asks for music, in the conversation's topic unless it says not.
    fn amend(&mut self) -> &mut Self {
        self.relation.get_or_insert(Relation::Refine);
        self
    }

    fn point(
        &mut self,
        item: Item,
        purpose: Purpose,
        conversation: &Conversation,
        decision: &mut Decision,
    ) {
        if let (Item::Playing, Purpose::Rate(rating)) = (item, purpose) {
            return decision.commands.push(Command::Rate { rating, tracks: Vec::new() });
        }
        // A download points among the results found online, unless a library track is playing.
        let is_own_track = item == Item::Playing && conversation.playing.is_some();
        if self.intent == Some(Intent::AcquireMusic) && !is_own_track {
            return;
        }
        let Some(track) = conversation.track(item) else {
            // With nothing playing, "this" is the list in sight.
            let means_list = item == Item::Playing && conversation.in_sight().is_some();
            match purpose {
                Purpose::Resemble | Purpose::Approve | Purpose::Remove if means_list => {
                    self.amend().wants_others = true;
                    self.points_at_list = true;
                }
                Purpose::Resemble if item == Item::Playing => {
                    self.amend().resembles_missing = true;
                    decision.lacks_model = true;
                }
                _ => decision.points_at_nothing = true,
            }
            return;
        };
        let name = track.title.clone();
        let title = Part::said(Wish::Title { tracks: vec![track.id], name: name.clone() }, true);
        let likeness = Part::said(Wish::Like { tracks: vec![track.id], name }, false);
        let stated = |wish, stance| Part { stance, ..Part::said(wish, true) };
        let part = match purpose {
            Purpose::Rate(rating) => {
                return decision.commands.push(Command::Rate { rating, tracks: vec![track.id] });
            }
            Purpose::Play => Some(title),
            Purpose::Resemble => Some(likeness),
            Purpose::Approve => {
                self.approved.push(track.id);
                Some(likeness)
            }
            Purpose::Remove => {
                self.removed.push(track.id);
                Some(title.avoided())
            }
            Purpose::Artist(stance) => (track.artist_ids.first().zip(track.artists.first()))
                .map(|(&id, name)| stated(Wish::Artist { id, name: name.clone() }, stance)),
            Purpose::Album(stance) => (track.album_id.zip(track.album.clone()))
                .map(|(id, name)| stated(Wish::Album { id, name }, stance)),
        };
        decision.points_at_nothing |= part.is_none();
        self.points_at_list |= item != Item::Playing;
        self.amend().parts.extend(part);
    }

    /// Some remarks are also about the list in sight: "I like Sade too", "my wife hates rap", and
    /// "rap is fine" where it was ruled out.
    fn take_statements(&mut self, statements: &[Statement], conversation: &Conversation) {
        let Some(list) = conversation.in_sight().filter(|_| self.relation.is_none()) else {
            return;
        };
        for statement in statements.iter().filter(|statement| statement.situation.is_none()) {
            let Some(wish) = &statement.wish else { continue };
            let part = Part { label: statement.name.clone(), ..Part::said(wish.clone(), true) };
            let is_name = matches!(wish, Wish::Artist { .. }) || wish.names_a_piece();
            let is_ruled_out =
                list.plan.parts.iter().any(|old| old.wish == *wish && !old.is_wanted());
            match (statement.stance, &statement.person) {
                (Some(Stance::Want), _) if is_name => {
                    self.relation = Some(Relation::Add);
                    self.parts.push(part);
                }
                (Some(Stance::Avoid), Some(_)) => self.amend().parts.push(part.avoided()),
                (None, _) if is_ruled_out => self.amend().allowed.push(wish.clone()),
                _ => {}
            }
        }
    }

    /// After an artist was not found, "something similar, then" asks for music like theirs.
    fn take_up_offer(&mut self, conversation: &Conversation) {
        let Some(last) = conversation.in_sight().filter(|last| last.tracks.is_empty()) else {
            return;
        };
        let names_nothing =
            self.parts.is_empty() && self.missing.is_empty() && self.shifts.is_empty();
        let sound =
            last.plan.missing.first().map(|absent| sound_of(&absent.name)).unwrap_or_default();
        if self.wants_others && !self.rejects_list && names_nothing && !sound.is_empty() {
            *self = Self { relation: Some(Relation::Replace), parts: sound, ..Self::default() };
        }
    }

    fn plan(
        mut self,
        reading: &Reading,
        conversation: &Conversation,
        decision: &mut Decision,
    ) -> Plan {
        for part in &mut self.parts {
            part.label = label(part, reading.locale);
        }
        if let Some(to_first) = self.back_to_first {
            return self.go_back(to_first, reading, conversation, decision);
        }
        let names_nothing =
            self.parts.is_empty() && self.missing.is_empty() && self.shifts.is_empty();
        if let Some(mut plan) = self.inquiry.take_if(|_| names_nothing) {
            plan.parts.iter_mut().for_each(|part| part.label = label(part, reading.locale));
            return plan;
        }
        self.move_on_if_rejected(conversation, decision);
        // "Skip, I'm not feeling this" is a command, and wants no other list.
        let only_commands =
            !decision.commands.is_empty() && self.asks_only_to_move_on(conversation);
        let is_lost = decision.points_at_nothing && names_nothing;
        if self.relation.is_none() || only_commands || is_lost {
            let is_command = !decision.commands.is_empty();
            let intent = if is_command { Intent::Control } else { Intent::GeneralChat };
            return Plan { intent, ..Plan::default() };
        }
        self.keep_tracks(conversation, decision);
        let last = conversation.in_sight().filter(|_| self.continues_topic());
        let mut plan = amending::amended(&self, last, reading.locale);
        plan.intent = self.intent.unwrap_or_else(|| intent::of_search(&plan, &self));
        plan.description = intent::description(&plan.parts);
        if self.rejects_what_plays(conversation) && !decision.is_complete {
            plan.action = Action::Play;
        }
        plan
    }

    /// Returns to an earlier list, and amends it if the message says more.
    fn go_back(
        mut self,
        to_first: bool,
        reading: &Reading,
        conversation: &Conversation,
        decision: &mut Decision,
    ) -> Plan {
        let named = conversation.earlier_of(&self.back_to);
        let Some(list) = named.or_else(|| conversation.earlier(to_first)) else {
            // With no list to return to, "go back" is about the player.
            decision.commands.extend(conversation.playing.as_ref().map(|_| Command::Previous));
            decision.points_at_nothing = decision.commands.is_empty();
            let intent =
                if decision.points_at_nothing { Intent::GeneralChat } else { Intent::Control };
            return Plan { intent, ..Plan::default() };
        };
        if self.parts.is_empty() && self.shifts.is_empty() {
            decision.kept = list.tracks.clone();
            decision.is_complete = true;
            let action =
                if conversation.plays_list_in_sight() { Action::Play } else { Action::Show };
            let Plan { intent, description, set_aside, .. } = list.plan.clone();
            // A journey's tracks come back as a list, without being arranged again.
            let intent = if intent == Intent::Journey { Intent::HybridSearch } else { intent };
            let parts = inherited(&list.plan).collect();
            return Plan { intent, parts, description, set_aside, action, ..Plan::default() };
        }
        self.back_to_first = None;
        self.relation = Some(Relation::Refine);
        self.wants_others = false;
        let then = Conversation::new(
            [list.clone()],
            conversation.playing.clone(),
            conversation.is_sounding,
        );
        self.plan(reading, &then, decision)
    }

    fn continues_topic(&self) -> bool {
        let only_narrows = self.parts.iter().all(amending::narrows) && self.missing.is_empty();
        let only_rules_out = self.parts.iter().all(|part| !part.is_wanted() || part.wish.is_size());
        let is_empty = self.parts.is_empty() && self.shifts.is_empty() && self.allowed.is_empty();
        match self.relation {
            _ if self.intent.is_some() => false,
            Some(Relation::Refine | Relation::Add) => true,
            None | Some(Relation::Replace) => false,
            _ if self.points_at_list => true,
            _ if is_empty => self.wants_others,
            _ if self.is_left_to_taste => false,
            Some(Relation::Unstated) => only_narrows,
            Some(Relation::Open) => only_rules_out && self.missing.is_empty(),
        }
    }

    /// Tracks that were approved stay at the top. If tracks were only removed, all the others stay.
    fn keep_tracks(&self, conversation: &Conversation, decision: &mut Decision) {
        let Some(list) = conversation.in_sight() else { return };
        let only_removes = !self.removed.is_empty()
            && self.parts.len() == self.removed.len()
            && self.shifts.is_empty()
            && !self.wants_others;
        let stays = |ranked: &&RankedTrack| match only_removes {
            true => !self.removed.contains(&ranked.track.id),
            false => self.approved.contains(&ranked.track.id),
        };
        decision.kept = list.tracks.iter().filter(stays).cloned().collect();
        decision.is_complete = only_removes && !decision.kept.is_empty();
    }

    /// Skips the track that plays if it is removed, or rejected with no list to replace it.
    fn move_on_if_rejected(&self, conversation: &Conversation, decision: &mut Decision) {
        let Some(playing) = &conversation.playing else { return };
        let is_rejected = self.rejects_list && conversation.in_sight().is_none();
        let is_removed = self.removed.contains(&playing.id);
        if (is_rejected || is_removed) && !decision.commands.contains(&Command::Next) {
            decision.commands.push(Command::Next);
        }
    }

    fn asks_only_to_move_on(&self, conversation: &Conversation) -> bool {
        let removes_from_list = conversation.listed().any(|track| self.removed.contains(&track.id));
        let says_no_more = self.parts.len() == self.removed.len()
            && self.missing.is_empty()
            && self.shifts.is_empty()
            && self.intent.is_none();
        let is_rejection = self.rejects_list || !self.removed.is_empty();
        says_no_more && is_rejection && !removes_from_list
    }

    /// Whether the new list should take over from the track that plays.
    fn rejects_what_plays(&self, conversation: &Conversation) -> bool {
        let Some(playing) = &conversation.playing else { return false };
        let rules_it_out = self.parts.iter().any(|part| match &part.wish {
            Wish::Artist { id, .. } => !part.is_wanted() && playing.artist_ids.contains(id),
            _ => false,
        });
        let complains = self.rejects_list || self.shifts.iter().any(|shift| !shift.is_wanted());
        rules_it_out && conversation.is_sounding || complains && conversation.plays_list_in_sight()
    }
}

/// An earlier plan's parts, marked so that they go when the message that they came from is removed.
fn inherited(plan: &Plan) -> impl Iterator<Item = Part> {
    plan.parts.iter().map(|part| Part { origin: Origin::Inherited, ..part.clone() })
}

/// A question that names nothing is about the track that plays.
fn inquiry_plan(
    inquiry: Inquiry,
    mut plan: Plan,
    item: Option<Item>,
    conversation: &Conversation,
    decision: &mut Decision,
) -> Plan {
    let names_nothing = plan.parts.is_empty() && plan.missing.is_empty();
    let item = match inquiry {
        Inquiry::NowPlaying => conversation.playing.as_ref().map(|_| Item::Playing),
        Inquiry::About | Inquiry::Why if names_nothing => item.or(Some(Item::Playing)),
        Inquiry::About | Inquiry::Why => item.filter(|item| *item != Item::Playing),
        _ => None,
    };
    if inquiry == Inquiry::Why {
        let request = conversation.in_sight().into_iter().flat_map(|list| inherited(&list.plan));
        plan.parts.splice(..0, request);
    }
    if let Some(item) = item {
        match conversation.track(item) {
            Some(track) => {
                let title = Wish::Title { tracks: vec![track.id], name: track.title.clone() };
                plan.parts.push(Part::said(title, true));
            }
            None => decision.points_at_nothing = true,
        }
    }
    Plan { intent: Intent::Information, inquiry: Some(inquiry), ..plan }
}
