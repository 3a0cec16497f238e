//! Vectors are made after the words are safe, and again when the encoder changes.

use super::Space;
use crate::{Error, Result, index::Vector};

const BATCH: usize = 64;
/// An encoder reads only the opening of a text, and a service charges for all of it.
const CHARS_READ: usize = 2000;

impl Space {
    /// Embeds up to `most` of the memories that have no vector, the newest first.
    pub async fn embed_missing(&self, most: usize) -> Result<()> {
        let (missing, seen) = {
            let index = self.index().await?;
            let missing = index.docs.iter().rev().filter(|doc| doc.vector.is_none()).take(most);
            (
                Vec::from_iter(missing.map(|doc| (doc.item.id().to_owned(), doc.gist()))),
                index.revision,
            )
        };
        for batch in missing.chunks(BATCH) {
            let vectors = self.embed(batch.iter().map(|(_, text)| text.as_str()).collect()).await?;
            let mut writing = self.write().await?;
            for ((id, _), vector) in batch.iter().zip(vectors) {
                // One that has been reworded meanwhile waits for the next round.
                let set = sqlx::query(
                    "UPDATE items SET vector = ?, encoder = ?, revision = ? WHERE space = ? AND id = ? AND revision <= ?",
                );
                let set = set.bind(vector.bytes()).bind(self.mind.encoder()).bind(writing.revision);
                set.bind(writing.space).bind(id).bind(seen).execute(writing.db()).await?;
            }
            // The space itself has been deleted, and is not to be made again.
            if self.index().await?.docs.is_empty() {
                break;
            }
            writing.commit().await?;
        }
        Ok(())
    }

    pub(crate) async fn embed(&self, texts: Vec<&str>) -> Result<Vec<Vector>> {
        let openings = texts.iter().map(|text| text.chars().take(CHARS_READ).collect()).collect();
        match self.mind.embed(openings).await.map_err(Error::Mind)? {
            vectors if vectors.len() == texts.len() => {
                Ok(vectors.iter().map(|values| Vector::of(values)).collect())
            }
            _ => Err(Error::Mind("the encoder did not give one vector for each text".into())),
        }
    }
}
