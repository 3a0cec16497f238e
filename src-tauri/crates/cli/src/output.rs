//! What a command prints: one JSON object for scripts, or text for people.

use std::{
    io::{self, BufWriter, Write},
    process::ExitCode,
};

use comfy_table::{ContentArrangement, Table, presets};
use segue_app::Error;
use serde::Serialize;

/// A command's result. Only the form that was asked for is ever made.
pub struct Report(Printer, ExitCode);

/// Takes whether JSON is wanted.
type Printer = Box<dyn FnOnce(bool, &mut dyn Write) -> io::Result<()>>;

impl Report {
    /// `value` must serialise as an object.
    pub fn new<T: Serialize + 'static>(
        value: T,
        text: impl FnOnce(&T) -> String + 'static,
    ) -> Self {
        let write = move |json: bool, out: &mut dyn Write| {
            if json {
                serde_json::to_writer(&mut *out, &value)?;
                return writeln!(out);
            }
            text(&value).lines().try_for_each(|line| writeln!(out, "{}", printable(line)))
        };
        Self(Box::new(write), ExitCode::SUCCESS)
    }

    /// For a command whose output has been its work.
    pub fn silent() -> Self {
        Self(Box::new(|_, _| Ok(())), ExitCode::SUCCESS)
    }

    /// It is printed either way.
    pub fn succeeding(self, ok: bool) -> Self {
        Self(self.0, if ok { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }

    pub fn print(self, json: bool) -> ExitCode {
        let mut out = BufWriter::new(io::stdout().lock());
        match (self.0)(json, &mut out).and_then(|()| out.flush()) {
            // A reader such as `head` has seen enough.
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                eprintln!("error: cannot write the output: {error}");
                ExitCode::FAILURE
            }
            _ => self.1,
        }
    }
}

pub fn fail(error: &Error, json: bool) -> ExitCode {
    eprintln!("error: {}", printable(&error.message));
    if json {
        Report::new(serde_json::json!({ "error": error }), |_| String::new()).print(true);
    }
    ExitCode::FAILURE
}

/// Aligned columns, as wide as their text on screen.
pub fn table<const N: usize>(
    header: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> String {
    let mut table = Table::new();
    table.load_preset(presets::NOTHING).set_content_arrangement(ContentArrangement::Disabled);
    table.set_header(header);
    for row in rows {
        table.add_row(row.map(|cell| printable(&cell)));
    }
    table.column_iter_mut().for_each(|column| _ = column.set_padding((0, 2)));
    table.trim_fmt()
}

/// An enum's name in JSON, for a table.
pub fn word(variant: impl Serialize) -> String {
    serde_json::json!(variant).as_str().unwrap_or_default().replace('_', " ")
}

/// Tags and file names can hold escape codes, which a terminal would obey.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_aligns_chinese_and_carries_no_escape_code() {
        let rows = [["晴天".into(), "a".into()], ["\u{1b}[2J\n".into(), "b".into()]];
        assert_eq!(table(["Title", "By"], rows), "Title  By\n晴天   a\n [2J   b");
    }
}
