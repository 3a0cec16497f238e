use segue_app::{Check, SetupProgress};
use tauri::ipc::Channel;

commands! { |segue|
    fn has_models() -> bool { segue.has_models() }
    fn set_up(progress: Channel<SetupProgress>) -> () {
        segue_app::set_up(None, |step| drop(progress.send(step))).await?;
    }
    fn doctor() -> Vec<Check> { segue.doctor().await? }
}
