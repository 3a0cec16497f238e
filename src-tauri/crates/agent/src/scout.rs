//! What the library lacks, looked for online. It says what to download, and leaves that to its caller.

use std::sync::LazyLock;

use futures::future::join_all;
use segue_domain::{
    Answer, Discovery, EntityKind, Find, Intent, Locale, Lookup, Offer, Origin, Phrasebook, Plan,
    ProfileId, StagedState, Stance, Wish, fold, phrasebook,
};
use segue_language::{Vocabulary, place_in};
use segue_library::{Library, Provenance, Result, Staged};
use segue_online::{Outage, Sources, web_address};

use crate::{Host, explain_failure};

static PHRASES: LazyLock<Phrasebook> = phrasebook!("online");

/// A shorter answer than this is worth adding to.
const FEW: usize = 3;
/// Of those that web pages name.
const SONGS_LOOKED_UP: usize = 4;

/// What an answer needs from outside the library.
#[derive(Debug, PartialEq)]
pub enum Errand {
    /// An address that the listener typed.
    Fetch(String),
    /// One of the last results: its place, from 1, or -1 for the last.
    Pick(Option<i32>),
    Owned(String),
    Look(Lookup),
}

impl Errand {
    /// `limit` is the most tracks that were asked for.
    pub fn of(text: &str, answer: &Answer, limit: Option<usize>) -> Option<Self> {
        let plan = &answer.plan;
        let wanted =
            || plan.parts.iter().filter(|part| part.stance == Stance::Want).map(|part| &part.wish);
        let owned = wanted().find_map(|wish| match wish {
            Wish::Title { name, .. } | Wish::Album { name, .. } | Wish::Work { name, .. } => {
                Some(name)
            }
            _ => None,
        });
        let lookup = lookup(plan);
        let count = wanted().find_map(|wish| {
            if let Wish::Count { tracks } = wish { Some(*tracks as usize) } else { None }
        });
        let is_short = answer.tracks.len() < FEW.min(limit.or(count).unwrap_or(FEW))
            && owned.is_none()
            && !wanted().any(|wish| {
                matches!(wish, Wish::Favourites | Wish::PlayedLately { .. } | Wish::Duration { .. })
            });
        match plan.intent {
            Intent::AcquireMusic => Some(match (address_in(text), place_in(text), owned) {
                (Some(address), ..) => Self::Fetch(address),
                (_, place @ Some(_), _) => Self::Pick(place),
                (.., Some(name)) if plan.missing.is_empty() => Self::Owned(name.clone()),
                _ if lookup.words.is_empty() => Self::Pick(None),
                _ => Self::Look(lookup),
            }),
            Intent::WebSearch => Some(Self::Look(Lookup { news: Some(text.into()), ..lookup })),
            Intent::GraphSearch | Intent::HybridSearch | Intent::VectorSearch => {
                (!lookup.words.is_empty() && (is_short || !plan.missing.is_empty()))
                    .then_some(Self::Look(lookup))
            }
            _ => None,
        }
    }
}

/// The names in a plan, or else its kinds of music.
fn lookup(plan: &Plan) -> Lookup {
    let wanted = || {
        plan.parts
            .iter()
            .filter(|part| part.stance == Stance::Want && part.origin != Origin::Inferred)
    };
    let missing = plan
        .missing
        .iter()
        .map(|missing| (&missing.name, missing.translated.as_ref().unwrap_or(&missing.name)));
    let known = wanted().filter_map(|part| match &part.wish {
        Wish::Artist { name, .. } | Wish::Title { name, .. } | Wish::Album { name, .. } => {
            Some((name, name))
        }
        _ => None,
    });
    let mut forms: Vec<_> = missing.chain(known).collect();
    if forms.is_empty() {
        let concepts = wanted().filter_map(|part| match &part.wish {
            Wish::Concept { id, .. } => Vocabulary::builtin().get(id),
            _ => None,
        });
        forms.extend(concepts.map(|concept| (&concept.en, &concept.zh)));
    }
    let (words, translated): (Vec<_>, Vec<_>) =
        forms.into_iter().map(|(a, b)| (a.as_str(), b.as_str())).unzip();
    Lookup {
        translated: (words != translated).then(|| translated.join(" ")),
        words: words.join(" "),
        ..Lookup::default()
    }
}

fn address_in(text: &str) -> Option<String> {
    let from = text.find("https://").or(text.find("http://"))?;
    let address =
        text[from..].split(|c: char| c.is_whitespace() || "，。”\"<>".contains(c)).next()?;
    web_address(address.trim_end_matches(['.', ',', '!', '?'])).map(Into::into)
}

pub struct Scout<'a> {
    pub library: &'a Library,
    pub profile: ProfileId,
    /// `None` while looking online is off.
    pub sources: Option<&'a Sources>,
    pub host: Option<&'a Host>,
    pub locale: Locale,
}

impl Scout<'_> {
    /// Adds what the web has to the answer, and returns what the request asks to download. `last` is the
    /// conversation's last discovery, and `playing` the result that is in the player.
    pub async fn run(
        &self,
        errand: Errand,
        answer: &mut Answer,
        last: Option<Discovery>,
        playing: Option<Find>,
    ) -> Result<Option<Provenance>> {
        let chosen = match errand {
            Errand::Fetch(address) => {
                (answer.notices, answer.plan.missing) = Default::default();
                return Ok(Some(Provenance::Address(address)));
            }
            Errand::Owned(name) => {
                answer.reply = self.say("owned", &name, "");
                None
            }
            Errand::Pick(place) => {
                let finds = last.as_ref().map_or(&[][..], |last| &last.finds);
                let listed = match place {
                    Some(place) if place < 0 => finds.last(),
                    Some(place) => (place as usize).checked_sub(1).and_then(|at| finds.get(at)),
                    None => playing.as_ref().or(finds.first()),
                };
                let chosen = listed.cloned();
                (answer.reply, answer.discovery) = (
                    self.say("which", "", ""),
                    last.map(|last| Discovery { staged: None, ..last }),
                );
                chosen
            }
            Errand::Look(lookup) => self.look(lookup, answer).await?,
        };
        let Some(find) = chosen else { return Ok(None) };
        let refusal = match find.offer {
            _ if self.sources.is_none() => "off",
            _ if find.in_library.is_some() => "owned",
            Offer::Download => return Ok(Some(Provenance::Catalogue(find.into()))),
            Offer::Stream => "stream-only",
            Offer::Trial => "trial-only",
            Offer::Nothing => "withheld",
        };
        answer.reply = self.say(refusal, &find.title, find.source.name());
        Ok(None)
    }

    /// One page of results, and a notice for each source that gave none.
    pub async fn discover(&self, lookup: Lookup) -> Result<(Discovery, Vec<String>)> {
        let Some(sources) = self.sources else {
            return Ok((Discovery { lookup, off: true, ..Discovery::default() }, Vec::new()));
        };
        let (mut discovery, mut outages) = sources.discover(&lookup).await;
        let mut notices = Vec::new();
        if let Some(host) = self.host.filter(|_| !discovery.pages.is_empty()) {
            match host.songs_in(&discovery.pages).await {
                Ok(songs) => add_songs(sources, &songs, &mut discovery, &mut outages).await,
                Err(error) => notices.push(self.blame(
                    "pages-unread",
                    "",
                    explain_failure(&error, self.locale),
                )),
            }
        }
        if lookup.news.is_some() && lookup.words.is_empty() && sources.engines.is_empty() {
            notices.push(self.say("no-engine", "", ""));
        }
        outages.sort_by_key(|(source, _)| *source);
        outages.dedup_by_key(|(source, _)| *source);
        notices.extend(
            outages.iter().map(|(source, error)| self.blame("outage", source, error.to_string())),
        );
        for find in &mut discovery.finds {
            find.in_library =
                self.library.find_song(self.profile, &find.title, &find.artists).await?;
        }
        Ok((discovery, notices))
    }

    /// Words how a download stands. `None` for one that a dry run left alone.
    pub fn report(&self, from: &Provenance, item: Option<&Staged>, answer: &mut Answer) {
        let Some(Staged { id, state, details, .. }) = item else {
            answer.reply = self.say(
                "would-download",
                &from.find().map_or_else(|| from.name(), |find| find.title.clone()),
                "",
            );
            return;
        };
        let phrase = match state {
            StagedState::Failed => "failed",
            StagedState::Staged => "staged",
            StagedState::Accepting | StagedState::Accepted => "owned",
            _ => "downloading",
        };
        let fills = [
            ("name", details.tags.title.as_str().into()),
            ("cause", details.cause.as_deref().unwrap_or_default().into()),
        ];
        answer.reply = PHRASES.say(self.locale, phrase, &fills);
        answer.discovery.get_or_insert_default().staged = Some(*id);
    }

    /// Returns the result that has the very title that a request to download gave.
    async fn look(&self, lookup: Lookup, answer: &mut Answer) -> Result<Option<Find>> {
        let (discovery, notices) = self.discover(lookup).await?;
        let is_acquiring = answer.intent == Intent::AcquireMusic;
        if is_acquiring || answer.intent == Intent::WebSearch {
            let phrase = match &discovery {
                Discovery { off: true, .. } => "off",
                Discovery { finds, pages, .. } if finds.is_empty() && pages.is_empty() => {
                    "found-nothing"
                }
                _ if is_acquiring => "choose",
                _ => "found",
            };
            answer.reply = self.say(phrase, "", "");
        }
        let missing = &answer.plan.missing;
        let is = |name: &String, kind: Option<EntityKind>| {
            let named =
                missing.iter().filter(|missing| kind.is_none_or(|kind| missing.kind == kind));
            named
                .flat_map(|missing| [&missing.name].into_iter().chain(&missing.translated))
                .any(|form| fold::identity(form) == fold::identity(name))
        };
        let artist = answer.plan.parts.iter().find_map(|part| {
            if let Wish::Artist { name, .. } = &part.wish { Some(name) } else { None }
        });
        // A lone name may have been taken for an artist's. With two, both have to match.
        let is_by = |find: &Find| match artist {
            Some(artist) => {
                find.artists.iter().any(|name| fold::identity(name) == fold::identity(artist))
            }
            None => {
                missing.len() == 1
                    || find.artists.iter().any(|name| is(name, Some(EntityKind::Artist)))
            }
        };
        let chosen = discovery
            .finds
            .iter()
            .find(|find| is_acquiring && is(&find.title, None) && is_by(find))
            .cloned();
        answer.notices.extend(notices);
        answer.discovery = Some(discovery);
        Ok(chosen)
    }

    fn say(&self, id: &str, name: &str, source: &str) -> String {
        PHRASES.say(self.locale, id, &[("name", name.into()), ("source", source.into())])
    }

    fn blame(&self, id: &str, source: &str, cause: String) -> String {
        PHRASES.say(self.locale, id, &[("source", source.into()), ("cause", cause.into())])
    }
}

/// Puts first those of `songs`, each a title and an artist, that a catalogue has.
async fn add_songs(
    sources: &Sources,
    songs: &[(String, String)],
    discovery: &mut Discovery,
    outages: &mut Vec<Outage>,
) {
    let songs = &songs[..songs.len().min(SONGS_LOOKED_UP)];
    let lookups: Vec<_> = songs
        .iter()
        .map(|(title, artist)| Lookup { words: format!("{title} {artist}"), ..Lookup::default() })
        .collect();
    let answers =
        join_all(lookups.iter().map(|lookup| sources.discover(lookup)).collect::<Vec<_>>()).await;
    for ((title, _), (found, failed)) in songs.iter().zip(answers).rev() {
        outages.extend(failed);
        if let Some(find) = found
            .finds
            .into_iter()
            .find(|find| fold::identity(&find.title) == fold::identity(title))
        {
            discovery.finds.retain(|other| *other != find);
            discovery.finds.insert(0, find);
        }
    }
}
