//! The doctor's checks of the data folder. They need no open library.

use std::path::Path;

use segue_domain::Locale;
use segue_library::Library;

use super::doctor::{Check, Checked, FINDINGS};
use crate::{Error, backup::databases, data_folder, kept_backups};

/// What can be said of a data folder whose library did not open.
pub async fn check_unopened(dir: &Path, failure: &Error, locale: Locale) -> Vec<Check> {
    let library = Check::new(Checked::Library, true, Err(failure.message.clone()));
    [library].into_iter().chain(check_rest(dir, locale).await).collect()
}

/// Reads the whole of the library's database, and returns its first fault with the remedy.
pub(super) async fn library_fault(dir: &Path, locale: Locale) -> Option<String> {
    Library::database(dir).check().await.err().map(|fault| describe(fault, locale))
}

/// Checks memory, the kept backups and the permissions.
pub(super) async fn check_rest(dir: &Path, locale: Locale) -> [Check; 3] {
    let [_, database] = databases(dir);
    let checked = if database.is_new() { Ok(()) } else { database.check().await };
    let memory = checked
        .map(|()| FINDINGS.say(locale, "sound", &[]))
        .map_err(|fault| describe(fault, locale));

    let backups = match kept_backups(dir).first() {
        Some(newest) => {
            FINDINGS.say(locale, "newest-backup", &[("path", newest.path.to_string_lossy().into())])
        }
        None => FINDINGS.say(locale, "no-backup", &[]),
    };
    let privacy = match data_folder::shared_paths(dir).last() {
        Some(path) => {
            Err(FINDINGS.say(locale, "shared", &[("path", path.to_string_lossy().into())]))
        }
        None if cfg!(unix) => Ok(FINDINGS.say(locale, "private", &[])),
        None => Ok(FINDINGS.say(locale, "as-folder", &[])),
    };
    [
        Check::new(Checked::Memory, true, memory),
        Check::new(Checked::Backups, false, Ok(backups)),
        Check::new(Checked::Privacy, false, privacy),
    ]
}

fn describe(fault: segue_sqlite::Error, locale: Locale) -> String {
    match fault {
        segue_sqlite::Error::Damaged { detail } => {
            FINDINGS.say(locale, "damaged", &[("fault", detail.into())])
        }
        other => other.to_string(),
    }
}
