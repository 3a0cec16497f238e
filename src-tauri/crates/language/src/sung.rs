//! The language that a track is sung in.

use segue_domain::{ConceptId, Facet, LabelSource, TrackFacts, fold};
use whatlang::{Detector, Lang, Script};

use crate::{Vocabulary, knowledge::KnownArtist};

/// How far a title, a folder or an artist can be trusted to tell one song's language.
const BY_NAMES: f32 = 0.7;
/// The detector's least confidence in a title. Most titles are too short to reach it.
const SURE_OF_TITLE: f64 = 0.5;
/// The languages that a title in Latin letters is tried against.
const TITLE_LANGUAGES: [Lang; 6] =
    [Lang::Eng, Lang::Spa, Lang::Por, Lang::Fra, Lang::Deu, Lang::Ita];

/// From its tags, else its lyrics, else the script of its title, else its folder, else the words of
/// its title, else its artist; with a confidence. `None` when nothing tells.
pub(crate) fn language_of(
    track: &TrackFacts,
    artist: Option<KnownArtist>,
) -> Option<(ConceptId, f32)> {
    if let Some(tagged) = of_tags(track) {
        return Some((tagged, 1.0));
    }
    let folder = track.folder.file_name().map(|name| name.to_string_lossy()).unwrap_or_default();
    let sung = track.lyrics_excerpt.as_deref().and_then(of_lyrics);
    let confidence = if sung.is_some() { 1.0 } else { BY_NAMES };
    let usual = artist.and_then(KnownArtist::language);
    let written = sung.or_else(|| of_script(&track.title)).or_else(|| of_script(&folder));
    let language = match written {
        // Mandarin, Cantonese and much Japanese share one script.
        Some(chinese) if chinese.0 == "lang-zh" => {
            let usual = usual.filter(|id| ["lang-yue", "lang-nan", "lang-ja"].contains(&&*id.0));
            of_folder(&folder).or(usual).unwrap_or(chinese)
        }
        Some(written) => written,
        None if artist.is_some_and(KnownArtist::is_instrumental) => of_folder(&folder)?,
        None => of_folder(&folder).or_else(|| of_names(&track.title, usual))?,
    };
    Some((language, confidence))
}

/// `usual` is the artist's language. An English title says little where that is another: many
/// Korean and Japanese songs have one.
fn of_names(title: &str, usual: Option<ConceptId>) -> Option<ConceptId> {
    // What follows a bracket is the release's word, such as "(Remastered Version)".
    let words = title.split(['(', '[']).next().unwrap_or(title);
    let detected = Detector::with_allowlist(TITLE_LANGUAGES.into()).detect(words);
    let sure = detected.filter(|info| info.confidence() >= SURE_OF_TITLE).map(|info| info.lang());
    match sure {
        Some(Lang::Eng) if usual.is_some() => usual,
        Some(language) => Vocabulary::builtin().language_coded(language.code()),
        None => usual,
    }
}

fn of_tags(track: &TrackFacts) -> Option<ConceptId> {
    let vocabulary = Vocabulary::builtin();
    let labels = |facet| track.labels.iter().filter(move |label| label.facet == facet);
    let stated = labels(Facet::Language).flat_map(|tag| vocabulary.resolve(tag.facet, &tag.name));
    let by_genre = labels(Facet::Genre)
        .filter(|label| label.source != LabelSource::Inferred)
        .flat_map(|tag| {
            let genres = vocabulary.resolve(Facet::Genre, &tag.name);
            let implied = genres.into_iter().flat_map(|id| vocabulary.implied(&id)).cloned();
            implied.chain(vocabulary.inside(Facet::Language, &tag.name))
        });
    stated.chain(by_genre).next()
}

/// A folder named for a language: `French`, `粤语经典`. `French Horn Concertos` is not one.
fn of_folder(name: &str) -> Option<ConceptId> {
    let vocabulary = Vocabulary::builtin();
    let one_word = !name.trim().contains(' ') || name.chars().any(fold::is_han);
    vocabulary.inside(Facet::Language, name).into_iter().next().filter(|_| one_word)
}

fn of_lyrics(lyrics: &str) -> Option<ConceptId> {
    let letters = lyrics.chars().filter(|c| c.is_alphabetic()).count();
    let east_asian = lyrics.chars().filter(|&c| east_asian_code(c).is_some()).count();
    // One character carries about as much as four letters, and English hooks are common.
    if east_asian * 5 > letters {
        return of_script(lyrics);
    }
    let detected = whatlang::detect(lyrics).filter(|info| info.confidence() > 0.25)?;
    Vocabulary::builtin().language_coded(detected.lang().code())
}

fn of_script(text: &str) -> Option<ConceptId> {
    let has = |code| text.chars().any(|c| east_asian_code(c) == Some(code));
    let code = match ["jpn", "kor", "cmn"].into_iter().find(|code| has(code)) {
        Some(code) => code,
        None if text.is_ascii() => return None,
        None => match whatlang::detect_script(text)? {
            Script::Cyrillic => "rus",
            Script::Greek => "ell",
            Script::Arabic => "ara",
            Script::Hebrew => "heb",
            Script::Devanagari => "hin",
            Script::Thai => "tha",
            _ => return None,
        },
    };
    Vocabulary::builtin().language_coded(code)
}

fn east_asian_code(c: char) -> Option<&'static str> {
    match c {
        '\u{3041}'..='\u{3096}' | '\u{30a1}'..='\u{30fa}' => Some("jpn"),
        '\u{ac00}'..='\u{d7a3}' => Some("kor"),
        c => fold::is_han(c).then_some("cmn"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::track;

    fn language(title: &str, change: impl FnOnce(&mut TrackFacts)) -> Option<String> {
        let mut facts = track(1, "Someone", title);
        change(&mut facts);
        language_of(&facts, None).map(|(id, _)| id.0)
    }

    #[test]
    fn tags_beat_lyrics_which_beat_the_title() {
        let spanish = "Caminando por la calle yo te vi, y desde entonces no puedo dormir. \
            Quiero que vuelvas conmigo, porque sin tus ojos las noches son muy largas";
        let lyrics = |facts: &mut TrackFacts| facts.lyrics_excerpt = Some(spanish.into());
        assert_eq!(language("夜空", |_| {}).unwrap(), "lang-zh");
        assert_eq!(language("夜空の星", |_| {}).unwrap(), "lang-ja");
        assert_eq!(language("夜空", lyrics).unwrap(), "lang-es");
        let tagged = language("夜空", |facts| {
            lyrics(facts);
            facts.labels.push(crate::fixtures::genre("Cantopop"));
        });
        assert_eq!(tagged.unwrap(), "lang-yue");
    }

    #[test]
    fn a_folder_tells_only_when_it_is_named_for_a_language() {
        let within = |title, folder: &str| language(title, |facts| facts.folder = folder.into());
        assert_eq!(within("夜空", "music/粤语经典").unwrap(), "lang-yue");
        assert_eq!(within("Allegro", "music/French Horn Concertos"), None);
        assert_eq!(within("Morning", "music"), None);
    }
}
