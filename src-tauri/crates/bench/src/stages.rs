//! What each stage of ranking adds, in a tagged library with a history.

use std::collections::HashSet;

use anyhow::Result;
use segue_app::Rating;
use segue_domain::{ProfileId, TrackId};

use crate::{
    emotify::{Emotify, GENRES, Source, top},
    measures::{mean, print_heading, print_row},
    quality::{Requests, precision},
};

const TOP: usize = 10;
const SEEDS: u64 = 2;
/// Each listener has liked this many clips of one genre, and skipped as many of the others.
const RATED: usize = 25;
/// Each stage, with the setting that switches it off.
const STAGES_OFF: [(&str, &str, &str); 11] = [
    ("No sound lane", "sound_lane", "0"),
    ("No graph lane", "graph_lane", "0"),
    ("No taste lane", "taste_lane", "0"),
    ("No hub correction", "hubs", "0"),
    ("No coarse cut", "keep", "1"),
    ("No semantic anchor", "semantic", "0"),
    ("No acoustic anchor", "acoustic", "0"),
    ("No personal anchor", "personal", "0"),
    ("No exploration", "exploration", "0"),
    ("No diversity", "diversity", "0"),
    ("No artist cap", "artist_cap", "0"),
];

#[derive(clap::Args)]
pub struct Stages {
    #[command(flatten)]
    source: Source,
    /// Also try a setting of `ranking.`, as KEY=VALUE
    #[arg(long = "try", value_name = "KEY=VALUE")]
    tries: Vec<String>,
}

struct Listener {
    profile: ProfileId,
    genre: &'static str,
    rated: HashSet<TrackId>,
}

impl Stages {
    pub async fn run(self) -> Result<()> {
        let emotify = self.source.open().await?;
        emotify.name_clips().await?;
        emotify.tag_one_in(2).await?;
        let mut listeners = Vec::new();
        for genre in GENRES {
            listeners.push(listener(&emotify, genre).await?);
        }
        let requests = Requests::read()?;
        let measures = ["Genre", "Mood", "Liked", "One style", "Artists", "Unrated", "Reach"];
        print_heading("Stages", &measures);
        print_row("All", measure(&emotify, &listeners, &requests).await?);
        let tries = self
            .tries
            .iter()
            .filter_map(|it| it.split_once('=').map(|(key, value)| (&**it, key, value)));
        for (name, key, value) in STAGES_OFF.into_iter().chain(tries) {
            emotify.segue.set_setting(&format!("ranking.{key}"), value).await?;
            print_row(name, measure(&emotify, &listeners, &requests).await?);
            emotify.segue.reset_setting(&format!("ranking.{key}")).await?;
        }
        Ok(())
    }
}

async fn listener(emotify: &Emotify, genre: &'static str) -> Result<Listener> {
    let profile = emotify.segue.create_profile(genre).await?;
    emotify.segue.switch_profile(profile).await?;
    let mut clips = Vec::from_iter(emotify.rows.keys().copied());
    clips.sort_unstable();
    let (own, others): (Vec<_>, Vec<_>) =
        clips.iter().partition(|clip| emotify.rows[clip]["genre"] == genre);
    emotify.segue.rate(&own[..RATED], Rating::Like).await?;
    emotify.segue.rate(&others[..RATED], Rating::Skip).await?;
    let rated = own[..RATED].iter().chain(&others[..RATED]).copied().collect();
    Ok(Listener { profile, genre, rated })
}

/// The share of right tracks for a genre and for a mood. Then, of the lists for moods: the share in
/// the listener's genre, of pairs that share a genre, of different artists, and of tracks not yet
/// rated; and the share of the library that they reach together.
async fn measure(
    emotify: &Emotify,
    listeners: &[Listener],
    requests: &Requests,
) -> Result<[f64; 7]> {
    let mut genres = Vec::new();
    let mut moods = Vec::new();
    let mut reached = HashSet::new();
    for listener in listeners {
        emotify.segue.switch_profile(listener.profile).await?;
        for seed in 0..SEEDS {
            for (label, forms) in &requests.genres {
                let list = top(&emotify.segue, &forms["plain"][0], TOP, seed).await?;
                genres.push(precision(&list, &emotify.relevant(label), TOP));
            }
            for (label, forms) in &requests.emotions {
                let list = top(&emotify.segue, &forms["plain"][0], TOP, seed).await?;
                moods.push(of_mood_list(emotify, listener, label, &list));
                reached.extend(list);
            }
        }
    }
    let [mood, liked, style, artists, unrated] =
        [0, 1, 2, 3, 4].map(|at| mean(moods.iter().map(|list| list[at])));
    let reach = reached.len() as f64 / emotify.rows.len() as f64;
    Ok([mean(genres), mood, liked, style, artists, unrated, reach])
}

fn of_mood_list(
    emotify: &Emotify,
    listener: &Listener,
    emotion: &str,
    list: &[TrackId],
) -> [f64; 5] {
    let field = |clip: &TrackId, name: &str| emotify.rows[clip][name].as_str();
    let pairs = list
        .iter()
        .enumerate()
        .flat_map(|(at, one)| list[..at].iter().map(move |other| (one, other)));
    let artists: HashSet<_> = list.iter().map(|clip| field(clip, "artist")).collect();
    [
        precision(list, &emotify.relevant(emotion), TOP),
        precision(list, &emotify.relevant(listener.genre), TOP),
        pairs.filter(|(one, other)| field(one, "genre") == field(other, "genre")).count() as f64
            / (TOP * (TOP - 1) / 2) as f64,
        artists.len() as f64 / TOP as f64,
        1.0 - precision(list, &listener.rated, TOP),
    ]
}
