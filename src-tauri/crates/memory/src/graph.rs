//! What a space holds. These are stored, imported and exported: a new field needs a default.

use std::{
    collections::BTreeMap,
    hash::{BuildHasher, RandomState},
};

use schemars::JsonSchema;
use segue_domain::Timestamp;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Value, json};
use specta::Type;

use crate::error::{Result, check_text};

pub(crate) const LONGEST_NODE: usize = 20_000;
const LONGEST_ID: usize = 500;

#[derive(
    Debug,
    Default,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    Type,
    JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    #[default]
    Status,
    Reason,
    Action,
    Thing,
    Person,
    Emotion,
}

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    Type,
    JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum Relation {
    Causal,
    Scenario,
    Sequence,
    Preference,
    Social,
    Attribute,
    Temporal,
    Taxonomic,
}

/// A message, word for word.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Turn {
    pub id: String,
    pub content: String,
    pub timestamp: Timestamp,
    #[serde(default)]
    pub session: String,
    #[serde(default)]
    pub by_assistant: bool,
}

#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct Node {
    pub id: String,
    pub content: String,
    #[serde(rename = "type")]
    pub role: Role,
    /// It no longer holds.
    #[serde(default)]
    pub deprecated: bool,
    /// Only an imported file marks a node so. It is kept, and never recalled.
    #[serde(default)]
    pub forgotten: bool,
    #[serde(default)]
    pub speaker: Option<String>,
    /// From when it held.
    #[serde(default)]
    pub timestamp: Option<Timestamp>,
    #[serde(default)]
    pub until: Option<Timestamp>,
    /// The words that it rests on.
    #[serde(default, deserialize_with = "as_text")]
    #[specta(type = Option<String>)]
    pub evidence: Option<String>,
    /// The turn that holds those words, or else how it came here.
    #[serde(default, deserialize_with = "as_text")]
    #[specta(type = Option<String>)]
    pub source_ref: Option<String>,
    #[serde(default, deserialize_with = "or_default")]
    #[specta(skip)]
    pub metadata: BTreeMap<String, Value>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct Edge {
    pub from: String,
    pub to: String,
    #[serde(rename = "type")]
    pub relation: Relation,
    /// It can be followed backwards as freely as forwards.
    #[serde(default)]
    pub bidirectional: bool,
    #[serde(default, deserialize_with = "as_text")]
    #[specta(type = Option<String>)]
    pub evidence: Option<String>,
    /// The turn that a chat model quoted for it.
    #[serde(default, deserialize_with = "as_text")]
    #[specta(skip)]
    pub source_ref: Option<String>,
}

/// Something written down on purpose, kept as a node.
#[derive(Debug, Default, Clone, Deserialize, JsonSchema)]
pub struct Note {
    pub title: String,
    pub text: String,
    /// When it was true: a date, in ISO 8601 or in words, or milliseconds since 1970.
    pub observed_at: Option<When>,
    /// Where it came from.
    pub source_hint: Option<String>,
    /// How closely it follows its source, such as `verbatim` or `summary`.
    pub fidelity: Option<String>,
    pub tags: Option<Vec<String>>,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum When {
    Milliseconds(i64),
    Written(String),
}

impl Node {
    /// The metadata in which a space's owner may keep what the words mean to it.
    pub const READING: &str = "reading";
    /// The metadata that lists the turns which it rests on, beside the one in `source_ref`.
    const ALSO_FROM: &str = "also_from";

    /// With a new id, holding from now.
    pub fn new(role: Role, content: &str) -> Self {
        Self {
            id: fresh_id("m"),
            content: content.trim().into(),
            role,
            timestamp: Some(crate::now()),
            ..Self::default()
        }
    }

    pub fn is_active(&self) -> bool {
        !self.deprecated && !self.forgotten
    }

    pub fn is_note(&self) -> bool {
        self.metadata.get("channel").is_some_and(|channel| channel == "note")
    }

    /// It only names what statements speak of.
    pub fn is_topic(&self) -> bool {
        self.metadata.get("channel").is_some_and(|channel| channel == "topic")
    }

    /// When it was last said.
    pub fn affirmed(&self) -> Timestamp {
        let again = self.metadata.get("restated").and_then(Value::as_i64).map(Timestamp);
        again.max(self.timestamp).unwrap_or_default()
    }

    pub fn ended(&self, at: Timestamp) -> Self {
        Self { deprecated: true, until: Some(at), ..self.clone() }
    }

    pub(crate) fn restated(&self, at: Timestamp) -> Self {
        let mut node = self.clone();
        node.metadata.insert("restated".into(), json!(at));
        node
    }

    /// The ids of the turns that it is known to rest on, the first of them first.
    pub fn sources(&self) -> impl Iterator<Item = &str> {
        let others = self.metadata.get(Self::ALSO_FROM).and_then(Value::as_array);
        let first = self.source_ref.as_deref().filter(|id| id.starts_with("turn:"));
        first.into_iter().chain(others.into_iter().flatten().filter_map(Value::as_str))
    }

    /// Each quotation that it rests on.
    pub(crate) fn quotes(&self) -> impl Iterator<Item = &str> {
        self.evidence
            .iter()
            .flat_map(|evidence| evidence.lines())
            .filter(|line| !line.trim().is_empty())
    }

    /// Notes that it also rests on these words of a turn.
    pub(crate) fn add_source(&mut self, turn: &str, words: &str) {
        if self.quotes().all(|known| known != words) {
            self.evidence = Some(Vec::from_iter(self.quotes().chain([words])).join("\n"));
        }
        if self.sources().all(|known| known != turn) {
            self.set_sources(Vec::from_iter(self.sources().chain([turn]).map(String::from)));
        }
    }

    pub(crate) fn set_sources(&mut self, mut turns: Vec<String>) {
        turns.retain(|turn| Some(turn) != self.source_ref.as_ref());
        match turns.is_empty() {
            true => self.metadata.remove(Self::ALSO_FROM),
            false => self.metadata.insert(Self::ALSO_FROM.into(), json!(turns)),
        };
    }

    /// A note's title or tags, as text.
    pub(crate) fn detail(&self, name: &str) -> String {
        self.metadata.get(name).and_then(text_of).unwrap_or_default()
    }

    pub(crate) fn check(&self) -> Result<()> {
        check_text("a node's id", &self.id, LONGEST_ID)?;
        check_text("a node's content", &self.content, LONGEST_NODE)
    }
}

impl Edge {
    pub fn new(from: &str, relation: Relation, to: &str, evidence: Option<&str>) -> Self {
        Self {
            from: from.into(),
            to: to.into(),
            relation,
            bidirectional: false,
            evidence: evidence.map(Into::into),
            source_ref: None,
        }
    }

    /// Two nodes may be joined once by each relation.
    pub(crate) fn key(&self) -> String {
        json!([self.from, self.to, self.relation]).to_string()
    }

    pub(crate) fn touches(&self, id: &str) -> bool {
        self.from == id || self.to == id
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Item {
    Turn(Turn),
    Node(Node),
}

impl Item {
    pub fn id(&self) -> &str {
        let (Self::Turn(Turn { id, .. }) | Self::Node(Node { id, .. })) = self;
        id
    }

    pub fn content(&self) -> &str {
        let (Self::Turn(Turn { content, .. }) | Self::Node(Node { content, .. })) = self;
        content
    }

    pub fn timestamp(&self) -> Option<Timestamp> {
        match self {
            Self::Turn(turn) => Some(turn.timestamp),
            Self::Node(node) => node.timestamp,
        }
    }

    pub fn node(&self) -> Option<&Node> {
        if let Self::Node(node) = self { Some(node) } else { None }
    }

    pub fn turn(&self) -> Option<&Turn> {
        if let Self::Turn(turn) = self { Some(turn) } else { None }
    }
}

/// Random, so that what one space exports never collides with what another makes.
pub(crate) fn fresh_id(prefix: &str) -> String {
    format!("{prefix}{:014x}", RandomState::new().hash_one(prefix) >> 8)
}

/// Other programs write a list of quotations, or a number, where Segue writes text.
fn as_text<'de, D: Deserializer<'de>>(written: D) -> Result<Option<String>, D::Error> {
    Ok(text_of(&Value::deserialize(written)?))
}

fn text_of(value: &Value) -> Option<String> {
    match value {
        Value::Null => None,
        Value::String(text) => Some(text.clone()),
        Value::Array(items) => {
            Some(items.iter().filter_map(text_of).collect::<Vec<_>>().join("\n"))
        }
        other => Some(other.to_string()),
    }
}

pub(crate) fn or_default<'de, D: Deserializer<'de>, T: Default + Deserialize<'de>>(
    written: D,
) -> Result<T, D::Error> {
    Ok(Option::deserialize(written)?.unwrap_or_default())
}
