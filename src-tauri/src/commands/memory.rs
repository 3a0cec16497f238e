use std::path::PathBuf;

use segue_app::{
    Exchanged, KeptMessage, KeySource, Losses, Recollection,
    memories::{
        Actor, Change, Edge, Node, Operation, Options, Params, Preset, Question, Review, SpaceKey,
        SpaceSummary, Stats,
    },
};
use segue_domain::Locale;

commands! { |segue|
    fn portrait(locale: Locale) -> Vec<String> { segue.portrait(locale).await? }
    fn memory_spaces() -> Vec<SpaceSummary> { segue.memory_spaces().await? }
    fn create_space(name: String) -> SpaceKey { segue.create_space(&name).await? }
    fn sample_memory(name: String) -> SpaceKey { segue.sample_memory(&name).await? }
    fn delete_space(space: SpaceKey) -> () { segue.delete_space(&segue.memory(Some(space)).await?).await? }
    /// Here and below, no space means the profile's own.
    fn memories(space: Option<SpaceKey>, filter: String, most: usize) -> Vec<Node> {
        segue.memory(space).await?.listed(&filter, most).await?
    }
    fn memory_graph(space: Option<SpaceKey>, most: usize) -> (Vec<Node>, Vec<Edge>) { segue.memory(space).await?.graph(most).await? }
    fn memory_stats(space: Option<SpaceKey>) -> Stats { segue.memory(space).await?.stats().await? }
    fn memory_log(space: Option<SpaceKey>) -> Vec<Operation> { segue.memory(space).await?.operations().await? }
    fn review_memory(space: Option<SpaceKey>, threshold: f32, most: usize) -> Review {
        segue.memory(space).await?.review(threshold, most).await?
    }
    fn search_memory(space: Option<SpaceKey>, text: String, only_nodes: bool) -> Recollection {
        segue.search_memory(&segue.memory(space).await?, Question { only_nodes, ..Question::new(&text, 10) }).await?
    }
    /// The node that was made or changed, and the operation that can be undone.
    fn change_memory(space: Option<SpaceKey>, change: Change) -> (Option<String>, Option<u32>) {
        segue.memory(space).await?.change(Actor::Listener, change).await?
    }
    fn undo_memory(space: Option<SpaceKey>, operation: u32) -> () { segue.memory(space).await?.undo(operation).await? }
    fn messages(space: Option<SpaceKey>, filter: String, most: usize) -> Vec<KeptMessage> {
        segue.messages(&segue.memory(space).await?, &filter, most).await?
    }
    fn forget(space: Option<SpaceKey>, id: String, dry_run: bool) -> Losses {
        segue.forget(&segue.memory(space).await?, &id, dry_run).await?
    }
    fn memory_options(space: Option<SpaceKey>) -> Options { segue.memory(space).await?.options().await? }
    fn memory_params(space: Option<SpaceKey>) -> Params { segue.memory(space).await?.options().await?.params()? }
    fn pause_memory(space: Option<SpaceKey>, paused: bool) -> Options {
        segue.memory(space).await?.configure(|options| options.paused = paused).await?
    }
    fn set_memory_presets(space: Option<SpaceKey>, presets: Vec<Preset>) -> Options {
        segue.memory(space).await?.configure(|options| options.presets = presets).await?
    }
    fn set_memory_param(space: Option<SpaceKey>, name: String, value: Option<f64>) -> Options {
        segue.memory(space).await?.set_param(name, value).await?
    }
    fn import_memory(space: Option<SpaceKey>, path: PathBuf) -> Exchanged { segue.import_memory(&segue.memory(space).await?, &path).await? }
    fn export_memory(space: Option<SpaceKey>, to: PathBuf) -> Exchanged { segue.export_memory(&segue.memory(space).await?, &to).await? }
    fn embedding_key() -> KeySource { segue.embedding_key().await }
    fn set_embedding_key(key: String) -> () { segue.set_embedding_key(&key).await? }
}
