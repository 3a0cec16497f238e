//! Saved journeys.

use segue_domain::{Change, Itinerary, JourneyId, JourneySummary, ProfileId, Timestamp};
use sqlx::types::Json;

use super::Reversal;
use crate::{
    Error, Library, Result,
    store::{
        DeletedRow, Writing,
        columns::{self, now},
    },
};

impl Library {
    /// The one last made, edited or played comes first.
    pub async fn journeys(&self, profile: ProfileId) -> Result<Vec<JourneySummary>> {
        let rows = sqlx::query_as::<_, (u32, i64, Json<Itinerary>)>(
            "SELECT id, used_at, itinerary FROM journeys
             WHERE profile_id = ? ORDER BY used_at DESC, id DESC",
        );
        let rows = rows.bind(profile.0).fetch_all(&self.readers).await?.into_iter();
        let summaries = rows.map(|(id, used_at, Json(itinerary))| JourneySummary {
            id: JourneyId(id),
            duration_s: itinerary.duration_s(),
            tracks: itinerary.steps().count() as u32,
            stages: itinerary.stages.into_iter().map(|stage| stage.name).collect(),
            title: itinerary.title,
            curve: itinerary.curve,
            used_at: Timestamp(used_at),
        });
        Ok(summaries.collect())
    }

    pub async fn journey(&self, profile: ProfileId, id: JourneyId) -> Result<Itinerary> {
        let row = sqlx::query_scalar::<_, Json<Itinerary>>(
            "SELECT itinerary FROM journeys WHERE id = ? AND profile_id = ?",
        );
        let row = row.bind(id.0).bind(profile.0).fetch_optional(&self.readers).await?;
        Ok(row.ok_or(Error::NotFound { what: "journey", id: id.0 })?.0)
    }

    pub async fn add_journey(
        &self,
        profile: ProfileId,
        itinerary: &Itinerary,
    ) -> Result<JourneyId> {
        let mut writing = self.write().await?;
        writing.require("profile", [profile.0]).await?;
        let id = insert(&mut writing, profile, itinerary).await?;
        writing.commit().await?;
        Ok(id)
    }

    /// Also counts as a use.
    pub async fn replace_journey(&self, id: JourneyId, itinerary: &Itinerary) -> Result<()> {
        columns::name("journey's title", &itinerary.title)?;
        let mut writing = self.write().await?;
        writing.require("journey", [id.0]).await?;
        let replace = sqlx::query("UPDATE journeys SET used_at = ?, itinerary = ? WHERE id = ?");
        replace.bind(now().0).bind(Json(itinerary)).bind(id.0).execute(writing.db()).await?;
        writing.commit_as(Change::Journeys).await
    }

    pub async fn delete_journey(&self, id: JourneyId) -> Result<Reversal> {
        let mut writing = self.write().await?;
        let row = writing.take_row("journey", id.0).await?;
        writing.commit_as(Change::Journeys).await?;
        Ok(Reversal::DeletedJourney(row))
    }

    pub(super) async fn undelete_journey(&self, row: &DeletedRow) -> Result<()> {
        let mut writing = self.write().await?;
        writing.put_row_back("journey", row).await?;
        writing.commit_as(Change::Journeys).await
    }
}

pub(super) async fn insert(
    writing: &mut Writing,
    profile: ProfileId,
    itinerary: &Itinerary,
) -> Result<JourneyId> {
    let add = sqlx::query_scalar(
        "INSERT INTO journeys (profile_id, used_at, itinerary, first_title) VALUES (?, ?, ?, ?) RETURNING id",
    );
    let add = add.bind(profile.0).bind(now().0).bind(Json(itinerary)).bind(&itinerary.title);
    writing.log(Change::Journeys);
    Ok(JourneyId(add.fetch_one(writing.db()).await?))
}
