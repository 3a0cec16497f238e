//! The preferences of the Profile page. Each change is one more statement in the record.

use segue_agent::statement_for;
use segue_domain::{Part, Preference, Stance, Subject, Wish, fold};
use segue_library::{Said, Source};

use crate::{Error, Result, Segue};

const MOST_PREFERENCES: usize = 5000;
/// In characters.
const LONGEST_PREFERENCE: usize = 1000;
/// Between the entries of a list that is typed in one go.
const SEPARATORS: [char; 5] = [',', ';', '，', '；', '、'];

impl Segue {
    /// In the order that they were stated.
    pub async fn preferences(&self) -> Result<Vec<Preference>> {
        let profile = self.profile();
        self.stores().profile_state(profile).await?;
        Ok(self.library().preferences(profile).await?)
    }

    /// Adds what the listener typed, which may be a list. Returns the entries that name nothing.
    pub async fn add_preferences(
        &self,
        subject: Subject,
        stance: Stance,
        typed: &str,
    ) -> Result<Vec<String>> {
        let mut added = Vec::new();
        let mut unknown = Vec::new();
        // "Earth, Wind & Fire" is one name.
        let is_one_name =
            subject == Subject::Artist && !self.values_of(subject, typed).await?.is_empty();
        let is_list = subject != Subject::Note && !is_one_name;
        let entries = typed.split(|c| is_list && SEPARATORS.contains(&c)).map(str::trim);
        for entry in entries.filter(|entry| !entry.is_empty()) {
            let values = self.values_of(subject, entry).await?;
            unknown.extend(values.is_empty().then(|| entry.to_owned()));
            added.extend(values.into_iter().map(|value| Preference { subject, value, stance }));
        }
        self.restate(&[], &added).await?;
        Ok(unknown)
    }

    pub async fn remove_preference(&self, preference: Preference) -> Result<()> {
        self.restate(&[preference], &[]).await
    }

    /// Replaces the free text of the Profile page. A blank one removes it.
    pub async fn set_note(&self, text: &str) -> Result<()> {
        let note =
            Preference { subject: Subject::Note, value: text.trim().into(), stance: Stance::Want };
        let mut old = self.preferences().await?;
        old.retain(|one| one.subject == Subject::Note && *one != note);
        self.restate(&old, &[note]).await
    }

    /// Replaces all of them. Where two are about the same thing, the later holds.
    pub async fn set_preferences(&self, preferences: &[Preference]) -> Result<()> {
        if preferences.len() > MOST_PREFERENCES {
            return Err(Error::invalid(format!(
                "at most {MOST_PREFERENCES} preferences can be set at once"
            )));
        }
        let mut wanted = Vec::<Preference>::new();
        for one in preferences {
            wanted.retain(|earlier| !is_same_matter(earlier, one));
            wanted.push(one.clone());
        }
        let mut old = self.preferences().await?;
        old.retain(|one| !wanted.iter().any(|new| is_same_matter(one, new)));
        self.restate(&old, &wanted).await
    }

    /// What a line of free text is taken to ask for.
    pub async fn read_note(&self, text: &str) -> Result<Vec<Part>> {
        Ok(if text.trim().is_empty() { Vec::new() } else { self.plan_alone(text).await?.parts })
    }

    /// What to store for some words; nothing if they would have no effect.
    async fn values_of(&self, subject: Subject, words: &str) -> Result<Vec<String>> {
        let is_named = |name: &String| fold::identity(name) == fold::identity(words);
        Ok(match subject {
            Subject::Note => vec![words.into()],
            Subject::Artist => {
                let mut names = self.artists().await?.into_iter().map(|artist| artist.name);
                Vec::from_iter(names.find(is_named))
            }
            Subject::Concept(wanted) => {
                let parts = self.read_note(words).await?.into_iter();
                Vec::from_iter(parts.filter_map(|part| match part.wish {
                    Wish::Concept { id, facet } if facet == wanted => Some(id.0),
                    _ => None,
                }))
            }
        })
    }

    /// Withdraws some and sets others, in one transaction. What is already so is left alone.
    async fn restate(&self, withdrawn: &[Preference], set: &[Preference]) -> Result<()> {
        if set.iter().any(|one| one.value.chars().nth(LONGEST_PREFERENCE).is_some()) {
            return Err(Error::invalid(format!(
                "a preference can have at most {LONGEST_PREFERENCE} characters"
            )));
        }
        let profile = self.profile();
        let held = self.preferences().await?;
        let withdrawn =
            withdrawn.iter().filter(|one| held.contains(one)).map(|one| (one.clone(), true));
        let set =
            set.iter().map(|one| Preference { value: one.value.trim().into(), ..one.clone() });
        let set = set.filter(|one| !one.value.is_empty() && !held.contains(one));
        let said = withdrawn.chain(set.map(|one| (one, false))).map(|(one, is_withdrawn)| {
            let statement = statement_for(&one, is_withdrawn, self.locale());
            Said::new(Source::Profile, &statement.words.clone(), vec![statement])
        });
        self.library().keep(profile, &Vec::from_iter(said)).await?;
        Ok(())
    }
}

pub(crate) fn is_same_matter(a: &Preference, b: &Preference) -> bool {
    a.subject == b.subject && a.value.trim() == b.value.trim()
}
