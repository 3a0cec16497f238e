//! The fields that Segue reads.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Key {
    Title,
    Artist,
    /// One artist a value, as MusicBrainz Picard writes beside the credit.
    Artists,
    MusicBrainzArtistId,
    Album,
    AlbumArtist,
    Compilation,
    Disc,
    Track,
    Date,
    OriginalDate,
    Genre,
    Mood,
    Language,
    Composer,
    Work,
    Movement,
    TrackGain,
    TrackPeak,
    AlbumGain,
    AlbumPeak,
    R128TrackGain,
    R128AlbumGain,
    /// Out of 5, 10 or 100, as its writer pleased.
    Rating,
    /// From 0 to 1.
    FmpsRating,
    /// From 1 to 255.
    Popularity,
    /// From 1 to 99.
    WindowsRating,
    Plays,
    Lyrics,
    SyncedLyrics,
    CueSheet,
}

impl Key {
    /// By the names that Vorbis comments, APE, ASF and the free-form fields of ID3 and MP4 share.
    pub fn named(name: &[u8]) -> Option<Self> {
        // Some names carry an owner or a language: `RATING:me@example.org`, `lyrics-eng`.
        let name = name.split(|byte| b":-".contains(byte)).next()?.iter().take(64);
        let name: Vec<u8> =
            name.filter(|byte| !b" _".contains(byte)).map(u8::to_ascii_uppercase).collect();
        Some(match name.as_slice() {
            b"TITLE" => Self::Title,
            b"ARTIST" => Self::Artist,
            b"ARTISTS" => Self::Artists,
            b"MUSICBRAINZARTISTID" | b"MUSICBRAINZ/ARTISTID" => Self::MusicBrainzArtistId,
            b"ALBUM" | b"ALBUMTITLE" => Self::Album,
            b"ALBUMARTIST" => Self::AlbumArtist,
            b"COMPILATION" | b"ISCOMPILATION" | b"TCMP" => Self::Compilation,
            b"DISC" | b"DISCNUMBER" | b"PARTOFSET" => Self::Disc,
            b"TRACK" | b"TRACKNUMBER" => Self::Track,
            b"DATE" | b"YEAR" => Self::Date,
            b"ORIGINALDATE" | b"ORIGINALYEAR" | b"ORIGINALRELEASEYEAR" => Self::OriginalDate,
            b"GENRE" => Self::Genre,
            b"MOOD" => Self::Mood,
            b"LANGUAGE" => Self::Language,
            b"COMPOSER" => Self::Composer,
            b"WORK" => Self::Work,
            b"MOVEMENTNAME" => Self::Movement,
            b"REPLAYGAINTRACKGAIN" => Self::TrackGain,
            b"REPLAYGAINTRACKPEAK" => Self::TrackPeak,
            b"REPLAYGAINALBUMGAIN" => Self::AlbumGain,
            b"REPLAYGAINALBUMPEAK" => Self::AlbumPeak,
            b"R128TRACKGAIN" => Self::R128TrackGain,
            b"R128ALBUMGAIN" => Self::R128AlbumGain,
            b"RATING" => Self::Rating,
            b"FMPSRATING" => Self::FmpsRating,
            b"SHAREDUSERRATING" => Self::WindowsRating,
            b"FMPSPLAYCOUNT" | b"PLAYCOUNT" | b"PLAYCOUNTER" => Self::Plays,
            b"LYRICS" | b"UNSYNCEDLYRICS" | b"USLT" => Self::Lyrics,
            b"SYNCEDLYRICS" => Self::SyncedLyrics,
            b"CUESHEET" => Self::CueSheet,
            _ => return None,
        })
    }
}
