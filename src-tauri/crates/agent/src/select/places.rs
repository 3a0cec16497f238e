//! Finds the folders and the collections that a name means.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use futures::{FutureExt, future::BoxFuture};
use segue_domain::{Plan, TrackId, Wish, fold};
use segue_library::{Inventory, Playlist};

use super::{Result, Selector};
use crate::{PHRASES, turn::listed};

/// The most tracks that a live collection holds, unless its plan says how many.
pub const LIVE_TRACKS: usize = 100;
/// A live collection may draw on another, or on itself; this ends the chain.
const DEEPEST_COLLECTION: u8 = 2;
const COLLECTIONS_SHOWN: usize = 6;

impl Selector {
    /// The tracks of the collections of this name, in their order.
    pub(super) fn collection_tracks<'a>(
        &'a self,
        name: &'a str,
    ) -> BoxFuture<'a, Result<Vec<TrackId>>> {
        async move {
            let mut tracks = Vec::new();
            for collection in called(name, self.library.playlists(self.profile).await?) {
                match &collection.plan {
                    None => tracks.extend(self.library.playlist_tracks(collection.id).await?),
                    Some(plan) if self.collection_depth < DEEPEST_COLLECTION => {
                        let inner =
                            Self { collection_depth: self.collection_depth + 1, ..self.clone() };
                        let states_size = plan.parts.iter().any(|part| part.wish.is_size());
                        let limit = (!states_size).then_some(LIVE_TRACKS);
                        tracks.extend(inner.track_ids(plan, collection.id.0.into(), limit).await?);
                    }
                    Some(_) => {}
                }
            }
            Ok(tracks)
        }
        .boxed()
    }

    /// A notice for each folder and collection of the plan that does not exist.
    pub(crate) async fn absent_places(&self, plan: &Plan) -> Result<Vec<String>> {
        let mut notices = Vec::new();
        for part in &plan.parts {
            match &part.wish {
                Wish::Folder { name } if folders(name, &*self.inventory().await?).is_empty() => {
                    let fills = [("name", name.as_str().into())];
                    notices.push(PHRASES.say(plan.locale, "absent-folder", &fills));
                }
                Wish::Collection { name } => {
                    let all = self.library.playlists(self.profile).await?;
                    let names = all.iter().take(COLLECTIONS_SHOWN).map(|one| one.name.as_str());
                    let others = listed(names, plan.locale);
                    let count = all.len();
                    if called(name, all).is_empty() {
                        let fills = [
                            ("name", name.as_str().into()),
                            ("n", count.into()),
                            ("others", others.into()),
                        ];
                        notices.push(PHRASES.say(plan.locale, "absent-collection", &fills));
                    }
                }
                _ => {}
            }
        }
        Ok(notices)
    }
}

/// The folders with playable tracks that are, or lie under, a folder of this name or path. Failing
/// that, under one whose name holds these words, unless every folder does.
pub(super) fn folders(name: &str, inventory: &Inventory) -> HashSet<Arc<str>> {
    let wanted: Vec<String> = components(name).map(fold::identity).collect();
    if wanted.is_empty() {
        return HashSet::new();
    }
    let all: HashSet<&Arc<str>> = inventory.playable().map(|track| &track.folder).collect();
    let mut folded = HashMap::<&str, String>::new();
    for component in all.iter().flat_map(|path| components(path)) {
        folded.entry(component).or_insert_with(|| fold::identity(component));
    }
    let is_under = |path: &str| {
        let names: Vec<&String> = components(path).filter_map(|one| folded.get(one)).collect();
        names.windows(wanted.len()).any(|names| names.iter().copied().eq(&wanted))
    };
    let exact: HashSet<Arc<str>> =
        all.iter().copied().filter(|path| is_under(path)).cloned().collect();
    if !exact.is_empty() {
        return exact;
    }
    let alike: HashSet<&str> =
        folded.keys().copied().filter(|one| holds_words(one, name)).collect();
    let under_alike =
        all.iter().copied().filter(|path| components(path).any(|one| alike.contains(one)));
    let partial: HashSet<Arc<str>> = under_alike.cloned().collect();
    if partial.len() < all.len() { partial } else { HashSet::new() }
}

/// The collections of this name, or failing that those whose name holds these words.
fn called(name: &str, mut collections: Vec<Playlist>) -> Vec<Playlist> {
    let wanted = fold::identity(name);
    let is_exact = |collection: &Playlist| fold::identity(&collection.name) == wanted;
    let has_exact = collections.iter().any(is_exact);
    collections.retain(|one| if has_exact { is_exact(one) } else { holds_words(&one.name, name) });
    collections
}

fn components(path: &str) -> impl Iterator<Item = &str> {
    path.split(['/', '\\']).filter(|component| !matches!(component.trim(), "" | "~"))
}

/// Whole words only, but Chinese has no spaces: `Gym 2024` holds `gym`, and `Gymnopédies` does not.
fn holds_words(name: &str, words: &str) -> bool {
    let name = fold::words(name);
    let words = fold::words(words);
    match words.chars().any(fold::is_han) {
        true => name.contains(&words),
        false => !words.is_empty() && format!(" {name} ").contains(&format!(" {words} ")),
    }
}
