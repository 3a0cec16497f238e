use std::path::PathBuf;

use segue_app::Segue;

commands! { |segue|
    fn backup(to: PathBuf) -> () { segue.backup(&to).await? }
    /// Returns where the library as it was has been kept.
    fn restore(from: PathBuf) -> String {
        Segue::restore(segue.data_dir(), &from).await?.display().to_string()
    }
}
