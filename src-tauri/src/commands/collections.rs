use segue_app::{ActId, library::Playlist};
use segue_domain::{Plan, PlaylistId, TrackId};

commands! { |segue|
    fn collections() -> Vec<Playlist> { segue.collections().await? }
    fn collection_tracks(id: PlaylistId) -> Vec<TrackId> { segue.collection_tracks(id).await? }
    fn create_collection(name: String, tracks: Vec<TrackId>) -> PlaylistId {
        segue.create_collection(&name, &tracks).await?
    }
    fn create_live_collection(name: String, plan: Plan) -> PlaylistId {
        segue.create_live_collection(&name, &plan).await?
    }
    fn add_to_collection(id: PlaylistId, tracks: Vec<TrackId>) -> () {
        segue.add_to_collection(id, &tracks).await?
    }
    fn set_collection_tracks(id: PlaylistId, tracks: Vec<TrackId>) -> ActId {
        segue.keep_undo(segue.set_collection_tracks(id, &tracks).await?)
    }
    fn rename_collection(id: PlaylistId, name: String) -> ActId {
        segue.keep_undo(segue.rename_collection(id, &name).await?)
    }
    fn reorder_collections(order: Vec<PlaylistId>) -> () { segue.reorder_collections(&order).await? }
    fn export_collection(id: PlaylistId, to: std::path::PathBuf) -> () { segue.export_collection(id, &to).await? }
    fn delete_collection(id: PlaylistId) -> ActId {
        segue.keep_undo(segue.delete_collection(id).await?)
    }
}
