//! Answers a question about the library, an artist, an album or a track, from the record alone.

use segue_domain::{AlbumId, Answer, ArtistId, Fill, Locale, Plan, Stance, TrackId, Wish};
use segue_library::Result;

use crate::{PHRASES, SelectError, Selector, turn::listed};

const MOST_NAMES: usize = 5;

impl Selector {
    pub(crate) async fn inform(&self, plan: &Plan) -> Result<Answer, SelectError> {
        let locale = plan.locale;
        let wanted: Vec<_> = plan
            .parts
            .iter()
            .filter(|part| part.stance == Stance::Want)
            .map(|part| &part.wish)
            .collect();
        let title = wanted.iter().find_map(|wish| match wish {
            Wish::Title { tracks, .. } => tracks.first().copied(),
            _ => None,
        });
        // An artist picks among the tracks of one title.
        let version = match title {
            Some(_) => self.select(plan, 0, Some(1)).await?.tracks.pop(),
            None => None,
        };
        let title = version.map(|ranked| ranked.track.id).or(title);
        let reply = match (title, &wanted[..], plan.missing.first()) {
            (Some(track), ..) => self.about_track(track, locale).await?,
            (_, [Wish::Artist { id, .. }], _) => self.about_artist(*id, locale).await?,
            (_, [Wish::Album { id, .. }, ..] | [.., Wish::Album { id, .. }], _) => {
                self.about_album(*id, locale).await?
            }
            (_, [], Some(missing)) => {
                PHRASES.say(locale, "only-absent", &[("name", missing.name.as_str().into())])
            }
            _ if !plan.parts.iter().any(|part| part.hard) => self.about_library(locale).await?,
            _ => {
                let count = self.count(std::slice::from_ref(plan)).await?[0];
                let what = listed(
                    plan.parts.iter().filter(|part| part.hard).map(|part| part.label.as_str()),
                    locale,
                );
                PHRASES.say(locale, "about-count", &[("n", count.into()), ("what", what.into())])
            }
        };
        Ok(Answer { reply, ..Answer::default() })
    }

    async fn about_track(&self, id: TrackId, locale: Locale) -> Result<String, SelectError> {
        let track = self.library.track(self.profile, id).await?;
        let sound =
            Some(listed(self.describe(id, locale).await?.iter().map(String::as_str), locale));
        let facts = [
            ("fact-artist", track.credit),
            ("fact-album", track.album),
            ("fact-year", track.year.map(|year| year.to_string())),
            ("fact-genre", Some(listed(track.genres.iter().map(String::as_str), locale))),
            (
                "fact-length",
                track
                    .duration_s
                    .map(|seconds| format!("{}:{:02}", seconds as u32 / 60, seconds as u32 % 60)),
            ),
            ("why-tempo", track.bpm.map(|bpm| format!("{:.0}", bpm.0))),
            ("fact-key", track.key.map(String::from)),
            ("fact-sound", sound),
        ];
        let known = facts
            .into_iter()
            .filter_map(|(id, what)| Some((id, what.filter(|what| !what.is_empty())?)));
        let facts: Vec<_> =
            known.map(|(id, what)| PHRASES.say(locale, id, &[("what", what.into())])).collect();
        Ok(PHRASES.say(
            locale,
            "about-track",
            &[("name", track.title.into()), ("facts", facts.join(" · ").into())],
        ))
    }

    async fn about_artist(&self, id: ArtistId, locale: Locale) -> Result<String> {
        let (artist, albums) =
            (self.library.artist(id).await?, self.library.albums(Some(id)).await?);
        let titles =
            listed(albums.iter().take(MOST_NAMES).map(|album| album.title.as_str()), locale);
        let fills: [(_, Fill); 4] = [
            ("name", artist.name.into()),
            ("n", artist.tracks.into()),
            ("albums", albums.len().into()),
            ("titles", titles.into()),
        ];
        Ok(PHRASES.say(locale, "about-artist", &fills))
    }

    async fn about_album(&self, id: AlbumId, locale: Locale) -> Result<String> {
        let album = self.library.album(id).await?;
        let facts = [album.artist, album.year.map(|year| year.to_string())];
        let fills = [
            (
                "name",
                listed(
                    [album.title.as_str()]
                        .into_iter()
                        .chain(facts.iter().flatten().map(String::as_str)),
                    locale,
                )
                .into(),
            ),
            ("n", album.tracks.into()),
            ("minutes", (album.duration_s / 60.0).round().into()),
        ];
        Ok(PHRASES.say(locale, "about-album", &fills))
    }

    async fn about_library(&self, locale: Locale) -> Result<String> {
        let (counts, mut artists) = (self.library.counts().await?, self.library.artists().await?);
        artists.sort_by_key(|artist| std::cmp::Reverse(artist.tracks));
        let fills = [
            ("n", counts.tracks.into()),
            ("albums", counts.albums.into()),
            ("artists", counts.artists.into()),
            ("hours", ((counts.duration_s / 360.0).round() / 10.0).into()),
            (
                "leaders",
                listed(artists.iter().take(MOST_NAMES).map(|artist| artist.name.as_str()), locale)
                    .into(),
            ),
        ];
        Ok(PHRASES.say(locale, "about-library", &fills))
    }
}
