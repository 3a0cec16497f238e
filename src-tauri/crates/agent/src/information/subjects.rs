//! Answers about one subject: a track, an album, an artist, or the listener.

use segue_domain::{AlbumId, ArtistId, Bounds, Fill, Part, Plan, TrackId, Wish};
use segue_language::chips;

use super::{MOST_NAMES, Result, paragraph, say, scope, tallies, wanted};
use crate::{
    Selector,
    select::{Reach, clock, is_name, times},
    turn::listed,
};

impl Selector {
    /// `None` when the plan names no track, album or artist, or narrows one by other parts.
    pub(super) async fn about_subjects(&self, plan: &Plan) -> Result<Option<String>> {
        if let Some((_, track)) = self.pointed_at(plan).await? {
            return Ok(Some(self.about_track(track, plan).await?));
        }
        if !scope(plan).parts.iter().all(is_name) {
            return Ok(None);
        }
        let names_album = wanted(plan).any(|part| matches!(part.wish, Wish::Album { .. }));
        let mut sentences = Vec::new();
        for part in &plan.parts {
            match part.wish {
                Wish::Album { id, .. } => sentences.push(self.about_album(id, plan).await?),
                Wish::Artist { id, .. } if !names_album => {
                    sentences.push(self.about_artist(id, plan).await?);
                    sentences.extend(self.about_tracks_of(part, plan).await?);
                }
                _ => {}
            }
        }
        Ok((!sentences.is_empty()).then(|| paragraph(plan, &sentences)))
    }

    pub(super) async fn now_playing(&self, plan: &Plan) -> Result<String> {
        Ok(match self.pointed_at(plan).await? {
            Some((_, track)) => {
                say(plan, "playing", &[("what", self.about_track(track, plan).await?.into())])
            }
            None => say(plan, "playing-nothing", &[]),
        })
    }

    pub(super) async fn why(&self, plan: &Plan) -> Result<String> {
        let Some((at, track)) = self.pointed_at(plan).await? else {
            return Ok(say(plan, "why-nothing", &[]));
        };
        let mut request = plan.clone();
        request.parts.remove(at);
        request.parts.retain(|part| !part.wish.is_size());
        let Some(ranked) = self.account_for(&request, track).await? else {
            return self.about_track(track, plan).await;
        };
        let fills = [
            ("name", ranked.track.title.into()),
            ("what", tallies::labels(&request).into()),
            ("reason", ranked.reason.into()),
        ];
        Ok(say(plan, if request.parts.is_empty() { "why-unasked" } else { "why" }, &fills))
    }

    pub(super) async fn about_listener(&self, plan: &Plan) -> Result<String> {
        let inventory = self.inventory().await?;
        let plays = self.plays(&Plan::default(), &inventory).await?;
        let total: u64 = plays.values().map(|count| u64::from(count.times)).sum();
        let mut sentences = self.portrait(plan.locale);
        if total > 0 {
            sentences.push(say(
                plan,
                "listener-plays",
                &[("n", total.into()), ("tracks", plays.len().into())],
            ));
        }
        Ok(if sentences.is_empty() {
            say(plan, "listener-unknown", &[])
        } else {
            paragraph(plan, &sentences)
        })
    }

    /// The track that the plan names or points at, and the place of the part that does.
    async fn pointed_at(&self, plan: &Plan) -> Result<Option<(usize, TrackId)>> {
        let title = wanted(plan).rfind(|part| matches!(part.wish, Wish::Title { .. }));
        let like = wanted(plan)
            .rfind(|part| matches!(&part.wish, Wish::Like { tracks, .. } if tracks.len() == 1));
        let Some(part) = title.or(like) else { return Ok(None) };
        let (Wish::Title { tracks, .. } | Wish::Like { tracks, .. }) = &part.wish else {
            return Ok(None);
        };
        // An artist or an album picks among the tracks of one title.
        let admitted = match tracks.len() {
            0 | 1 => Vec::new(),
            _ => self.admitted(&scope(plan), Reach::Owned).await?,
        };
        let track = tracks.iter().find(|track| admitted.contains(track)).or(tracks.first());
        Ok(plan.parts.iter().rposition(|other| other == part).zip(track.copied()))
    }

    async fn about_track(&self, id: TrackId, plan: &Plan) -> Result<String> {
        let locale = plan.locale;
        let track = self.library.track(self.profile, id).await?;
        let sound = listed(self.describe(id, locale).await?.iter().map(String::as_str), locale);
        let plays = Bounds::between(track.plays as f32, track.plays as f32);
        let facts = [
            ("fact-artist", track.credit),
            ("fact-album", track.album),
            ("fact-year", track.year.map(|year| year.to_string())),
            ("fact-genre", Some(listed(track.genres.iter().map(String::as_str), locale))),
            ("fact-length", track.duration_s.map(clock)),
            ("fact-tempo", track.bpm.map(|bpm| format!("{:.0}", bpm.0))),
            ("fact-key", track.key.map(|key| chips::key(key, locale))),
            ("fact-sound", Some(sound)),
            ("fact-plays", Some(chips::plays(plays, locale))),
        ];
        let fills = [("name", track.title.into()), ("facts", known_facts(facts, plan).into())];
        Ok(say(plan, "about-track", &fills))
    }

    async fn about_artist(&self, id: ArtistId, plan: &Plan) -> Result<String> {
        let artist = self.library.artist(id).await?;
        let albums = self.library.albums(Some(id)).await?;
        let titles =
            listed(albums.iter().take(MOST_NAMES).map(|album| album.title.as_str()), plan.locale);
        let fills: [(_, Fill); 4] = [
            ("name", artist.name.into()),
            ("n", artist.tracks.into()),
            ("albums", albums.len().into()),
            ("titles", titles.into()),
        ];
        Ok(say(plan, "about-artist", &fills))
    }

    /// The years, the genres, the plays and a few titles of one artist's tracks.
    async fn about_tracks_of(&self, artist: &Part, plan: &Plan) -> Result<Option<String>> {
        let locale = plan.locale;
        let own = scope(&Plan { locale, parts: vec![artist.clone()], ..Plan::default() });
        let inventory = self.inventory().await?;
        let plays = self.plays(&own, &inventory).await?;
        let mut tracks = self.tracks_in(&own, &inventory).await?;
        if tracks.is_empty() {
            return Ok(None);
        }
        tracks.sort_by_key(|track| std::cmp::Reverse(times(&plays, track)));
        let years = || tracks.iter().filter_map(|track| track.year);
        let years = years().min().zip(years().max()).map(|(first, last)| match first == last {
            true => first.to_string(),
            false => format!("{first}–{last}"),
        });
        let weighed: Vec<_> = tracks.iter().map(|&track| (track, 1)).collect();
        let genres = tallies::genres(&weighed, locale);
        let genres = listed(genres.iter().take(MOST_NAMES).map(|(name, _)| name.as_str()), locale);
        let total = tracks.iter().map(|track| times(&plays, track) as f32).sum();
        let facts = [
            ("fact-titles", Some(self.titles(&tracks, plan).await?)),
            ("fact-year", years),
            ("fact-genre", Some(genres)),
            ("fact-plays", Some(chips::plays(Bounds::between(total, total), locale))),
        ];
        Ok(Some(say(plan, "about-tracks", &[("facts", known_facts(facts, plan).into())])))
    }

    async fn about_album(&self, id: AlbumId, plan: &Plan) -> Result<String> {
        let album = self.library.album(id).await?;
        let names = [Some(album.title), album.artist, album.year.map(|year| year.to_string())];
        let fills = [
            ("name", listed(names.iter().flatten().map(String::as_str), plan.locale).into()),
            ("n", album.tracks.into()),
            ("minutes", (album.duration_s / 60.0).round().into()),
        ];
        Ok(say(plan, "about-album", &fills))
    }
}

/// Each fact that has a value, in its phrase.
fn known_facts(
    facts: impl IntoIterator<Item = (&'static str, Option<String>)>,
    plan: &Plan,
) -> String {
    let known = facts
        .into_iter()
        .filter_map(|(id, what)| Some((id, what.filter(|what| !what.is_empty())?)));
    let facts: Vec<_> = known.map(|(id, what)| say(plan, id, &[("what", what.into())])).collect();
    facts.join(" · ")
}
