use segue_app::{ChatStatus, ChatTest};
use segue_domain::{Locale, UndoId};

commands! { |segue|
    /// Says where the key is, and never what it is.
    fn chat_status() -> ChatStatus { segue.chat_status().await }
    fn set_chat_key(key: String) -> () { segue.set_chat_key(&key).await? }
    fn test_chat(locale: Locale) -> ChatTest { segue.test_chat(locale).await? }
    fn chat_models() -> Vec<String> { segue.chat_models().await? }
    fn unlabelled_lyrics() -> u32 { segue.unlabelled_lyrics().await? }
    fn set_labelling(on: bool) -> () { segue.set_labelling(on).await? }
    fn can_undo(change: UndoId) -> bool { segue.can_undo(change).await? }
    fn undo(change: UndoId) -> () { segue.undo(change).await? }
}
