use std::path::PathBuf;

use segue_app::{
    Exchanged, KeySource, Recollection,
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
    fn delete_space(space: SpaceKey) -> () { segue.delete_space(&segue.memory(Some(space))?).await? }
    /// Here and below, no space means the profile's own.
    fn memories(space: Option<SpaceKey>, filter: String, most: usize) -> Vec<Node> {
        segue.memory(space)?.listed(&filter, most).await?
    }
    fn memory_graph(space: Option<SpaceKey>, most: usize) -> (Vec<Node>, Vec<Edge>) { segue.memory(space)?.graph(most).await? }
    fn memory_stats(space: Option<SpaceKey>) -> Stats { segue.memory(space)?.stats().await? }
    fn memory_log(space: Option<SpaceKey>) -> Vec<Operation> { segue.memory(space)?.operations().await? }
    fn review_memory(space: Option<SpaceKey>, threshold: f32, most: usize) -> Review {
        segue.memory(space)?.review(threshold, most).await?
    }
    fn search_memory(space: Option<SpaceKey>, text: String, only_nodes: bool) -> Recollection {
        segue.search_memory(&segue.memory(space)?, Question { only_nodes, ..Question::new(&text, 10) }).await?
    }
    /// The node that was made or changed, and the operation that can be undone.
    fn change_memory(space: Option<SpaceKey>, change: Change) -> (Option<String>, Option<u32>) {
        segue.memory(space)?.change(Actor::Listener, change).await?
    }
    fn undo_memory(space: Option<SpaceKey>, operation: u32) -> () { segue.memory(space)?.undo(operation).await? }
    fn forget(space: Option<SpaceKey>, id: String) -> () { segue.forget(&segue.memory(space)?, &id).await? }
    fn memory_options(space: Option<SpaceKey>) -> Options { segue.memory(space)?.options().await? }
    fn memory_params(space: Option<SpaceKey>) -> Params { segue.memory(space)?.options().await?.params()? }
    fn pause_memory(space: Option<SpaceKey>, paused: bool) -> Options {
        segue.memory(space)?.configure(|options| options.paused = paused).await?
    }
    fn set_memory_presets(space: Option<SpaceKey>, presets: Vec<Preset>) -> Options {
        segue.memory(space)?.configure(|options| options.presets = presets).await?
    }
    fn set_memory_param(space: Option<SpaceKey>, name: String, value: Option<f64>) -> Options {
        segue.memory(space)?.set_param(name, value).await?
    }
    fn import_memory(space: Option<SpaceKey>, path: PathBuf) -> Exchanged { segue.import_memory(&segue.memory(space)?, &path).await? }
    fn export_memory(space: Option<SpaceKey>, to: PathBuf) -> Exchanged { segue.export_memory(&segue.memory(space)?, &to).await? }
    fn embedding_key() -> KeySource { segue.embedding_key().await }
    fn set_embedding_key(key: String) -> () { segue.set_embedding_key(&key).await? }
}
