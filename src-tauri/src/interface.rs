//! Where the web view's files come from.

/// A release carries the interface within it.
#[cfg(not(debug_assertions))]
pub fn context() -> tauri::Context {
    tauri::generate_context!()
}

/// A debug build reads `ui/dist` as it runs, so a change there needs no compiling of Rust.
/// `SEGUE_UI_DIR` names another folder.
#[cfg(debug_assertions)]
pub fn context() -> tauri::Context {
    tauri::generate_context!(assets = on_disk::Dist)
}

#[cfg(debug_assertions)]
mod on_disk {
    use std::{
        borrow::Cow,
        path::{Component, Path},
    };

    use tauri::utils::assets::{AssetKey, AssetsIter, CspHash};

    const DIST: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/ui/dist");

    pub struct Dist;

    impl tauri::Assets<tauri::Wry> for Dist {
        fn get(&self, key: &AssetKey) -> Option<Cow<'_, [u8]>> {
            let path = Path::new(key.as_ref().trim_start_matches('/'));
            if !path.components().all(|part| matches!(part, Component::Normal(_))) {
                return None;
            }
            let dist = std::env::var_os("SEGUE_UI_DIR").unwrap_or_else(|| DIST.into());
            std::fs::read(Path::new(&dist).join(path)).ok().map(Cow::Owned)
        }

        fn iter(&self) -> Box<AssetsIter<'_>> {
            Box::new(std::iter::empty())
        }

        fn csp_hashes(&self, _: &AssetKey) -> Box<dyn Iterator<Item = CspHash<'_>> + '_> {
            Box::new(std::iter::empty())
        }
    }
}
