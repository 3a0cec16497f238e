//! A track's cover as a thumbnail: from its tags, else from an image in its folder.

use std::{
    fs,
    io::Cursor,
    path::{Path, PathBuf},
};

use image::{
    DynamicImage, ImageError, ImageReader, codecs::jpeg::JpegEncoder, imageops::FilterType,
};
use xxhash_rust::xxh3::xxh3_128;

use crate::{
    FileKind, Unreadable, container, fields::Fields, limits, tags::disc_of_folder,
    text::read_bounded,
};

const JPEG_QUALITY: u8 = 88;
/// Best first. A name need only start with one of these.
const COVER_NAMES: [&str; 6] = ["cover", "folder", "front", "album", "封面", "artwork"];
const ARTWORK_FOLDERS: [&str; 4] = ["artwork", "covers", "scans", "art"];

/// A JPEG that fits a square of `side` pixels, never enlarged; `None` if there is no cover.
/// Fails only if no image can be used and one was refused.
///
/// Thumbnails are kept in `cache` under the image's hash, so an album shares one and none goes stale.
pub fn cover(audio: &Path, side: u32, cache: &Path) -> Result<Option<Vec<u8>>, Unreadable> {
    let mut fields = Fields::with_picture();
    container::walk(audio, &mut fields)?;
    let embedded = match fields.picture {
        Some(picture) => Some(Ok(picture.image)),
        None => fields.has_oversized_picture.then(|| Err(too_large())),
    };
    let beside = std::iter::once_with(|| folder_image(audio)).flatten();
    let beside = beside.map(|path| read_bounded(&path, "the cover", limits::COVER_BYTES));
    let mut outcome = Ok(None);
    for image in embedded.into_iter().chain(beside) {
        outcome = image.and_then(|image| cached_thumbnail(&image, side, cache)).map(Some);
        if outcome.is_ok() {
            break;
        }
    }
    outcome
}

pub(crate) fn too_large() -> Unreadable {
    Unreadable::TooLarge { what: "the cover", limit: limits::COVER_BYTES }
}

fn cached_thumbnail(image: &[u8], side: u32, cache: &Path) -> Result<Vec<u8>, Unreadable> {
    let path = cache.join(format!("{:032x}-{side}.jpg", xxh3_128(image)));
    // One that a kill or a full disk cut short lacks the closing mark, and is made again.
    if let Some(jpeg) = fs::read(&path).ok().filter(|jpeg| jpeg.ends_with(&[0xff, 0xd9])) {
        return Ok(jpeg);
    }
    let jpeg = thumbnail(image, side)?;
    if let Err(error) = fs::create_dir_all(cache).and_then(|()| fs::write(&path, &jpeg)) {
        tracing::warn!(%error, "cannot keep a thumbnail");
    }
    Ok(jpeg)
}

fn folder_image(audio: &Path) -> Option<PathBuf> {
    let folder = audio.parent()?;
    let album = folder.parent().filter(|_| disc_of_folder(folder).is_some());
    [Some(folder), album].into_iter().flatten().find_map(|folder| {
        let entries = list(folder);
        let mut artwork = entries.iter().filter(|path| ARTWORK_FOLDERS.contains(&&*stem(path)));
        best_image(&entries, audio)
            .or_else(|| artwork.find_map(|artwork| best_image(&list(artwork), audio)))
    })
}

fn list(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
}

/// One named after the track, else one named as covers are, else the only one there.
fn best_image(entries: &[PathBuf], audio: &Path) -> Option<PathBuf> {
    let is_image =
        |path: &&PathBuf| FileKind::of(path) == FileKind::Image && !stem(path).starts_with('.');
    let images: Vec<&PathBuf> =
        entries.iter().filter(is_image).filter(|path| path.is_file()).collect();
    let own_stem = stem(audio);
    let is_another_tracks = |image: &Path| {
        entries
            .iter()
            .any(|entry| FileKind::of(entry) == FileKind::Audio && stem(entry) == stem(image))
    };
    let rank = |image: &Path| match stem(image) {
        name if name == own_stem => Some((0, 0)),
        name if name.contains("back") => None,
        name => match COVER_NAMES.iter().position(|start| name.starts_with(start)) {
            Some(position) => Some((1 + position, name.len())),
            None if name.contains("front") => Some((usize::MAX, name.len())),
            None => (images.len() == 1 && !is_another_tracks(image)).then_some((usize::MAX, 0)),
        },
    };
    images.iter().filter_map(|&image| Some((rank(image)?, image))).min().map(|best| best.1.clone())
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn thumbnail(image: &[u8], side: u32) -> Result<Vec<u8>, Unreadable> {
    let refusal = |error| match error {
        ImageError::Limits(_) => {
            Unreadable::TooLarge { what: "the decoded cover", limit: limits::COVER_PIXEL_BYTES }
        }
        error => Unreadable::Damaged(format!("its cover is not a usable image ({error})")),
    };
    let mut reader = ImageReader::new(Cursor::new(image)).with_guessed_format()?;
    let mut allowed = image::Limits::default();
    allowed.max_alloc = Some(limits::COVER_PIXEL_BYTES);
    reader.limits(allowed);
    let small = shrink(reader.decode().map_err(refusal)?, side.max(1)).into_rgb8();
    let mut jpeg = Vec::new();
    JpegEncoder::new_with_quality(&mut jpeg, JPEG_QUALITY).encode_image(&small).map_err(refusal)?;
    Ok(jpeg)
}

fn shrink(image: DynamicImage, side: u32) -> DynamicImage {
    match image.width().max(image.height()) {
        longest if longest <= side => image,
        // Averaging whole pixels is quick, and looks as good once many go into each.
        longest if longest / side >= 3 => image.thumbnail(side, side),
        _ => image.resize(side, side, FilterType::CatmullRom),
    }
}
