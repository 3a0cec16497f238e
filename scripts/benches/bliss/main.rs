//! Analyses each file that it is given, one after another.

use bliss_audio::decoder::{Decoder, symphonia::SymphoniaDecoder};

fn main() -> bliss_audio::BlissResult<()> {
    std::env::args().skip(1).try_for_each(|path| SymphoniaDecoder::song_from_path(path).map(drop))
}
