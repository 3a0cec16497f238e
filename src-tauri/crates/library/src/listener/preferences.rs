//! The statements that the Profile page and Neo4j show: those on an artist, a concept or a note,
//! which always hold.

use segue_domain::{Preference, ProfileId};

use crate::{Library, Result};

impl Library {
    /// In the order that they were stated.
    pub async fn preferences(&self, profile: ProfileId) -> Result<Vec<Preference>> {
        let stated = self.statements(profile).await?;
        Ok(stated.iter().rev().filter_map(|one| one.statement.preference()).collect())
    }
}
