//! Sizes past which input is refused. Each is far above real use; docs/library.md states them.

const MIB: u64 = 1 << 20;

/// One text field of a tag. A larger one is left out, and the rest of the tag is read.
pub const FIELD_BYTES: u64 = MIB;
/// A tag that has to be held whole: Ogg comments, or an unsynchronised ID3v2 tag.
pub const TAG_BYTES: u64 = 128 * MIB;
/// The text kept from one file's tags, all fields together.
pub const TAG_TEXT_BYTES: u64 = 8 * MIB;
/// Fields in a tag, and chunks, blocks or atoms side by side in a container.
pub const PARTS: usize = 100_000;
/// A title or a name is cut to this many characters.
pub const NAME_CHARS: usize = 1_000;
/// Artists, genres, moods or languages on one track.
pub const NAMES: usize = 100;
pub const COVER_BYTES: u64 = 64 * MIB;
/// A cover once decoded: 13,000 pixels square.
pub const COVER_PIXEL_BYTES: u64 = 512 * MIB;
pub const LYRICS_BYTES: u64 = MIB;
/// Lines of lyrics, with repeated stamps written out.
pub const LYRIC_LINES: usize = 50_000;
pub const CUE_BYTES: u64 = MIB;
pub const PLAYLIST_BYTES: u64 = 64 * MIB;
pub const PLAYLIST_ENTRIES: usize = 500_000;
pub const HISTORY_BYTES: u64 = 1024 * MIB;
/// Elements within elements, in a library XML.
pub const XML_DEPTH: usize = 32;
