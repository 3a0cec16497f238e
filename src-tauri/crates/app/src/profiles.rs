//! The people who share a library, and what each has said about their taste.

use segue_domain::{Part, Preference, ProfileId, Subject, Wish, fold};
use segue_library::{DEFAULT_PROFILE, Profile};

use crate::{Error, Event, Result, Segue};

const LAST_PROFILE: &str = "profile";

impl Segue {
    pub async fn profiles(&self) -> Result<Vec<Profile>> {
        Ok(self.library().profiles().await?)
    }

    pub async fn create_profile(&self, name: &str) -> Result<ProfileId> {
        if self.library().find_profile(name).await?.is_some() {
            return Err(Error::invalid(format!("there is already a profile named \"{name}\"")));
        }
        Ok(self.library().profile_named(name).await?)
    }

    pub async fn rename_profile(&self, profile: ProfileId, name: &str) -> Result<()> {
        Ok(self.library().rename_profile(profile, name).await?)
    }

    pub async fn delete_profile(&self, profile: ProfileId) -> Result<()> {
        self.library().delete_profile(profile).await?;
        self.delete_space(&self.own_memory(profile)).await?;
        self.leave_deleted_profile().await
    }

    /// Changes this process's profile, and keeps the choice for [`Self::resume_profile`].
    pub async fn switch_profile(&self, profile: ProfileId) -> Result<()> {
        if !self.has_profile(profile).await? {
            return Err(segue_library::Error::NotFound { what: "profile", id: profile.0 }.into());
        }
        self.library().set_state(LAST_PROFILE, &profile).await?;
        self.0.profile.send_replace(profile);
        self.announce(Event::Everything);
        Ok(())
    }

    /// Goes back to the profile that was last switched to.
    pub async fn resume_profile(&self) -> Result<()> {
        if let Some(last) = self.library().state(LAST_PROFILE).await?
            && self.has_profile(last).await?
        {
            self.0.profile.send_replace(last);
        }
        Ok(())
    }

    pub async fn preferences(&self) -> Result<Vec<Preference>> {
        Ok(self.habits().await?.preferences.clone())
    }

    /// What to store for a word that the listener typed; `None` if it would have no effect.
    pub async fn preference_value(&self, subject: Subject, word: &str) -> Result<Option<String>> {
        let plan = self.read_note(word).await?;
        let is_known = |name: &String| fold::identity(name) == fold::identity(word);
        Ok(match subject {
            Subject::Note => Some(word.into()),
            Subject::Artist => {
                self.artists().await?.into_iter().map(|artist| artist.name).find(is_known)
            }
            Subject::Concept(wanted) => plan.into_iter().find_map(|part| match part.wish {
                Wish::Concept { id, facet } if facet == wanted => Some(id.0),
                _ => None,
            }),
        })
    }

    /// What a line of free text is taken to ask for.
    pub async fn read_note(&self, text: &str) -> Result<Vec<Part>> {
        Ok(if text.trim().is_empty() { Vec::new() } else { self.plan_alone(text).await?.parts })
    }

    pub async fn set_preferences(&self, preferences: &[Preference]) -> Result<()> {
        self.library().set_preferences(self.profile(), preferences).await?;
        self.habits().await.map(drop)
    }

    /// Another process, or a restore, may have taken the profile in use away.
    pub(crate) async fn leave_deleted_profile(&self) -> Result<()> {
        if self.has_profile(self.profile()).await? {
            return Ok(());
        }
        self.switch_profile(DEFAULT_PROFILE).await
    }

    async fn has_profile(&self, profile: ProfileId) -> Result<bool> {
        Ok(self.profiles().await?.iter().any(|known| known.id == profile))
    }
}
