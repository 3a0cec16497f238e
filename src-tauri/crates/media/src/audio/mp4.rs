//! Where the music lies in an MP4 track, between the encoder's priming and its padding. Symphonia
//! reads neither of the two places that say.

use std::io;
use std::ops::Range;

use symphonia::core::formats::FormatReader;

use super::bare::BareFile;

/// In the track's own ticks. `total` is the sum of its packets' durations, or 0 if unknown.
pub(super) fn music_range(
    file: &mut BareFile,
    reader: &mut dyn FormatReader,
    ticks_per_s: u32,
    total: u64,
) -> io::Result<Range<u64>> {
    let total = if total == 0 { u64::MAX } else { total };
    let stated = match itunes_range(reader) {
        // A tag copied over from another file describes that file.
        Some(range) if range.end <= total && total - range.end < LONGEST_PADDING => Some(range),
        _ => edit_range(file, ticks_per_s, total)?,
    };
    Ok(stated.filter(|range| !range.is_empty()).unwrap_or(0..total))
}

const LONGEST_PADDING: u64 = 8192;

/// `iTunSMPB` is hexadecimal fields: zero, priming, padding, length.
fn itunes_range(reader: &mut dyn FormatReader) -> Option<Range<u64>> {
    let mut metadata = reader.metadata();
    let tags = &metadata.skip_to_latest()?.media.tags;
    let text = tags.iter().find(|tag| tag.raw.key.ends_with("iTunSMPB"))?.raw.value.to_string();
    let field = |index| u64::from_str_radix(text.split_whitespace().nth(index)?, 16).ok();
    let (priming, length) = (field(1)?, field(3)?);
    Some(priming..priming.checked_add(length)?)
}

fn edit_range(file: &mut BareFile, ticks_per_s: u32, total: u64) -> io::Result<Option<Range<u64>>> {
    let Some(movie) = children(file, 0..file.len(), b"moov")?.pop() else { return Ok(None) };
    let (Some(header), Some(track)) =
        (descend(file, movie.clone(), &[b"mvhd"])?, sound_track(file, movie)?)
    else {
        return Ok(None);
    };
    let Some(list) = descend(file, track, &[b"edts", b"elst"])? else { return Ok(None) };
    let Some((start, duration)) = only_edit(file, list.start)? else { return Ok(None) };

    let is_wide = file.bytes_at(header.start)? == Some([1]);
    let timescale = file.bytes_at(header.start + if is_wide { 20 } else { 12 })?;
    let tick = f64::from(ticks_per_s) / f64::from(timescale.map_or(1, u32::from_be_bytes).max(1));
    let end = start.saturating_add((duration as f64 * tick).round() as u64);
    // The edit counts in the movie's coarse ticks; within one of them, the packets know better.
    let is_whole = duration == 0 || total.saturating_sub(end) as f64 <= tick;
    Ok(Some(start..if is_whole { total } else { end }))
}

/// The start and duration of a list's single edit. More than one is a montage, not a trim.
fn only_edit(file: &mut BareFile, list: u64) -> io::Result<Option<(u64, u64)>> {
    Ok(match file.bytes_at::<8>(list)? {
        Some([0, _, _, _, 0, 0, 0, 1]) => {
            let duration = file.bytes_at(list + 8)?.map(u32::from_be_bytes).map(u64::from);
            let start = file.bytes_at(list + 12)?.map(i32::from_be_bytes);
            start.and_then(|start| u64::try_from(start).ok()).zip(duration)
        }
        Some([1, _, _, _, 0, 0, 0, 1]) => {
            let duration = file.bytes_at(list + 8)?.map(u64::from_be_bytes);
            let start = file.bytes_at(list + 16)?.map(i64::from_be_bytes);
            start.and_then(|start| u64::try_from(start).ok()).zip(duration)
        }
        _ => None,
    })
}

fn sound_track(file: &mut BareFile, movie: Range<u64>) -> io::Result<Option<Range<u64>>> {
    for track in children(file, movie, b"trak")? {
        if descend(file, track.clone(), &[b"mdia", b"minf", b"smhd"])?.is_some() {
            return Ok(Some(track));
        }
    }
    Ok(None)
}

fn descend(
    file: &mut BareFile,
    mut body: Range<u64>,
    path: &[&[u8; 4]],
) -> io::Result<Option<Range<u64>>> {
    for kind in path {
        let Some(child) = children(file, body, kind)?.pop() else { return Ok(None) };
        body = child;
    }
    Ok(Some(body))
}

/// The bodies of the atoms of one kind that lie directly in `parent`.
fn children(
    file: &mut BareFile,
    parent: Range<u64>,
    kind: &[u8; 4],
) -> io::Result<Vec<Range<u64>>> {
    let mut found = Vec::new();
    let mut at = parent.start;
    while at < parent.end
        && let Some([a, b, c, d, name @ ..]) = file.bytes_at::<8>(at)?
    {
        let (header, size) = match u32::from_be_bytes([a, b, c, d]) {
            0 => (8, parent.end - at),
            1 => (16, file.bytes_at(at + 8)?.map_or(0, u64::from_be_bytes)),
            size => (8, u64::from(size)),
        };
        if size < header || size > parent.end - at {
            break;
        }
        if &name == kind {
            found.push(at + header..at + size);
        }
        at += size;
    }
    Ok(found)
}
