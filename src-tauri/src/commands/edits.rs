use segue_app::{
    ActId,
    library::{Edit, Exclusion, TrackDetails},
};
use segue_domain::{ArtistId, Facet, Locale, TrackId};

commands! { |segue|
    fn details(track: TrackId, locale: Locale) -> TrackDetails { segue.details(track, locale).await? }
    fn known_labels(facet: Facet, locale: Locale) -> Vec<String> { segue.known_labels(facet, locale) }
    fn edit_tracks(ids: Vec<TrackId>, edit: Edit) -> ActId {
        segue.keep_undo(segue.edit_tracks(&ids, &edit).await?)
    }
    fn revert_edits(ids: Vec<TrackId>) -> ActId {
        segue.keep_undo(segue.revert_edits(&ids).await?)
    }
    fn merge_artists(from: ArtistId, into: ArtistId) -> ActId {
        segue.keep_undo(segue.merge_artists(from, into).await?)
    }
    fn unmerge_artist(artist: ArtistId) -> ActId {
        segue.keep_undo(segue.unmerge_artist(artist).await?)
    }
    fn remove_tracks(ids: Vec<TrackId>) -> () { segue.remove_tracks(&ids).await? }
    fn bring_back(ids: Vec<TrackId>) -> () { segue.bring_back(&ids).await? }
    fn exclusions() -> Vec<Exclusion> { segue.exclusions().await? }
    fn exclude(exclusion: Exclusion) -> () { segue.exclude(exclusion).await? }
    fn lift_exclusion(exclusion: Exclusion) -> () { segue.include(&exclusion).await? }
}
