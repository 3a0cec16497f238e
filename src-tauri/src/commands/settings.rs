use segue_app::Settings;
use segue_domain::{Job, JobKind};

commands! { |segue|
    fn settings() -> Settings { segue.settings() }
    fn default_settings() -> Settings { Settings::default() }
    fn set_setting(key: String, json: String) -> () { segue.set_setting(&key, &json).await?; }
    fn reset_setting(key: String) -> () { segue.reset_setting(&key).await?; }
    fn jobs() -> Vec<Job> { segue.jobs().await? }
    fn pause_jobs(kind: JobKind, paused: bool) -> () { segue.pause_jobs(kind, paused).await? }
}
