//! Forgetting a memory, and deleting a conversation, a profile or a space: from the live databases,
//! from the backups in the data folder, and from the snapshots.

use std::collections::BTreeSet;

use segue_domain::{ConversationId, Erasure, ProfileId};
use segue_library::{Library, Removed};
use segue_memory::{Contents, Space, SpaceKey};
use serde::Serialize;
use specta::Type;

use super::{
    adoption::table_node,
    stores::{Stores, profile_key},
};
use crate::{Result, Segue};

/// What to remove, by ids that mean the same in every copy of the databases.
#[derive(Debug, Clone)]
struct Removal {
    space: SpaceKey,
    scope: Scope,
    /// All that is known to go. A copy may hold more that rests on it.
    erasure: Erasure,
}

#[derive(Debug, Clone)]
enum Scope {
    /// A node or a message.
    Memory(String),
    /// The conversation that holds the erasure's messages.
    Conversation,
    /// The whole space, and the profile if it is one's.
    Space,
}

/// What a removal takes, in the listener's words. Scripts read this as JSON.
#[derive(Debug, Default, Clone, Serialize, Type)]
pub struct Losses {
    /// Statements, and the other nodes that rest on what goes.
    pub memories: Vec<String>,
    pub messages: Vec<String>,
    /// Messages that lose a sentence: each as it is, and as it will be.
    pub shortened: Vec<(String, String)>,
    pub conversations: Vec<String>,
    /// These two keep their tracks, and lose the words that they took from a message.
    pub journeys: Vec<String>,
    pub collections: Vec<String>,
    /// How many other answers lose a chip or a chat model's words.
    pub answers: u32,
}

impl Segue {
    /// Removes a node or a message for good, with all that came of it. A dry run only says what that is.
    pub async fn forget(&self, space: &Space, id: &str, dry_run: bool) -> Result<Losses> {
        let scope = Scope::Memory(id.into());
        let removal = Removal { space: space.key().clone(), scope, erasure: Erasure::default() };
        let (removal, losses) = self.stores().plan(removal).await?;
        if losses.memories.is_empty() && losses.messages.is_empty() {
            return Err(segue_memory::Error::NotFound(id.into()).into());
        }
        if !dry_run {
            self.remove(&removal).await?;
        }
        Ok(losses)
    }

    /// As [`Self::forget`], for every message of one of this profile's conversations.
    pub async fn delete_conversation(&self, id: ConversationId, dry_run: bool) -> Result<Losses> {
        let profile = self.profile();
        let space = profile_key(&self.stores().profile_state(profile).await?.uid);
        let messages = self.library().messages_in(profile, id).await?;
        if messages.is_empty() {
            return Err(segue_library::Error::NotFound { what: "conversation", id: id.0 }.into());
        }
        let removal = Removal { space, scope: Scope::Conversation, erasure: Erasure::of(messages) };
        let (removal, losses) = self.stores().plan(removal).await?;
        if !dry_run {
            self.remove(&removal).await?;
        }
        Ok(losses)
    }

    pub async fn delete_space(&self, space: &Space) -> Result<()> {
        self.remove_space(space.key().clone()).await
    }

    /// Removes the profile with all that it said, did and saved.
    pub async fn delete_profile(&self, profile: ProfileId) -> Result<()> {
        Library::check_deletable(profile)?;
        self.remove_space(profile_key(&self.stores().profile_state(profile).await?.uid)).await?;
        self.leave_deleted_profile().await
    }

    async fn remove_space(&self, space: SpaceKey) -> Result<()> {
        self.remove(&Removal { space, scope: Scope::Space, erasure: Erasure::default() }).await
    }

    async fn remove(&self, removal: &Removal) -> Result<()> {
        let owner = self.stores().owner(&removal.space).await?;
        let segue = self.clone();
        let whole = removal.clone();
        let work = async move {
            match whole.scope {
                Scope::Space => segue.drop_snapshots(&whole.space, 0)?,
                _ => segue.cleanse_snapshots(&whole.space, &whole.erasure)?,
            }
            let apply = |library, memory| {
                let stores = Stores { segue: segue.clone(), library, memory };
                let removal = whole.clone();
                async move { stores.apply(removal).await }
            };
            segue.remove_everywhere(apply).await
        };
        // On a task of its own, so that a caller who leaves does not cut it short.
        tokio::spawn(Box::pin(work)).await??;
        if let Some(profile) = owner {
            self.0.unkept.clear(profile);
            self.0.undo.forget_words(profile);
            self.forget_request_on_air().await;
        }
        Ok(())
    }
}

impl Stores {
    /// Finds all that the removal reaches in these databases. It removes nothing.
    async fn plan(&self, mut removal: Removal) -> Result<(Removal, Losses)> {
        let contents = self.space_of(removal.space.clone()).await?.contents().await?;
        let owner = self.owner(&removal.space).await?;
        let erasure = &mut removal.erasure;
        match &removal.scope {
            // A request that is kept only in its conversation is not in the graph.
            Scope::Memory(id) if !contents.forget(id, erasure) => {
                _ = erasure.gone.insert(id.clone())
            }
            Scope::Conversation => {
                let beside = self.library.messages_beside(&erasure.gone).await?;
                erasure.gone.extend(beside);
            }
            _ => {}
        }
        contents.without(erasure);
        let removed = match owner {
            Some(profile) => self.library.preview_removal(profile, erasure).await?,
            None => Removed::default(),
        };
        let losses = losses(&contents, erasure, &removed);
        // A copy of the library alone, from before the record, knows them by other ids.
        let aliases = removed.messages.iter().filter(|message| message.earlier_uid != message.uid);
        erasure.gone.extend(aliases.map(|message| message.earlier_uid.clone()));
        let preferences = removed.statements.iter().filter_map(|one| one.preference());
        erasure.gone.extend(preferences.map(|preference| table_node(&preference)));
        Ok((removal, losses))
    }

    async fn apply(&self, removal: Removal) -> Result<()> {
        let owner = self.owner(&removal.space).await?;
        let space = self.space(removal.space.clone());
        if matches!(removal.scope, Scope::Space) {
            if let Some(profile) = owner {
                // Adoption gives an earlier Segue's space the key that it is deleted by.
                self.profile_state(profile).await?;
                space.delete().await?;
                self.library.delete_profile(profile).await?;
            }
            // Again for a profile, since upkeep may have mirrored its record in between.
            return Ok(space.delete().await?);
        }
        let (Removal { erasure, .. }, _) = self.plan(removal).await?;
        if let Some(profile) = owner {
            self.library.remove(profile, &erasure).await?;
        }
        space.erase(&erasure).await?;
        if let Some(profile) = owner {
            self.own_space(profile).await?;
        }
        Ok(())
    }
}

fn losses(contents: &Contents, erasure: &Erasure, removed: &Removed) -> Losses {
    let nodes = contents.nodes.iter().filter(|node| erasure.gone.contains(&node.id));
    let (topics, nodes): (Vec<_>, Vec<_>) = nodes.partition(|node| node.is_topic());
    let turns = contents.turns.iter().filter(|turn| erasure.gone.contains(&turn.id));
    let in_graph = BTreeSet::from_iter(turns.clone().map(|turn| &turn.id));
    let asides = removed.messages.iter().filter(|message| {
        message.is_listed && erasure.gone.contains(&message.uid) && !in_graph.contains(&message.uid)
    });
    let shortened = contents
        .turns
        .iter()
        .filter_map(|turn| Some((turn.content.clone(), erasure.shortened.get(&turn.id)?.clone())));
    // A topic is worth a line only when it is all that goes.
    let shown = if nodes.is_empty() { topics } else { nodes };
    let mut memories = Vec::from_iter(shown.into_iter().map(|node| node.content.clone()));
    let by_tools = removed.messages.iter().filter(|message| !message.is_listed);
    let by_tools = Vec::from_iter(
        by_tools.map(|one| one.text.clone()).filter(|text| !memories.contains(text)),
    );
    memories.extend(by_tools);
    Losses {
        memories,
        messages: turns
            .map(|turn| turn.content.clone())
            .chain(asides.map(|one| one.text.clone()))
            .collect(),
        shortened: shortened.collect(),
        conversations: removed.conversations.clone(),
        journeys: removed.journeys.clone(),
        collections: removed.collections.clone(),
        answers: removed.answers,
    }
}
