//! The people who share a library.

use segue_domain::ProfileId;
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

    /// Changes this process's profile, and keeps the choice for [`Self::resume_profile`].
    pub async fn switch_profile(&self, profile: ProfileId) -> Result<()> {
        if !self.has_profile(profile).await? {
            return Err(segue_library::Error::NotFound { what: "profile", id: profile.0 }.into());
        }
        self.library().set_state(LAST_PROFILE, &profile).await?;
        self.0.profile.send_replace(profile);
        self.forget_request_on_air().await;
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
