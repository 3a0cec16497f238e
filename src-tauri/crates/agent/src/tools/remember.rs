//! The `remember` tool.

use schemars::JsonSchema;
use segue_domain::{Facet, Preference, Signal, SignalKind, Stance, Subject, Wish};
use segue_language::Leaning;
use segue_library::{Reversal, Said, Source};
use segue_llm::{Access, Tool};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Desk, Kind, Result, refused};
use crate::statement_for;

#[derive(Deserialize, JsonSchema)]
pub struct Remember {
    about: About,
    name: String,
    /// Picks among tracks of one name.
    artist: Option<String>,
    /// From 1 to 5: 5 for a like, 1 for a dislike, 3 for neither.
    stars: u8,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum About {
    Track,
    Artist,
    Genre,
}

impl Tool<Desk> for Remember {
    const NAME: &str = "remember";
    const DESCRIPTION: &str =
        "Keeps the listener's own stated rating, like or dislike of one track, artist or genre.";
    const ACCESS: Access = Access::Write;
    type Output = Value;

    async fn call(self, desk: &Desk) -> Result<Value> {
        let (kind, stance) = match self.stars {
            4 | 5 => (SignalKind::Like, Some(Stance::Want)),
            3 => (SignalKind::Clear, None),
            1 | 2 => (SignalKind::Dislike, Some(Stance::Avoid)),
            _ => return Err(refused("stars run from 1 to 5")),
        };
        let plan = match self.about {
            About::Track => {
                return rate(
                    desk,
                    &desk.resolve(Kind::Track, &self.name, self.artist).await?,
                    kind,
                )
                .await;
            }
            About::Artist => desk.resolve(Kind::Artist, &self.name, None).await?,
            About::Genre => {
                desk.read(&self.name, |reader, words| reader.plan_described(words, Leaning::Want))
                    .await?
            }
        };
        let known = plan.parts.into_iter().find_map(|part| match part.wish {
            Wish::Artist { name, .. } => Some((Subject::Artist, name, part.label)),
            Wish::Concept { id, facet: Facet::Genre } if part.hard => {
                Some((Subject::Concept(Facet::Genre), id.0, part.label))
            }
            _ => None,
        });
        let (subject, value, label) =
            known.ok_or_else(|| refused("that is no artist or genre that Segue knows"))?;
        let preference = Preference { subject, value, stance: stance.unwrap_or(Stance::Want) };
        let statement = statement_for(&preference, stance.is_none(), desk.locale);
        let said = [Said::new(Source::Tool, &statement.words.clone(), vec![statement])];
        let keep = async {
            let kept = desk.navigator.library.keep(desk.navigator.profile, &said).await?;
            let paused =
                || segue_library::Error::Refused("the listener has paused their memory".into());
            kept.and_then(|mut ids| ids.pop()).map(Reversal::Message).ok_or_else(paused)
        };
        desk.change(label.clone(), keep).await?;
        Ok(json!({ "remembered": label }))
    }
}

async fn rate(desk: &Desk, plan: &segue_domain::Plan, kind: SignalKind) -> Result<Value> {
    let track = desk
        .tracks(&desk.titled(plan).await?)
        .await?
        .into_iter()
        .next()
        .ok_or_else(|| refused("that track cannot be played now"))?;
    let before = match (track.liked, track.disliked) {
        (true, _) => SignalKind::Like,
        (_, true) => SignalKind::Dislike,
        _ => SignalKind::Clear,
    };
    let signal = [Signal { track: track.id, kind, at: std::time::SystemTime::now().into() }];
    let record = async {
        desk.navigator
            .library
            .record(desk.navigator.profile, &signal)
            .await
            .map(|()| Reversal::Verdict { track: track.id, before })
    };
    desk.change(track.title.clone(), record).await?;
    Ok(json!({ "remembered": super::brief(&track) }))
}
