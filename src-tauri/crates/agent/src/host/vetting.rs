//! Lets a model's reply through clause by clause, for as long as every name in it is a real one.

use std::sync::LazyLock;

use regex::Regex;
use segue_domain::fold;

/// A name as writers set it apart: in bold, italics, quotation marks, title marks or a link.
static MARKED: LazyLock<Regex> = LazyLock::new(|| {
    let marks = r#"\*\*(.+?)\*\*|\*([^*\s][^*\n]*)\*|"([^"\n]+)"|“(.+?)”|《(.+?)》|「(.+?)」|\[(.+?)\]\(|(?:^|\s)['‘](.+?)['’](?:\W|$)"#;
    Regex::new(marks).expect("the pattern is valid")
});
/// A name that only its capitals give away: two such words within a sentence, or one after "by".
static CAPITALISED: LazyLock<Regex> = LazyLock::new(|| {
    let word = r"\p{Lu}\p{Ll}[\w'’-]*";
    let names = format!(r"\bby ({word}(?: {word})*)|[\w,:] ({word}(?: {word})+)");
    Regex::new(&names).expect("the pattern is valid")
});
/// Between the parts of "Title by Artist".
static JOINT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r" by | - |[–—:《》“”]|['’]s\b").expect("the pattern is valid"));

#[derive(Debug, Default)]
pub(crate) struct Vetting {
    /// Folded, with a space at each end of each entry.
    known: String,
    text: String,
    /// How much of `text` has been let through.
    passed: usize,
}

/// The reply named something that it was not given.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Invented;

impl Vetting {
    /// Lets the reply name anything in `text`.
    pub fn allow(&mut self, text: &str) {
        self.known += &format!(" {} \n", fold::words(text));
    }

    pub fn restart(&mut self) {
        self.text.clear();
        self.passed = 0;
    }

    /// Takes the next piece of the reply, and gives whatever can now be shown.
    pub fn push(&mut self, piece: &str) -> Result<&str, Invented> {
        self.text.push_str(piece);
        let ends = self.text[self.passed..]
            .rmatch_indices([',', '.', '!', '?', '\n', '，', '。', '！', '？']);
        let mut ends = ends.map(|(at, mark)| self.passed + at + mark.len());
        let end = ends.find(|&end| !within_a_mark(&self.text[..end])).unwrap_or(self.passed);
        self.pass(end)
    }

    /// Gives the rest.
    pub fn finish(&mut self) -> Result<&str, Invented> {
        self.pass(self.text.len())
    }

    fn pass(&mut self, end: usize) -> Result<&str, Invented> {
        if end > self.passed && !names(&self.text[..end]).all(|name| self.knows(name)) {
            return Err(Invented);
        }
        Ok(&self.text[std::mem::replace(&mut self.passed, end)..end])
    }

    fn knows(&self, name: &str) -> bool {
        let listed = |name: &str| {
            let name = fold::words(name);
            // Chinese has no spaces to mark where a word ends.
            let gap = if name.chars().any(fold::is_han) { "" } else { " " };
            name.is_empty() || self.known.contains(&format!("{gap}{name}{gap}"))
        };
        listed(name) || JOINT.split(name).all(listed)
    }
}

fn names(text: &str) -> impl Iterator<Item = &str> {
    let found = MARKED.captures_iter(text).chain(CAPITALISED.captures_iter(text));
    found.filter_map(|found| Some(found.iter().skip(1).flatten().next()?.as_str()))
}

fn within_a_mark(text: &str) -> bool {
    let count = |mark: &str| text.matches(mark).count();
    let pairs = [("“", "”"), ("《", "》"), ("「", "」"), ("[", "]"), ("(", ")")];
    let singles = count("*") - 2 * count("**");
    [count("**"), singles, count("\"")].iter().any(|count| count % 2 == 1)
        || pairs.iter().any(|(open, close)| count(open) > count(close))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What was shown, and whether the reply was stopped.
    fn vet(reply: &str) -> (String, bool) {
        let mut vetting = Vetting::default();
        for known in ["Mr. Blue Harbour", "The Night Ferry", "風中的燈塔", "rainy day jazz"] {
            vetting.allow(known);
        }
        let mut shown = String::new();
        for piece in reply.chars() {
            match vetting.push(&piece.to_string()) {
                Ok(passed) => shown.push_str(passed),
                Err(Invented) => return (shown, true),
            }
        }
        let stopped = vetting.finish().map(|rest| shown.push_str(rest)).is_err();
        (shown, stopped)
    }

    #[test]
    fn real_names_pass_however_they_are_written() {
        for reply in [
            "Good evening! Start with **Mr. Blue Harbour** by The Night Ferry, it's lovely.",
            "Here I have \"Mr. Blue Harbour - The Night Ferry\" for a *rainy day*",
            "It's The Night Ferry's best, and I'm sure you'll like it.",
            "先听**《风中的灯塔》**，再慢慢来。",
        ] {
            assert_eq!(vet(reply), (reply.to_owned(), false));
        }
    }

    #[test]
    fn an_invented_name_is_never_shown() {
        for rest in [
            " Try **Purple, Thunder** next.",
            " Try “Purple Thunder”.",
            " Try 'purple thunder' next",
            " Try [Purple](#1).",
            " Then comes Purple Thunder, a classic.",
            " Or **Mr. Blue Harbour** by Purple.",
            " Or **Mr. Blue Harb**.",
            "再听《紫色雷声》。",
        ] {
            assert_eq!(vet(&format!("Hello.{rest}")), ("Hello.".to_owned(), true), "{rest}");
        }
    }
}
