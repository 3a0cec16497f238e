//! Works out what goes with a turn or a node. A node goes by the ids of the turns that it rests on;
//! words are looked for only within those turns.

use std::{
    collections::{HashMap, HashSet},
    ops::Range,
};

use segue_domain::{Erasure, fold};

use crate::{Contents, Edge, Node, Turn, words::split_speaker};

impl Contents {
    /// Adds a turn or a node to `erasure`. A node takes with it the sentences that it was said in.
    /// Returns whether there is such a memory.
    pub fn forget(&self, id: &str, erasure: &mut Erasure) -> bool {
        let Some(node) = self.nodes.iter().find(|node| node.id == id) else {
            let is_turn = self.turns.iter().any(|turn| turn.id == id);
            erasure.gone.extend(is_turn.then(|| id.to_owned()));
            return is_turn;
        };
        erasure.gone.insert(id.into());
        // A topic only names what its statements speak of, and they stay.
        if node.is_topic() {
            return true;
        }
        for turn in self.turns_of(node) {
            let is_sibling = |other: &&Node| {
                other.id != id
                    && is_verbatim(other)
                    && other.sources().any(|source| source == turn.id)
            };
            let others =
                Vec::from_iter(self.nodes.iter().filter(is_sibling).flat_map(Node::quotes));
            let quotes = Vec::from_iter(node.quotes().chain([node.content.as_str()]));
            match without_sentences(&turn.content, &quotes, &others) {
                none if none.is_empty() => _ = erasure.gone.insert(turn.id.clone()),
                left => _ = erasure.shortened.insert(turn.id.clone(), left),
            }
        }
        let Erasure { gone, shortened } = erasure;
        shortened.retain(|id, _| !gone.contains(id));
        true
    }

    /// What is left after the erasure, which gains the nodes that rested on nothing else.
    pub fn without(&self, erasure: &mut Erasure) -> Self {
        let kept_turns = self.turns.iter().filter(|turn| !erasure.gone.contains(&turn.id));
        let turns = Vec::from_iter(kept_turns.map(|turn| match erasure.shortened.get(&turn.id) {
            Some(left) => Turn { content: left.clone(), ..turn.clone() },
            None => turn.clone(),
        }));
        let left = Left {
            before: self,
            erasure: erasure.clone(),
            reached: self.turns.iter().filter(|turn| erasure.reaches(&turn.id)).collect(),
            turns: turns.iter().map(|turn| (turn.id.as_str(), turn)).collect(),
        };
        let stays = |node: &&Node| !erasure.gone.contains(&node.id);
        let statements = self.nodes.iter().filter(stays).filter(|node| !node.is_topic());
        let mut nodes: HashMap<_, _> =
            statements.filter_map(|node| Some((node.id.as_str(), left.node(node)?))).collect();
        let mut edges_to = HashMap::<_, Vec<_>>::new();
        self.edges.iter().for_each(|edge| edges_to.entry(edge.to.as_str()).or_default().push(edge));
        let topics = self.nodes.iter().filter(stays).filter(|node| node.is_topic());
        let topics = Vec::from_iter(topics.filter_map(|topic| {
            let edges = edges_to.get(topic.id.as_str()).map_or(&[][..], Vec::as_slice);
            Some((topic.id.as_str(), left.topic(topic, edges, &nodes)?))
        }));
        nodes.extend(topics);

        let before: HashMap<_, _> =
            self.nodes.iter().map(|node| (node.id.as_str(), node)).collect();
        let edges = self.edges.iter().filter_map(|edge| left.edge(edge, &before, &nodes)).collect();
        let gone = before.keys().filter(|id| !nodes.contains_key(*id));
        erasure.gone.extend(gone.map(|id| id.to_string()));
        let nodes = self.nodes.iter().filter_map(|node| nodes.remove(node.id.as_str())).collect();
        Self { nodes, edges, turns }
    }

    /// The turns that a node rests on. The first release noted only the first of them, so the others
    /// are found by the time of the last restatement, or by a sentence that is just its words.
    pub fn turns_of(&self, node: &Node) -> Vec<&Turn> {
        let sources: HashSet<_> = node.sources().collect();
        let was_restated = sources.len() == 1 && Some(node.affirmed()) != node.timestamp;
        let restates = |turn: &Turn| {
            let words = split_speaker(&turn.content).1;
            let is_sentence = |quote: &str| {
                sentences(words).into_iter().any(|at| fold::words(&words[at]) == fold::words(quote))
            };
            let is_then = turn.timestamp == node.affirmed();
            let is_since =
                Some(turn.timestamp) >= node.timestamp && turn.timestamp <= node.affirmed();
            is_since
                && node
                    .quotes()
                    .any(|quote| words.contains(quote) && (is_then || is_sentence(quote)))
        };
        let is_source =
            |turn: &&Turn| sources.contains(turn.id.as_str()) || was_restated && restates(turn);
        self.turns.iter().filter(is_source).collect()
    }
}

/// The turns that outlast an erasure, against which each node and edge is tried.
struct Left<'a> {
    before: &'a Contents,
    erasure: Erasure,
    /// The turns that go or are shortened, as they were.
    reached: Vec<&'a Turn>,
    turns: HashMap<&'a str, &'a Turn>,
}

impl Left<'_> {
    /// The node without the quotations that have gone; `None` if it goes with them.
    fn node(&self, node: &Node) -> Option<Node> {
        let mut sources = Vec::from_iter(node.sources());
        if sources.len() == 1 && Some(node.affirmed()) != node.timestamp {
            sources.extend(self.before.turns_of(node).into_iter().map(|turn| turn.id.as_str()));
        }
        if !sources.iter().any(|turn| self.erasure.reaches(turn)) {
            return Some(node.clone());
        }
        let turns = sources.iter().filter_map(|id| self.turns.get(id).copied());
        let turns = Vec::from_iter(
            turns.filter(|turn| node.quotes().any(|quote| holds(&turn.content, quote))),
        );
        let is_lost = |id: &str| self.erasure.reaches(id) && turns.iter().all(|turn| turn.id != id);
        let is_said = |quote: &str| turns.iter().any(|turn| holds(&turn.content, quote));
        let quotes =
            Vec::from_iter(node.quotes().filter(|quote| is_said(quote) || !self.was_said(quote)));
        let has_lost_first = node.source_ref.as_deref().is_some_and(is_lost);
        let was_rewritten = Some(node.affirmed()) != node.timestamp && !is_verbatim(node);
        let has_lost_any = sources.iter().any(|id| is_lost(id));
        if has_lost_first && !is_verbatim(node) || has_lost_any && was_rewritten {
            return None;
        }
        let mut kept = Node { evidence: Some(quotes.join("\n")), ..node.clone() };
        if has_lost_first {
            let turn = turns.first()?;
            kept.content = quotes.iter().find(|quote| holds(&turn.content, quote))?.to_string();
            kept.source_ref = Some(turn.id.clone());
            kept.timestamp = Some(turn.timestamp);
        }
        if kept.content != node.content {
            kept.metadata.remove(Node::READING);
        }
        kept.set_sources(turns.iter().map(|turn| turn.id.clone()).collect());
        Some(kept)
    }

    /// A topic stays while any statement speaks of it, and then rests on that one.
    fn topic(&self, topic: &Node, edges: &[&Edge], nodes: &HashMap<&str, Node>) -> Option<Node> {
        let stating = |edge: &&Edge| {
            nodes
                .get(edge.from.as_str())
                .filter(|_| !edge.evidence.iter().any(|by_hand| by_hand.contains(" → ")))
        };
        let has_lost_source = topic.sources().any(|turn| self.erasure.reaches(turn));
        let has_lost_statement = edges.iter().any(|edge| !nodes.contains_key(edge.from.as_str()));
        if !has_lost_source && !has_lost_statement {
            return Some(topic.clone());
        }
        let statement = edges.iter().find_map(stating)?;
        let evidence = Some(statement.content.clone());
        Some(Node { evidence, source_ref: statement.source_ref.clone(), ..topic.clone() })
    }

    fn edge(
        &self,
        edge: &Edge,
        before: &HashMap<&str, &Node>,
        nodes: &HashMap<&str, Node>,
    ) -> Option<Edge> {
        let from = nodes.get(edge.from.as_str())?;
        let to = nodes.get(edge.to.as_str())?;
        let Some(quote) = edge.evidence.as_deref() else { return Some(edge.clone()) };
        let quotes_it = |node: &Node| node.quotes().any(|own| own == quote);
        for end in [from, to].into_iter().filter(|end| !end.is_topic()) {
            let old = before.get(end.id.as_str())?;
            // The statement stays, in the words of another time that it was said.
            if quotes_it(old) && !quotes_it(end) || old.content != end.content {
                return Some(Edge { evidence: Some(end.content.clone()), ..edge.clone() });
            }
            if quotes_it(end) {
                return Some(edge.clone());
            }
        }
        let is_lost = match &edge.source_ref {
            Some(id) => {
                self.erasure.reaches(id)
                    && !self.turns.get(&**id).is_some_and(|turn| holds(&turn.content, quote))
            }
            // The first release did not note an edge's turn.
            None => {
                from.sources().chain(to.sources()).next().is_some()
                    && self.was_said(quote)
                    && !self.turns.values().any(|turn| holds(&turn.content, quote))
            }
        };
        (!is_lost).then(|| edge.clone())
    }

    /// Whether a turn that the erasure reaches held these words.
    fn was_said(&self, quote: &str) -> bool {
        self.reached.iter().any(|turn| holds(&turn.content, quote))
    }
}

/// It is in the speaker's own words, and not a model's or an editor's.
fn is_verbatim(node: &Node) -> bool {
    !node.is_topic() && node.quotes().any(|quote| quote == node.content)
}

/// A model may quote in another case.
pub(crate) fn holds(text: &str, quote: &str) -> bool {
    text.to_lowercase().contains(&quote.trim().to_lowercase())
}

/// A message without the sentences that hold `quotes`; empty if no words are left, or if none of
/// them can be found. Those of `others` that lie apart in such a sentence stay, each on its own line.
fn without_sentences(message: &str, quotes: &[&str], others: &[&str]) -> String {
    let words = split_speaker(message).1;
    let others = places(words, others);
    let is_within = |at: &Range<usize>, other: &Range<usize>| {
        other.start <= at.start && at.end <= other.end && at != other
    };
    let found = places(words, quotes);
    // "I love jazz" is not said again by "I love jazz piano".
    let apart = Vec::from_iter(
        found.iter().filter(|at| !others.iter().any(|other| is_within(at, other))).cloned(),
    );
    let struck = if apart.is_empty() { found } else { apart };
    let overlaps = |a: &Range<usize>, b: &Range<usize>| a.start < b.end && b.start < a.end;
    let is_struck = |range: &Range<usize>| struck.iter().any(|at| overlaps(at, range));
    let mut left = String::new();
    for sentence in sentences(words) {
        if !is_struck(&sentence) {
            left.push_str(&words[sentence]);
            continue;
        }
        for other in others.iter().filter(|other| overlaps(other, &sentence) && !is_struck(other)) {
            left.extend([&words[other.clone()], "\n"]);
        }
    }
    if struck.is_empty() || fold::words(&left).is_empty() {
        return String::new();
    }
    [&message[..message.len() - words.len()], left.trim()].concat()
}

/// Where any of the quotations stand, in order.
fn places(text: &str, quotes: &[&str]) -> Vec<Range<usize>> {
    let text = text.to_ascii_lowercase();
    let quotes = quotes.iter().map(|quote| quote.trim().to_ascii_lowercase());
    let mut places = Vec::new();
    for quote in quotes.filter(|quote| !quote.is_empty()) {
        places.extend(text.match_indices(&quote).map(|(at, found)| at..at + found.len()));
    }
    places.sort_by_key(|at| (at.start, at.end));
    places.dedup();
    places
}

/// Each with its closing marks and the space after them.
fn sentences(text: &str) -> Vec<Range<usize>> {
    let mut sentences = Vec::new();
    let mut start = 0;
    let mut has_closed = false;
    for (at, c) in text.char_indices() {
        let after = &text[at + c.len_utf8()..];
        // A full stop within "R.E.M" or "2.5" ends nothing.
        let closes =
            "!?。！？\n".contains(c) || c == '.' && !after.starts_with(char::is_alphanumeric);
        if has_closed && !closes && !c.is_whitespace() {
            sentences.push(start..at);
            start = at;
            has_closed = false;
        }
        has_closed |= closes;
    }
    sentences.push(start..text.len());
    sentences
}

#[cfg(test)]
mod tests {
    use super::without_sentences;

    #[test]
    fn a_statement_takes_its_whole_sentence_and_no_other_statement() {
        let cases: [(&str, &str, &[&str], &str); 8] = [
            ("I hate folk because it reminds me of my divorce", "I hate folk", &[], ""),
            ("I hate folk. The lesson is on Friday", "I hate folk", &[], "The lesson is on Friday"),
            ("Hello! I hate folk, it is dull... Bye", "I hate folk", &[], "Hello! Bye"),
            (
                "I hate folk and I love jazz, as Gwen knows",
                "I hate folk",
                &["I love jazz"],
                "I love jazz",
            ),
            (
                "I love jazz. I love jazz piano",
                "I love jazz",
                &["I love jazz piano"],
                "I love jazz piano",
            ),
            ("我不喜欢民谣，因为想起离婚。周五上课。", "我不喜欢民谣", &[], "周五上课。"),
            ("Mei: I like R.E.M a lot. See you", "I like R.E.M", &[], "Mei: See you"),
            ("Words that were changed since", "I hate folk", &[], ""),
        ];
        for (message, quote, others, left) in cases {
            assert_eq!(without_sentences(message, &[quote], others), left, "{message}");
        }
    }
}
