use std::path::PathBuf;

use segue_app::{ActId, RadioStatus};
use segue_domain::{
    Journey, JourneyEdit, JourneyId, JourneyRequest, JourneySummary, Locale, RadioSeed, TrackId,
};
use tauri::ipc::Channel;

commands! { |segue|
    fn make_journey(request: JourneyRequest) -> Journey { segue.make_journey(&request).await? }
    fn journeys() -> Vec<JourneySummary> { segue.journeys().await? }
    fn journey(id: JourneyId) -> Journey { segue.journey(id).await? }
    fn edit_journey(id: JourneyId, edit: JourneyEdit) -> (Journey, ActId) {
        let (journey, undo) = segue.edit_journey(id, edit).await?;
        (journey, segue.keep_undo(undo))
    }
    fn delete_journey(id: JourneyId) -> ActId {
        segue.keep_undo(segue.delete_journey(id).await?)
    }
    fn play_journey(id: JourneyId, from: Option<TrackId>) -> () {
        segue.play_journey(id, from).await?
    }
    fn playing_journey() -> Option<JourneyId> { segue.playing_journey().await? }
    fn export_journey(id: JourneyId, path: PathBuf, percent: Channel<u8>) -> () {
        // The export goes on if the page that asked for it has gone.
        segue.export_journey(id, &path, move |share| drop(percent.send((100.0 * share) as u8))).await?
    }
    fn save_journey_card(path: PathBuf, png: Vec<u8>) -> () {
        segue.save_journey_card(&path, &png).await?
    }
    fn start_radio(seed: RadioSeed, locale: Locale) -> () { segue.start_radio(seed, locale).await? }
    /// Returns the reply if the words were a command.
    fn quick_play(text: String) -> Option<String> { segue.quick_play(&text).await? }
    fn radio() -> RadioStatus { segue.radio().await }
    fn set_endless(endless: bool) -> () { segue.set_endless(endless).await? }
}
