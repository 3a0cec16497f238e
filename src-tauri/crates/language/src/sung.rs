//! The language that a track is sung in.

use segue_domain::{ConceptId, Facet, LabelSource, TrackFacts, fold};
use whatlang::Script;

use crate::Vocabulary;

/// From its tags, else its lyrics, else the script of its title, else its folder; and whether tags
/// or lyrics said so. `None` when nothing tells: a title in Latin letters could be in any language.
pub(crate) fn language_of(track: &TrackFacts) -> Option<(ConceptId, bool)> {
    if let Some(tagged) = of_tags(track) {
        return Some((tagged, true));
    }
    let folder = track.folder.file_name().map(|name| name.to_string_lossy()).unwrap_or_default();
    let sung = track.lyrics_excerpt.as_deref().and_then(of_lyrics);
    let sure = sung.is_some();
    let written = sung.or_else(|| of_script(&track.title)).or_else(|| of_script(&folder));
    // Mandarin, Cantonese and much Japanese share one script, so a folder's name may refine it.
    let open = written.is_none() || written == Vocabulary::builtin().language_coded("cmn");
    Some((of_folder(&folder).filter(|_| open).or(written)?, sure))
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
        language_of(&facts).map(|(id, _)| id.0)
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
