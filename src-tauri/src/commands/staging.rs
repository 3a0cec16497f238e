use std::path::PathBuf;

use segue_app::{ActId, library::Provenance, provenances};
use segue_domain::{Find, Locale, StagedId, StagedItem, StagedTags, TrackId};

commands! { |segue|
    fn staging(locale: Locale) -> Vec<StagedItem> { segue.staging(locale).await? }
    fn staged_tags(id: StagedId) -> StagedTags { segue.staged_tags(id).await? }
    fn staged_waveform(id: StagedId) -> Vec<f32> { segue.staged_waveform(id).await? }
    /// Files, folders or addresses. They arrive in the background.
    fn stage(sources: Vec<PathBuf>) -> () {
        for source in sources {
            for from in provenances(&source)? {
                segue.stage_later(from).await?;
            }
        }
    }
    fn download(find: Find) -> () { segue.stage_later(Provenance::Catalogue(find.into())).await?; }
    fn retry_staged(id: StagedId) -> () { segue.retry_staged(id).await?; }
    fn cancel_staged(id: StagedId) -> () { segue.cancel_staged(id).await?; }
    fn edit_staged(id: StagedId, tags: StagedTags) -> () { segue.edit_staged(id, tags).await?; }
    fn preview(id: StagedId) -> () { segue.preview(id) }
    fn accept_staged(ids: Vec<StagedId>) -> Vec<TrackId> { segue.accept_staged(&ids).await? }
    fn reject_staged(ids: Vec<StagedId>) -> ActId {
        segue.keep_undo(segue.reject_staged_for_now(&ids).await?)
    }
}
