//! A library and its memory, the live ones or a backup's. The library holds the record of what each
//! profile said, and the profile's space in memory mirrors it.

use std::sync::Arc;

use indexmap::IndexMap;
use segue_domain::{Erasure, ProfileId};
use segue_library::{Library, MirroredStatement, ProfileState, Source, Unmirrored};
use segue_memory::{Clause, Followed, Memory, Space, SpaceKey, SpaceKind, StatedNode, Turn};

use super::{keeper::RecordKeeper, mind::Thinking};
use crate::{Result, Segue};

#[derive(Clone)]
pub(crate) struct Stores {
    /// It lends its reader and its settings, and never its own databases.
    pub(super) segue: Segue,
    pub(super) library: Library,
    pub(super) memory: Memory,
}

impl Segue {
    pub(crate) fn stores(&self) -> Stores {
        Stores {
            segue: self.clone(),
            library: self.library().clone(),
            memory: self.0.memory.clone(),
        }
    }
}

impl Stores {
    /// The profile's state, once its record holds all that an earlier Segue remembered of it.
    pub async fn profile_state(&self, profile: ProfileId) -> Result<ProfileState> {
        let state = self.library.profile_state(profile).await?;
        if state.adopted {
            return Ok(state);
        }
        Box::pin(self.adopt(profile, &state.uid)).await?;
        Ok(self.library.profile_state(profile).await?)
    }

    /// A profile's space, brought up to date with its record.
    pub async fn own_space(&self, profile: ProfileId) -> Result<Space> {
        let state = self.profile_state(profile).await?;
        let space = self.space(profile_key(&state.uid));
        if !space.exists().await? {
            self.library.mark_unmirrored(profile).await?;
            space.configure(|options| options.paused = state.paused).await?;
        }
        if self.library.has_unmirrored(profile).await? {
            Box::pin(self.mirror(profile, &space)).await?;
        }
        Ok(space.kept_by(Arc::new(RecordKeeper { stores: self.clone(), profile })))
    }

    /// The space of any key, as [`Self::own_space`] gives it if it is a profile's.
    pub(super) async fn space_of(&self, key: SpaceKey) -> Result<Space> {
        match self.owner(&key).await? {
            Some(profile) => self.own_space(profile).await,
            None => Ok(self.space(key)),
        }
    }

    /// The space as it is. Nothing that is written to it reaches the record.
    pub(super) fn space(&self, key: SpaceKey) -> Space {
        let mind = Thinking { segue: self.segue.clone(), settings: self.segue.settings().memory };
        self.memory.space(key, Arc::new(mind))
    }

    /// The profile whose space this is.
    pub(super) async fn owner(&self, key: &SpaceKey) -> Result<Option<ProfileId>> {
        match key.kind {
            SpaceKind::Profile => Ok(self.library.profile_with_uid(&key.name).await?),
            _ => Ok(None),
        }
    }

    async fn mirror(&self, profile: ProfileId, space: &Space) -> Result<()> {
        let read = async {
            let news = self.library.unmirrored(profile).await.map_err(|error| error.to_string())?;
            let Unmirrored { last, messages, statements, gone } = news;
            let turns = messages.into_iter().map(|(message, is_new)| {
                let turn = Turn {
                    id: message.uid,
                    content: message.text,
                    timestamp: message.at,
                    session: message.session,
                    by_assistant: message.by_assistant,
                };
                (turn, is_new)
            });
            Ok((Followed { turns: turns.collect(), nodes: nodes_of(statements) }, (last, gone)))
        };
        let (last, gone) = space.follow(read).await?;
        if !gone.is_empty() {
            space.erase(&Erasure::of(gone)).await?;
        }
        Ok(self.library.mark_mirrored(profile, last).await?)
    }
}

pub(super) fn profile_key(uid: &str) -> SpaceKey {
    SpaceKey { kind: SpaceKind::Profile, name: uid.into() }
}

fn nodes_of(statements: Vec<MirroredStatement>) -> Vec<StatedNode> {
    let mut by_node = IndexMap::<String, Vec<MirroredStatement>>::new();
    for row in statements {
        by_node.entry(row.node.clone()).or_default().push(row);
    }
    let clause = |rows: &[MirroredStatement]| Clause {
        source: match rows[0].source {
            Source::Talk | Source::Added => Some(rows[0].message.clone()),
            Source::Profile => Some("profile".into()),
            Source::Tool => Some("tool".into()),
            Source::Aside | Source::Note => None,
        },
        at: rows[0].since,
        statements: rows.iter().map(|row| row.statement.clone()).collect(),
    };
    let node = |(id, rows): (String, Vec<MirroredStatement>)| {
        let ends: Option<Vec<_>> = rows.iter().map(|row| row.until).collect();
        let clauses = rows.chunk_by(|a, b| a.message == b.message).map(clause).collect();
        StatedNode { id, clauses, until: ends.and_then(|ends| ends.into_iter().max()) }
    };
    by_node.into_iter().map(node).collect()
}
