//! Adding music, the music folders, and lists from and for other players.

use std::path::PathBuf;

use segue_app::{ActId, Folder, HistoryImport, PlaylistImport, library::Problem};
use segue_domain::RootId;

commands! { |segue|
    /// Folders, files or playlists. An `imported` event follows.
    fn add_music(paths: Vec<PathBuf>) -> () { segue.add_music(paths).await? }
    fn rescan() -> () {
        segue.retry_analysis().await?;
        segue.rescan().await?;
    }
    fn problems() -> Vec<Problem> { segue.problems().await? }
    fn folders() -> Vec<Folder> { segue.folders().await? }
    fn remove_folder(folder: RootId) -> ActId {
        segue.keep_undo(segue.remove_folder(folder).await?)
    }
    fn relocate_folder(folder: RootId, to: PathBuf) -> () {
        segue.relocate_folder(folder, &to).await?;
    }
    fn set_folder_encoding(folder: PathBuf, encoding: Option<String>) -> () {
        segue.set_folder_encoding(&folder, encoding.as_deref()).await?;
    }
    fn import_playlist(path: PathBuf) -> PlaylistImport { segue.import_playlist(&path, None).await? }
    fn import_history(path: PathBuf) -> HistoryImport { segue.import_history(&path, None).await? }
    fn export_history(to: PathBuf) -> u32 { segue.export_history(&to).await? }
}
