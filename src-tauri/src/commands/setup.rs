use segue_app::{Check, EncoderChoice, Extras, Hearing, SetupProgress};
use segue_domain::Locale;
use tauri::ipc::Channel;

commands! { |segue|
    fn has_models() -> bool { segue.has_models() }
    fn set_up(cuda: bool, progress: Channel<SetupProgress>) -> () {
        segue_app::set_up(None, Extras { cuda, clap: false }, |step| drop(progress.send(step))).await?;
    }
    fn hearing() -> Hearing { segue.hearing().await? }
    fn choose_encoder(choice: EncoderChoice, progress: Channel<SetupProgress>) -> () {
        segue.choose_encoder(choice, |step| drop(progress.send(step))).await?
    }
    fn recent_logs() -> Vec<String> { segue.recent_logs()? }
    fn doctor(locale: Locale) -> Vec<Check> { segue.doctor(locale).await? }
}
