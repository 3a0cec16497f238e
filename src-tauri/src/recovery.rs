//! What is shown in place of the window when Segue cannot start.

use std::path::{Path, PathBuf};

use segue_app::{ErrorCode, Segue};
use tauri::{AppHandle, async_runtime};
use tauri_plugin_dialog::{
    DialogExt, MessageDialogButtons, MessageDialogKind, MessageDialogResult,
};

use crate::words;

/// Says why, and offers to restore a backup if the library is damaged.
pub fn give_up(app: &AppHandle, data_dir: &Path, error: anyhow::Error) {
    eprintln!("error: {error}");
    tracing::error!(%error, "cannot start");
    let is_damaged =
        error.downcast_ref::<segue_app::Error>().is_some_and(|it| it.code == ErrorCode::Damaged);
    let (app, data_dir) = (app.clone(), data_dir.to_owned());
    // These dialogs block, which the main thread must not.
    std::thread::spawn(move || {
        if !is_damaged {
            tell(&app, &error.to_string());
        } else if restore(&app, &data_dir, &error.to_string()) {
            return app.request_restart();
        }
        app.exit(1);
    });
}

/// Asks for a backup until one has been restored. Returns false if the listener quits.
fn restore(app: &AppHandle, data_dir: &Path, cause: &str) -> bool {
    while let Some(backup) = choose_backup(app, data_dir, cause) {
        match async_runtime::block_on(Segue::restore(data_dir, &backup)) {
            Ok(_) => return true,
            Err(error) => tell(app, &error.message),
        }
    }
    false
}

fn choose_backup(app: &AppHandle, data_dir: &Path, cause: &str) -> Option<PathBuf> {
    let locale = segue_app::system_locale();
    let choose = words::say(locale, "choose-backup");
    let quit = words::say(locale, "quit");
    let newest = segue_app::kept_backups(data_dir).into_iter().next().map(|kept| {
        (words::say_with(locale, "restore-newest", "date", &kept.local_time()), kept.path)
    });
    let buttons = match &newest {
        Some((label, _)) => {
            MessageDialogButtons::YesNoCancelCustom(label.clone(), choose.clone(), quit)
        }
        None => MessageDialogButtons::OkCancelCustom(choose.clone(), quit),
    };
    let question = app
        .dialog()
        .message(format!("{}\n\n{cause}", words::say(locale, "damaged")))
        .title(words::say(locale, "cannot-start"))
        .kind(MessageDialogKind::Error)
        .buttons(buttons);
    let MessageDialogResult::Custom(pressed) = question.blocking_show_with_result() else {
        return None;
    };
    if pressed == choose {
        return app.dialog().file().set_title(choose).blocking_pick_file()?.into_path().ok();
    }
    newest.filter(|(label, _)| *label == pressed).map(|(_, path)| path)
}

fn tell(app: &AppHandle, message: &str) {
    let title = words::say(segue_app::system_locale(), "cannot-start");
    app.dialog().message(message).title(title).kind(MessageDialogKind::Error).blocking_show();
}
