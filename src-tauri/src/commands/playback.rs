//! The player and its queue.

use segue_app::{
    ActId, CommandReport, EntryId, OutputDevice, PlayerStatus, QueueEntry, Repeat, Start,
};
use segue_domain::{Command, TrackId};

commands! { |segue|
    fn player_status() -> PlayerStatus { segue.player_status() }
    fn queue() -> Vec<QueueEntry> { segue.queue() }
    /// Like the next two, it leaves out disliked and resting tracks, and says how many it queued.
    fn play(tracks: Vec<TrackId>, start: Start) -> u32 { segue.play_list(tracks, start).await? }
    fn play_next(tracks: Vec<TrackId>) -> u32 { segue.play_next(tracks).await? }
    fn enqueue(tracks: Vec<TrackId>) -> u32 { segue.enqueue(tracks).await? }
    fn toggle_playback() -> () { segue.toggle_playback() }
    fn next_track() -> () { segue.next_track() }
    fn previous_track() -> () { segue.previous_track() }
    fn seek(position_s: f64) -> () { segue.seek(position_s) }
    fn jump_to(entry: EntryId) -> () { segue.jump_to(entry) }
    fn remove_entries(entries: Vec<EntryId>) -> ActId {
        segue.keep_undo(segue.remove_entries(&entries))
    }
    fn move_entries(entries: Vec<EntryId>, before: Option<EntryId>) -> () {
        segue.move_entries(&entries, before)
    }
    fn set_volume(volume: f32) -> () { segue.set_volume(volume) }
    fn set_shuffle(shuffle: bool) -> () { segue.set_shuffle(shuffle) }
    fn set_repeat(repeat: Repeat) -> () { segue.set_repeat(repeat) }
    fn run_command(command: Command) -> CommandReport { segue.command(&command).await? }
    fn output_devices() -> Vec<OutputDevice> { segue.output_devices().await? }
    fn waveform(track: TrackId) -> Vec<f32> { segue.waveform(track).await? }
}
