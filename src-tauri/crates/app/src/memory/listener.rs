//! A profile's own memory, in its turns and on its Profile page.

use std::sync::Arc;

use segue_agent::Habits;
use segue_domain::{Answer, Locale, Plan, Preference};
use segue_memory::{Actor, Hit, Message, Question};

use crate::{Result, Segue};

const MEMORIES_TOLD: usize = 6;

impl Segue {
    pub async fn portrait(&self, locale: Locale) -> Result<Vec<String>> {
        Ok(self.selector().await?.portrait(locale))
    }

    /// What the listener's memories ask of music. The table of preferences is made to agree, once
    /// whatever the Profile page, a tool or an undo changed in it has become a memory.
    pub(crate) async fn habits(&self) -> Result<Arc<Habits>> {
        let (_alone, profile, library) =
            (self.0.settling.lock().await, self.profile(), self.library());
        let space = self.own_memory(profile);
        let (shown, agreed) = library.preferences_and_settled(profile).await?;
        let locale = self.locale();
        space
            .put(
                Actor::Listener,
                Vec::from_iter(
                    edits(&agreed, &shown).map(|(one, gone)| Habits::node_for(one, gone, locale)),
                ),
            )
            .await?;

        let (statements, reader) = (space.statements().await?, self.agent().reader().clone());
        if !statements.is_empty() {
            self.index().refresh().await?;
        }
        let mut habits =
            tokio::task::spawn_blocking(move || Habits::read(&reader, &statements)).await?;
        space.put(Actor::Rules, std::mem::take(&mut habits.ended)).await?;
        if habits.preferences != shown || agreed != shown {
            library.settle_preferences(profile, &habits.preferences).await?;
        }
        Ok(Arc::new(habits))
    }

    /// What a chat model is told of the past. Music does not fail for want of it.
    pub(crate) async fn recalled(&self, text: &str, plan: &Plan) -> Vec<String> {
        let question = Question {
            purposes: segue_agent::purposes(plan),
            ..Question::new(text, MEMORIES_TOLD)
        };
        let found =
            self.own_memory(self.profile()).recall(&question).await.unwrap_or_default().memories;
        let line = |hit: Hit| {
            let date = hit.timestamp.and_then(|at| jiff::Timestamp::from_millisecond(at.0).ok());
            format!(
                "{}: {}",
                date.map(|at| at.strftime("%F").to_string()).unwrap_or_default(),
                hit.content
            )
        };
        found
            .into_iter()
            .filter(|hit| hit.until.is_none() && hit.content != text)
            .map(line)
            .collect()
    }

    /// Keeps what the listener said, unless memory is paused or this is a dry run.
    pub(crate) async fn remember(&self, text: &str, answer: &mut Answer, dry_run: bool) {
        let (space, session) =
            (self.own_memory(self.profile()), answer.conversation.map(|id| id.to_string()));
        let kept = match dry_run {
            true => space.options().await.map(|options| !options.paused),
            false => {
                space
                    .record(
                        &session.unwrap_or_default(),
                        None,
                        vec![Message { content: text.into(), ..Message::default() }],
                    )
                    .await
            }
        };
        match kept {
            Ok(true) => Habits::acknowledge(text, answer),
            Ok(false) => {}
            Err(error) => answer.notices.push(error.to_string()),
        }
    }
}

/// What was set, and what was taken away, each with whether it went.
fn edits<'a>(
    before: &'a [Preference],
    after: &'a [Preference],
) -> impl Iterator<Item = (&'a Preference, bool)> {
    let is_gone = |old: &&Preference| {
        after.iter().all(|new| (new.subject, &new.value) != (old.subject, &old.value))
    };
    let set = after.iter().filter(|new| !before.contains(new));
    before.iter().filter(is_gone).map(|old| (old, true)).chain(set.map(|new| (new, false)))
}
