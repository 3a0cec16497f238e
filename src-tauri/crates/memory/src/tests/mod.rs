mod exchanging;
mod forgetting;
mod periods;
mod recalling;
mod tending;

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex},
};

use async_trait::async_trait;
use segue_domain::{Stance, Statement};
use serde_json::Value;
use tempfile::TempDir;
use xxhash_rust::xxh3::xxh3_64;

use crate::*;

/// Embeds a text as the bag of its terms, and replies from a script. With none, it has no chat model.
#[derive(Default)]
struct Scripted(Mutex<VecDeque<Result<String, String>>>);

#[async_trait]
impl Mind for Scripted {
    fn encoder(&self) -> String {
        "bag".into()
    }

    async fn embed(&self, texts: Vec<String>) -> Result<Vec<Vec<f32>>, String> {
        let bag = |text: &String| {
            let mut vector = vec![0.0; 1024];
            vector[0] = 0.8;
            terms(text)
                .iter()
                .for_each(|term| vector[xxh3_64(term.as_bytes()) as usize % 1024] += 1.0);
            vector
        };
        Ok(texts.iter().map(bag).collect())
    }

    /// A sentence states something if it begins with one of a few phrases.
    async fn statements(&self, texts: Vec<String>) -> Result<Vec<Vec<Statement>>, String> {
        let phrases =
            [("I love ", Stance::Want), ("I hate ", Stance::Avoid), ("I'm over ", Stance::Avoid)];
        let read = |sentence: &str| {
            let words = sentence.split(" because ").next()?;
            phrases.iter().find_map(|(phrase, stance)| {
                let name = words.strip_prefix(phrase)?.trim_end_matches(" now");
                Some(Statement::new(name, None, Some(*stance), words))
            })
        };
        Ok(texts.iter().map(|text| text.split(". ").filter_map(read).collect()).collect())
    }

    async fn complete(&self, _: &str, _: Value) -> Option<Result<String, String>> {
        self.0.lock().unwrap().pop_front()
    }
}

struct Fixture {
    folder: TempDir,
    mind: Arc<Scripted>,
    space: Space,
}

impl Fixture {
    fn new() -> Self {
        let (folder, mind) = (TempDir::new().unwrap(), Arc::new(Scripted::default()));
        Self { space: open(&folder, "a", mind.clone()), folder, mind }
    }

    /// As another process would see it.
    fn reopened(&self, name: &str) -> Space {
        open(&self.folder, name, self.mind.clone())
    }

    fn script(&self, replies: impl IntoIterator<Item = Value>) {
        self.mind.0.lock().unwrap().extend(replies.into_iter().map(|reply| Ok(reply.to_string())));
    }

    async fn say(&self, text: &str) {
        self.space
            .record("s", None, vec![Message { content: text.into(), ..Message::default() }])
            .await
            .unwrap();
    }

    async fn forget(&self, id: &str) {
        let mut erasure = segue_domain::Erasure::default();
        assert!(self.space.contents().await.unwrap().forget(id, &mut erasure));
        self.space.erase(&erasure).await.unwrap();
    }

    async fn node(&self, content: &str) -> Node {
        self.space
            .contents()
            .await
            .unwrap()
            .nodes
            .into_iter()
            .find(|node| node.content == content)
            .expect(content)
    }
}

fn open(folder: &TempDir, name: &str, mind: Arc<Scripted>) -> Space {
    Memory::at(&folder.path().join("memory.db"))
        .space(SpaceKey { kind: SpaceKind::Named, name: name.into() }, mind)
}

async fn recalled(space: &Space, text: &str) -> Vec<String> {
    space
        .recall(&Question::new(text, 10))
        .await
        .unwrap()
        .memories
        .into_iter()
        .map(|hit| hit.content)
        .collect()
}
