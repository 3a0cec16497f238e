use axum::Json;
use segue_app::{
    Losses,
    library::{Conversation, Turn},
};
use segue_domain::ConversationId;
use serde::Serialize;
use specta::Type;

use crate::http::routes::{Call, Nothing, Result, Routes};

pub fn routes(routes: Routes) -> Routes {
    routes
        .add("GET /api/conversations", "List the conversations, the latest first", list)
        .add("GET /api/conversations/{id}", "Read a conversation's turns", read)
        .add(
            "DELETE /api/conversations/{id}",
            "Remove a conversation, and all that came of it",
            delete,
        )
}

#[derive(Serialize, Type)]
struct Conversations {
    conversations: Vec<Conversation>,
}

async fn list(call: Call<Nothing>) -> Result<Json<Conversations>> {
    Ok(Json(Conversations { conversations: call.segue.conversations().await? }))
}

#[derive(Serialize, Type)]
struct Turns {
    turns: Vec<Turn>,
}

async fn read(Call { segue, id, .. }: Call<Nothing>) -> Result<Json<Turns>> {
    let turns = segue.turns(ConversationId(id)).await?;
    if turns.is_empty() {
        let missing = segue_app::library::Error::NotFound { what: "conversation", id };
        return Err(segue_app::Error::from(missing).into());
    }
    Ok(Json(Turns { turns }))
}

#[derive(Serialize, Type)]
struct DeletedConversation {
    removed: Losses,
}

async fn delete(Call { segue, id, .. }: Call<Nothing>) -> Result<Json<DeletedConversation>> {
    Ok(Json(DeletedConversation {
        removed: segue.delete_conversation(ConversationId(id), false).await?,
    }))
}
