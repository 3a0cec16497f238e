use segue_app::{
    Asking, Losses, Saved, Thread,
    library::{Conversation, Turn},
};
use segue_domain::{
    Answer, ConversationId, Locale, MessageId, Plan, PlaylistId, RankedTrack, TrackId, TurnEvent,
    TurnId,
};
use tauri::ipc::Channel;

const SIMILAR_TRACKS: usize = 50;

commands! { |segue|
    /// The turn goes on if the page that asked has gone.
    fn ask(text: String, conversation: Option<ConversationId>, refines: Option<TurnId>, events: Channel<TurnEvent>) -> Answer {
        segue.ask(&text, asking(conversation, refines), &|event| drop(events.send(event))).await?
    }
    fn ask_plan(plan: Plan, conversation: Option<ConversationId>, refines: Option<TurnId>, events: Channel<TurnEvent>) -> Answer {
        segue.ask_plan(plan, asking(conversation, refines), &|event| drop(events.send(event))).await?
    }
    fn cancel_turn() -> () { segue.cancel_turn() }
    fn similar(track: TrackId, locale: Locale) -> Vec<RankedTrack> {
        segue.similar(track, SIMILAR_TRACKS, locale).await?
    }
    fn save_answer(name: String, saved: Saved, source: Option<MessageId>) -> PlaylistId {
        segue.save_answer(&name, &saved, source).await?
    }
    fn conversations() -> Vec<Conversation> { segue.conversations().await? }
    fn turns(conversation: ConversationId) -> Vec<Turn> { segue.turns(conversation).await? }
    fn delete_conversation(id: ConversationId, dry_run: bool) -> Losses { segue.delete_conversation(id, dry_run).await? }
}

fn asking(conversation: Option<ConversationId>, refines: Option<TurnId>) -> Asking {
    Asking {
        thread: conversation.map_or(Thread::New, Thread::Known),
        refines,
        acts: true,
        ..Asking::default()
    }
}
