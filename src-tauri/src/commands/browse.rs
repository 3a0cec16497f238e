use segue_app::{
    ActId, Rating,
    library::{Album, Artist, Counts, HistoryEntry, Home, TrackQuery},
};
use segue_domain::{AlbumId, ArtistId, Lyrics, Track, TrackId};

commands! { |segue|
    fn counts() -> Counts { segue.counts().await? }
    fn home() -> Home { segue.home().await? }
    fn track_ids(query: TrackQuery) -> Vec<TrackId> { segue.track_ids(&query).await? }
    fn tracks(ids: Vec<TrackId>) -> Vec<Track> { segue.tracks(&ids).await? }
    fn lyrics(track: TrackId) -> Lyrics { segue.lyrics(track).await? }
    fn rate(ids: Vec<TrackId>, rating: Rating) -> ActId {
        segue.keep_undo(segue.rate(&ids, rating).await?)
    }
    fn history(before: Option<u32>, limit: u32) -> Vec<HistoryEntry> {
        segue.history(before, limit).await?
    }
    fn albums(artist: Option<ArtistId>) -> Vec<Album> { segue.albums(artist).await? }
    fn album(id: AlbumId) -> Album { segue.album(id).await? }
    fn find_albums(typed: String) -> Vec<AlbumId> { segue.find_albums(&typed).await? }
    fn artists() -> Vec<Artist> { segue.artists().await? }
    fn artist(id: ArtistId) -> Artist { segue.artist(id).await? }
    fn find_artists(typed: String) -> Vec<ArtistId> { segue.find_artists(&typed).await? }
    fn genres() -> Vec<String> { segue.genres().await? }
}
