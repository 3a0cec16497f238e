//! Takes a removed message's words out of the journeys and collections that were made from it. The
//! listener chose to keep those, so their music stays, and so does a name that the listener gave.

use segue_domain::{Change, Itinerary, Plan};
use sqlx::types::Json;

use super::answers::Cleansed;
use crate::{Result, store::Writing};

/// Returns the journeys' titles as they were.
pub(super) async fn cleanse_journeys(
    writing: &mut Writing,
    sources: &[u32],
) -> Result<Vec<String>> {
    let made = sqlx::query_as(
        "SELECT id, itinerary, first_title FROM journeys WHERE message_id IN (SELECT value FROM json_each(?))",
    );
    let made: Vec<(u32, Json<Itinerary>, Option<String>)> =
        made.bind(Json(sources)).fetch_all(writing.db()).await?;
    let mut titles = Vec::new();
    let mut rows = Vec::new();
    for (id, Json(itinerary), first_title) in made {
        let title = itinerary.title.clone();
        let mut itinerary = itinerary.without_words();
        if first_title.as_ref() != Some(&title) {
            itinerary.title.clone_from(&title);
        }
        writing.log(Change::Journeys);
        titles.push(title);
        rows.push((id, itinerary));
    }
    let update = "UPDATE journeys SET itinerary = value->1, message_id = NULL, first_title = NULL
        FROM json_each(?1) WHERE journeys.id = value->>0";
    writing.for_all(update, &rows).await?;
    Ok(titles)
}

/// Returns the names, as they were, of the collections that changed.
pub(super) async fn cleanse_collections(
    writing: &mut Writing,
    answers: &Cleansed,
) -> Result<Vec<String>> {
    let made = sqlx::query_as(
        "SELECT p.id, p.message_id, name, plan, answer->'plan'
         FROM playlists p LEFT JOIN turns t ON t.message_id = p.message_id
         WHERE p.message_id IN (SELECT value FROM json_each(?))",
    );
    type Row = (u32, u32, String, Option<Json<Plan>>, Option<Json<Plan>>);
    let made: Vec<Row> = made.bind(Json(&answers.sources)).fetch_all(writing.db()).await?;
    let mut names = Vec::new();
    let mut rows = Vec::new();
    for (id, message, name, plan, answered) in made {
        let plan = plan.map(|Json(plan)| plan);
        let cleansed = plan.clone().map(Plan::without_words);
        let offered = answers.offered_names.get(&message).into_iter().flatten();
        let was_offered = offered.map(|offered| offered.trim()).any(|offered| offered == name);
        let new_name = match plan.clone().or(answered.map(|Json(plan)| plan)) {
            Some(plan) if was_offered => plan.neutral_name(),
            _ => name.clone(),
        };
        let parts = |plan: &Option<Plan>| plan.as_ref().map(|plan| plan.parts.clone());
        if new_name != name || parts(&cleansed) != parts(&plan) {
            names.push(name);
        }
        writing.log(Change::Playlists);
        rows.push((id, new_name, cleansed));
    }
    let update = "UPDATE playlists SET name = value->>1, plan = nullif(value->2, 'null')
        FROM json_each(?1) WHERE playlists.id = value->>0";
    writing.for_all(update, &rows).await?;
    Ok(names)
}
