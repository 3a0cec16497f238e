use super::*;
use crate::audio::AudioError;

/// Four seconds and a bit: a whole number of no codec's packets.
const FRAMES: usize = 200_003;

/// Decodes to exactly the source's length, in step with ffmpeg, and seeks to the sample.
fn assert_gapless(name: &str, rate: u32, options: &str, ffmpeg: Option<PathBuf>) {
    let studio = Studio::new();
    let source = sweep(rate, FRAMES);
    let encoded = studio.encode(&studio.wav("source.wav", rate, 2, &source), name, options);
    let reference = decoded_by_ffmpeg(&encoded);
    // No extension to go by, and a name that a shell or ffmpeg could take for something else.
    let path = studio.write("-i $(x) 'a' %d;é", &std::fs::read(encoded).unwrap());

    let mut decoder = Decoder::open_with(&path, Span::default(), ffmpeg.as_deref()).unwrap();
    assert_eq!((decoder.rate(), decoder.channels()), (rate, 2));
    let whole = drain(&mut decoder);
    assert_eq!(whole.len() / 2, FRAMES);
    // Only after AAC does ffmpeg leave padding on, and never a whole packet of it.
    let spare = if options.contains("aac") { 1023 } else { 0 };
    assert!((FRAMES..=FRAMES + spare).contains(&(reference.len() / 2)), "{}", reference.len() / 2);
    assert!(rms_difference(&whole, &reference) < 2e-3, "{}", rms_difference(&whole, &reference));
    assert!(rms_difference(&whole, &source) < 0.03);
    assert_eq!(decoder.measure_duration_s().unwrap(), FRAMES as f64 / f64::from(rate));

    for frame in [150_001, 7, 60_000, FRAMES - 100, 0, FRAMES, 9 * FRAMES, 99_999] {
        decoder.seek(frame as f64 / f64::from(rate)).unwrap();
        let (rest, expected) = (drain(&mut decoder), &whole[frame.min(FRAMES) * 2..]);
        assert_eq!(rest.len(), expected.len(), "from {frame}");
        let start = &rest[..rest.len().min(2000)];
        assert!(rest.is_empty() || rms_difference(start, expected) < 2e-3, "from {frame}");
    }
}

macro_rules! gapless {
    ($($test:ident: $name:literal, $rate:literal, $options:literal;)*) => {$(
        #[test]
        fn $test() {
            assert_gapless($name, $rate, $options, None);
        }
    )*};
}

gapless! {
    mp3: "a.mp3", 44_100, "-b:a 192k";
    mp3_vbr_at_a_low_rate: "a.mp3", 22_050, "-q:a 2";
    flac: "a.flac", 96_000, "";
    flac_in_ogg: "a.oga", 44_100, "-c:a flac";
    vorbis: "a.ogg", 44_100, "-c:a libvorbis -q:a 6";
    opus: "a.ogg", 48_000, "-c:a libopus -b:a 192k";
    aac_with_its_index_last: "a.m4a", 44_100, "-c:a aac -b:a 256k -aac_pns 0";
    aac_with_its_index_first: "a.m4a", 48_000, "-c:a aac -b:a 256k -aac_pns 0 -movflags faststart";
    alac: "a.m4a", 44_100, "-c:a alac";
    wav: "a.wav", 44_100, "-c:a pcm_s24le";
    aiff: "a.aiff", 44_100, "";
}

#[test]
fn wavpack_through_ffmpeg() {
    assert_gapless("a.wv", 44_100, "", crate::audio::ffmpeg());
}

#[test]
fn aac_is_trimmed_by_the_itunes_tag() {
    let studio = Studio::new();
    let source = sweep(44_100, FRAMES);
    let wav = studio.wav("source.wav", 44_100, 2, &source);
    let path = studio.encode(&wav, "a.m4a", "-c:a aac -b:a 256k -use_editlist 0");
    let mut tag = lofty::mp4::Ilst::new();
    tag.insert(lofty::mp4::Atom::new(
        lofty::mp4::AtomIdent::Freeform {
            mean: "com.apple.iTunes".into(),
            name: "iTunSMPB".into(),
        },
        lofty::mp4::AtomData::UTF8(format!(" 00000000 00000400 00000000 {:016X}", FRAMES - 500)),
    ));
    lofty::tag::TagExt::save_to_path(&tag, &path, Default::default()).unwrap();

    let decoded = drain(&mut open_without_ffmpeg(&path));
    assert_eq!(decoded.len() / 2, FRAMES - 500);
    assert!(rms_difference(&decoded, &source) < 0.03);
}

#[test]
fn cue_spans_join_into_the_whole_file() {
    let studio = Studio::new();
    let wav = studio.wav("source.wav", 44_100, 2, &sweep(44_100, FRAMES));
    let path = studio.encode(&wav, "image.flac", "");
    let (first, second) = (1.0 + 37.0 / 75.0, 3.0 + 1.0 / 75.0);
    let joined: Vec<f32> = [(0.0, Some(first)), (first, Some(second)), (second, None)]
        .into_iter()
        .flat_map(|(start_s, end_s)| {
            drain(&mut Decoder::open(&path, Span { start_s, end_s }).unwrap())
        })
        .collect();
    assert!(joined == drain(&mut open_without_ffmpeg(&path)));
}

#[test]
fn formats_that_need_ffmpeg_play_with_it_and_name_it_without() {
    let studio = Studio::new();
    let wav = studio.wav("source.wav", 44_100, 2, &sweep(44_100, FRAMES));
    let cases = [
        (studio.encode(&wav, "a.wma", ""), "WMA"),
        (studio.encode(&wav, "a.wv", ""), "WavPack"),
        (studio.write("a.dsf", &dsf_of_silence(400)), "DSD"),
        (studio.encode(&wav, "a.m4a", "-ac 6"), "HE-AAC or surround AAC"),
    ];
    for (path, format) in cases {
        let refusal = Decoder::open_with(&path, Span::default(), None).err().unwrap();
        assert!(matches!(refusal, AudioError::NeedsFfmpeg(name) if name == format), "{refusal}");
        let mut decoder = Decoder::open(&path, Span::default()).unwrap();
        assert!(decoder.rate() <= 192_000 && decoder.channels() == 2);
        let heard_s = drain(&mut decoder).len() as f64 / 2.0 / f64::from(decoder.rate());
        assert!((heard_s - 4.55).abs() < 0.12, "{format}: {heard_s}");
        assert!((decoder.duration_s().unwrap() - heard_s).abs() < 0.1, "{format}");
    }
}

/// Stereo DSD64, in blocks of 4096 bytes a channel.
fn dsf_of_silence(blocks: u64) -> Vec<u8> {
    let len = blocks * 2 * 4096;
    let mut file = b"DSD ".to_vec();
    file.extend([28, 92 + len, 0].map(u64::to_le_bytes).concat());
    file.extend([b"fmt ", &52u64.to_le_bytes()[..]].concat());
    file.extend([1, 0, 2, 2, 2_822_400, 1].map(u32::to_le_bytes).concat());
    file.extend([blocks * 4096 * 8, 4096].map(u64::to_le_bytes).concat());
    file.extend([b"data", &(12 + len).to_le_bytes()[..]].concat());
    file.resize(file.len() + len as usize, 0x69);
    file
}

#[test]
fn aac_that_may_hide_sbr_prefers_ffmpeg_but_plays_without() {
    let studio = Studio::new();
    let wav = studio.wav("source.wav", 22_050, 2, &sweep(22_050, 30_000));
    let path = studio.encode(&wav, "a.m4a", "");
    assert!(crate::audio::native::Native::open(&path).unwrap().is_second_best());
    assert!(drain(&mut Decoder::open(&path, Span::default()).unwrap()) == decoded_by_ffmpeg(&path));
    assert_eq!(drain(&mut open_without_ffmpeg(&path)).len(), 60_000);
}
