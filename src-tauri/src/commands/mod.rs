//! The web view's commands, a file for each feature. Each is one call into `app`.

use std::sync::Arc;

use tauri::Wry;
use tauri_specta::Commands;

/// Declares a file's commands, and its `GROUP`. A body may use `.await`, and `?` on an
/// [`segue_app::Error`]. After changing one, run `scripts/bindings`.
macro_rules! commands {
    (|$segue:ident| $(
        $(#[doc = $doc:literal])*
        fn $name:ident($($argument:ident: $type:ty),* $(,)?) -> $returned:ty { $($body:tt)* }
    )*) => {
        $(
            $(#[doc = $doc])*
            #[tauri::command]
            #[specta::specta]
            async fn $name(
                $segue: tauri::State<'_, segue_app::Segue>,
                $($argument: $type),*
            ) -> Result<$returned, segue_app::Error> {
                let _ = &$segue;
                let returned: $returned = { $($body)* };
                Ok(returned)
            }
        )*

        pub const GROUP: super::Group = super::Group {
            names: &[$(stringify!($name)),*],
            commands: || tauri_specta::collect_commands![$($name),*],
        };
    };
}

mod api;
mod ask;
mod backup;
mod browse;
mod chat;
mod collections;
mod edits;
mod files;
mod graph;
mod journeys;
mod memory;
mod online;
mod playback;
mod profiles;
mod settings;
mod setup;
mod staging;
mod undo;
mod window;

const GROUPS: &[Group] = &[
    // A line for each, in the order of the files.
    api::GROUP,
    ask::GROUP,
    backup::GROUP,
    browse::GROUP,
    chat::GROUP,
    collections::GROUP,
    edits::GROUP,
    files::GROUP,
    graph::GROUP,
    journeys::GROUP,
    memory::GROUP,
    online::GROUP,
    playback::GROUP,
    profiles::GROUP,
    settings::GROUP,
    setup::GROUP,
    staging::GROUP,
    undo::GROUP,
    window::GROUP,
];

pub struct Group {
    names: &'static [&'static str],
    commands: fn() -> Commands<Wry>,
}

/// Tauri takes one list of commands, so the files' lists are joined here.
pub fn all() -> Commands<Wry> {
    let handlers: Vec<_> = GROUPS.iter().map(|group| (group.names, (group.commands)().0)).collect();
    Commands(
        Arc::new(move |call| {
            let owner = handlers.iter().find(|(names, _)| names.contains(&call.message.command()));
            owner.is_some_and(|(_, handle)| handle(call))
        }),
        Arc::new(|types| {
            let mut all = (Commands::<Wry>::default().1)(types);
            for group in GROUPS {
                all.functions.extend(((group.commands)().1)(types).functions);
            }
            all
        }),
    )
}
