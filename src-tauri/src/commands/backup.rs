use std::path::PathBuf;

use segue_app::{BackedUp, ExportKind, KeptBackup, Restored, Segue};

commands! { |segue|
    fn backup(to: PathBuf) -> BackedUp { Segue::backup(segue.data_dir(), &to).await? }
    fn restore(from: PathBuf) -> Restored { Segue::restore(segue.data_dir(), &from).await? }
    fn kept_backups() -> Vec<KeptBackup> { segue_app::kept_backups(segue.data_dir()) }
    /// Fails for a name that the export would refuse. Returns whether it would replace a file.
    fn check_export(kind: ExportKind, to: PathBuf) -> bool { segue.check_export(kind, &to).await? }
}
