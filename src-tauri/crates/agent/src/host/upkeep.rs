//! The model's work outside a turn.

use schemars::JsonSchema;
use segue_domain::{Facet, Label, LabelSource, WebPage, fold, resource};
use segue_language::Vocabulary;
use segue_llm::ChatError;
use serde::Deserialize;
use serde_json::json;

use super::{Context, Host};

const UPKEEP_TOKENS: u32 = 300;
const MEMORY_TOKENS: u32 = 1200;
const LYRICS_SENT: usize = 2500;
const MOST_LABELS: usize = 3;
const CONFIDENCE: f32 = 0.8;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
struct Reading {
    moods: Vec<String>,
    themes: Vec<String>,
    scenarios: Vec<String>,
    languages: Vec<String>,
    regions: Vec<String>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
struct Mentions {
    songs: Vec<Song>,
}

#[derive(Deserialize, JsonSchema)]
struct Song {
    title: String,
    artist: String,
}

impl Host {
    /// Titles and their artists. Only those that the pages really hold are kept.
    pub(crate) async fn songs_in(
        &self,
        pages: &[WebPage],
    ) -> Result<Vec<(String, String)>, ChatError> {
        let texts: Vec<_> =
            pages.iter().map(|page| format!("{}. {}", page.title, page.snippet)).collect();
        let request =
            self.chore(resource!("prompts/songs.md"), json!({ "pages": texts }).to_string());
        let (Mentions { songs }, _) = self.chat.fill(&request).await?;
        let written = fold::identity(&texts.join(" "));
        let is_written = |name: &str| {
            name.contains(char::is_alphanumeric) && written.contains(&fold::identity(name))
        };
        Ok(songs
            .into_iter()
            .filter(|song| is_written(&song.title) && is_written(&song.artist))
            .map(|song| (song.title, song.artist))
            .collect())
    }

    /// One short reply, to show that the settings work.
    pub async fn greet(&self) -> Result<(), ChatError> {
        self.say("", "Say hello in one word.".into()).await.map(drop)
    }

    pub async fn summarise(
        &self,
        earlier: Option<&str>,
        turns: &[(String, String)],
    ) -> Result<String, ChatError> {
        self.say(
            resource!("prompts/summarise.md"),
            json!({ "earlier": earlier, "turns": turns }).to_string(),
        )
        .await
    }

    /// Only words that a request could ask for are kept.
    pub async fn label(&self, lyrics: &str) -> Result<Vec<Label>, ChatError> {
        let request =
            self.chore(resource!("prompts/lyrics.md"), lyrics.chars().take(LYRICS_SENT).collect());
        let (Reading { moods, themes, scenarios, languages, regions }, _) =
            self.chat.fill(&request).await?;
        let lists = [
            (Facet::Mood, moods),
            (Facet::Theme, themes),
            (Facet::Scenario, scenarios),
            (Facet::Language, languages),
            (Facet::Region, regions),
        ];
        let vocabulary = Vocabulary::builtin();
        let known = lists.iter().flat_map(|(facet, words)| {
            words.iter().take(MOST_LABELS).flat_map(|word| vocabulary.resolve(*facet, word))
        });
        let label = |id| {
            vocabulary.get(&id).map(|known| Label {
                facet: known.facet,
                name: known.en.clone(),
                source: LabelSource::Inferred,
                confidence: CONFIDENCE,
            })
        };
        Ok(known.filter_map(label).collect())
    }

    /// For memory, which brings its own prompts and checks the reply itself.
    pub async fn consult(
        &self,
        prompt: &str,
        data: &serde_json::Value,
    ) -> Result<String, ChatError> {
        let request = segue_llm::Request {
            max_tokens: MEMORY_TOKENS,
            ..self.chore(prompt, data.to_string())
        };
        Ok(self.chat.say(&request, |_| {}).await?.text)
    }

    async fn say(&self, prompt: &str, message: String) -> Result<String, ChatError> {
        Ok(self.chat.say(&self.chore(prompt, message), |_| {}).await?.text)
    }

    fn chore(&self, prompt: &str, message: String) -> segue_llm::Request {
        let context = Context { message, ..Context::default() };
        self.request(&self.settings.upkeep_model, &context, prompt, UPKEEP_TOKENS, self.deadline())
    }
}
