//! Lets a folder's exclusion and encoding follow it, when a scan finds its files somewhere else.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use segue_library::Library;

use super::{Result, moves::Move};
use crate::disk::{self, PATIENCE};

/// Returns the folders whose files have to be read again, in the encoding that they now have.
pub(super) async fn follow(library: &Library, moves: &[Move]) -> Result<Vec<PathBuf>> {
    let mut to_read_again = Vec::new();
    for folder in library.folders_with_choices().await? {
        let Some((destination, moved)) = destination_of(&folder, moves) else { continue };
        // Files that were moved in among others do not bring their folder's choices to those.
        let there = library.known_files(&destination).await?;
        let holds_no_others = there.iter().filter(|file| file.available).count() <= moved;
        let is_same_folder = holds_no_others || destination.file_name() == folder.file_name();
        if is_same_folder
            && has_gone(&folder).await
            && library.move_folder_choices(&folder, &destination).await?
        {
            to_read_again.push(destination);
        }
    }
    Ok(to_read_again)
}

/// Where most of the files that left `folder` now lie as they lay in it, and how many do.
fn destination_of(folder: &Path, moves: &[Move]) -> Option<(PathBuf, usize)> {
    let mut left = 0;
    let mut counts = BTreeMap::<&Path, usize>::new();
    for Move { from, to } in moves {
        let Ok(inside) = from.strip_prefix(folder) else { continue };
        left += 1;
        let depth = inside.components().count();
        if let Some(destination) = to.ancestors().nth(depth).filter(|_| to.ends_with(inside)) {
            *counts.entry(destination).or_default() += 1;
        }
    }
    let (destination, moved) = counts.into_iter().find(|&(_, moved)| 2 * moved > left)?;
    Some((destination.to_owned(), moved))
}

/// A folder that was only emptied keeps its choices.
async fn has_gone(folder: &Path) -> bool {
    let asked = folder.to_owned();
    let exists = disk::attend(folder, PATIENCE, move |_| asked.try_exists());
    matches!(exists.await, Ok(Ok(false)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn destination(moves: &[(&str, &str)]) -> Option<(PathBuf, usize)> {
        let moves = moves.iter().map(|(from, to)| Move { from: from.into(), to: to.into() });
        destination_of(Path::new("/m/kids"), &moves.collect::<Vec<_>>())
    }

    #[test]
    fn a_folder_is_where_most_of_its_files_went_in_their_old_arrangement() {
        let together = [("/m/kids/a", "/nas/young/a"), ("/m/kids/cd/b", "/nas/young/cd/b")];
        assert_eq!(destination(&together), Some(("/nas/young".into(), 2)));
        assert_eq!(destination(&[("/m/kids/a", "/m/x/a"), ("/m/kids/b", "/m/y/b")]), None);
        assert_eq!(destination(&[("/m/kids/cd/a", "/m/other/a")]), None);
        assert_eq!(destination(&[("/m/kidsongs/a", "/m/x/a")]), None);
    }
}
