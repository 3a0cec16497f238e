//! History as a table of comma-, semicolon- or tab-separated values.

use std::io;

use segue_domain::fold;
use unicode_normalization::UnicodeNormalization;

use super::{
    History, Row,
    cells::{self, DateOrder, Stars},
};
use crate::Unreadable;

const DELIMITERS: [u8; 4] = [b',', b';', b'\t', b'|'];
/// A title or a note may come before the header.
const ROWS_BEFORE_HEADER: usize = 50;
const HEADER_BYTES: usize = 64 * 1024;
const MOST_NOTICES: usize = 100;
/// A spreadsheet runs a cell that starts with one of these. An apostrophe before it makes it text.
const FORMULA_STARTS: [char; 12] =
    ['=', '+', '-', '@', '\t', '\r', '\n', '\'', '＝', '＋', '－', '＠'];

/// A table that [`super::read`] reads back, and that a spreadsheet opens as plain text.
pub fn render(rows: &[Row]) -> io::Result<Vec<u8>> {
    // Without the mark, Excel reads UTF-8 as the local code page.
    let mut table = csv::Writer::from_writer("\u{feff}".as_bytes().to_vec());
    table.write_record([
        "title",
        "artist",
        "album",
        "stars",
        "plays",
        "last_played",
        "path",
        "start_s",
    ])?;
    for row in rows {
        let played = row.last_played.and_then(|at| jiff::Timestamp::from_millisecond(at.0).ok());
        let stars = row.rating.map(|rating| (rating * 500.0).round() / 100.0);
        table.write_record([
            as_text(&row.title),
            as_text(&row.artist),
            as_text(&row.album),
            stars.map(|stars| stars.to_string()).unwrap_or_default(),
            row.plays.to_string(),
            played.map(|at| at.to_string()).unwrap_or_default(),
            as_text(&row.location),
            row.start_s.map(|start_s| start_s.to_string()).unwrap_or_default(),
        ])?;
    }
    table.into_inner().map_err(csv::IntoInnerError::into_error)
}

fn as_text(cell: &str) -> String {
    let cell = cell.trim();
    if cell.starts_with(FORMULA_STARTS) { format!("'{cell}") } else { cell.to_owned() }
}

fn from_text(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| rest.starts_with(FORMULA_STARTS)).unwrap_or(cell)
}

#[derive(Clone, Copy, PartialEq)]
enum Column {
    Location,
    Start,
    Title,
    Artist,
    Album,
    Rating,
    Liked,
    Plays,
    Played,
}

impl Column {
    fn is_text(self) -> bool {
        matches!(self, Self::Title | Self::Artist | Self::Album | Self::Location)
    }

    fn named(heading: &str) -> Option<Self> {
        // A unit or a scale may follow: `Rating (0-5)`.
        let name = heading.split(['(', '[', '（']).next()?;
        Some(match fold::identity(name).as_str() {
            "path" | "location" | "file" | "filename" | "filepath" | "url" | "路径" | "位置"
            | "文件" => Self::Location,
            "starts" => Self::Start,
            "title" | "name" | "song" | "trackname" | "tracktitle" | "songname" | "songtitle"
            | "标题" | "歌名" | "歌曲" | "名称" => Self::Title,
            "artist" | "artists" | "artistname" | "歌手" | "艺术家" | "艺人" => Self::Artist,
            "album" | "albumname" | "albumtitle" | "专辑" => Self::Album,
            "rating" | "myrating" | "stars" | "评分" | "星级" => Self::Rating,
            "liked" | "loved" | "love" | "favorite" | "favourite" | "starred" | "喜欢" => {
                Self::Liked
            }
            "plays" | "playcount" | "timesplayed" | "count" | "播放次数" => Self::Plays,
            "lastplayed" | "lastplayedat" | "playedat" | "playdate" | "timestamp" | "utctime"
            | "上次播放" | "上次播放时间" | "最后播放" => Self::Played,
            _ => return None,
        })
    }
}

struct Header {
    delimiter: u8,
    /// Rows up to and including the header.
    rows: usize,
    columns: Vec<Option<Column>>,
    /// The ratings are named as stars, so `0.5` is half a star and not half of five.
    counts_stars: bool,
}

impl Header {
    fn find(text: &str) -> Option<Self> {
        let opening = &text[..text.floor_char_boundary(HEADER_BYTES)];
        DELIMITERS.into_iter().find_map(|delimiter| {
            let mut records = (1..=ROWS_BEFORE_HEADER).zip(records(opening, delimiter));
            records.find_map(|(rows, record)| Self::of(&record, delimiter, rows))
        })
    }

    fn of(record: &csv::StringRecord, delimiter: u8, rows: usize) -> Option<Self> {
        let columns = record.iter().map(Column::named).collect();
        let counts_stars = record.iter().any(|heading| heading.eq_ignore_ascii_case("stars"));
        let mut header = Self { delimiter, rows, columns, counts_stars };
        // `Track` is a number beside a title, and the title otherwise.
        if let Some(at) = record.iter().position(|heading| heading.eq_ignore_ascii_case("track"))
            && !header.has(&[Column::Title])
        {
            header.columns[at] = Some(Column::Title);
        }
        let has_history =
            header.has(&[Column::Rating, Column::Liked, Column::Plays, Column::Played]);
        (header.has(&[Column::Location, Column::Title]) && has_history).then_some(header)
    }

    fn has(&self, any_of: &[Column]) -> bool {
        self.columns.iter().flatten().any(|column| any_of.contains(column))
    }

    /// `None` for a cell that is blank, or says that it is.
    fn cell<'a>(&self, record: &'a csv::StringRecord, column: Column) -> Option<&'a str> {
        let cell = record.get(self.columns.iter().position(|held| *held == Some(column))?)?;
        let blanks = ["-", "n/a", "na", "#n/a", "null", "none", "nan", "never"];
        let is_blank =
            !column.is_text() && blanks.iter().any(|blank| cell.eq_ignore_ascii_case(blank));
        Some(from_text(cell)).filter(|cell| !cell.is_empty() && !is_blank)
    }

    fn body<'a>(&'a self, text: &'a str) -> impl Iterator<Item = csv::StringRecord> + 'a {
        let is_header = |record: &csv::StringRecord| {
            record.get(0).and_then(Column::named) == self.columns[0]
                && Self::of(record, self.delimiter, 0)
                    .is_some_and(|again| again.columns == self.columns)
        };
        let body = records(text, self.delimiter).skip(self.rows);
        body.filter(move |record| !is_header(record)).map(|record| self.narrowed(&record))
    }

    /// A Chinese keyboard types numbers and dates in full width: `４．５`.
    fn narrowed(&self, record: &csv::StringRecord) -> csv::StringRecord {
        let cells = record.iter().zip(&self.columns).map(|(cell, column)| match column {
            Some(column) if !column.is_text() => cell.nfkc().collect(),
            _ => cell.to_owned(),
        });
        let mut narrowed: csv::StringRecord = cells.collect();
        narrowed.set_position(record.position().cloned());
        narrowed
    }
}

fn records(text: &str, delimiter: u8) -> impl Iterator<Item = csv::StringRecord> {
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(delimiter).has_headers(false).flexible(true).trim(csv::Trim::All);
    // The text is valid Unicode and rows may differ in length, so no record can fail.
    reader.from_reader(text.as_bytes()).into_records().flatten()
}

pub(super) fn parse(text: &str) -> Result<History, Unreadable> {
    let header = Header::find(text).ok_or_else(|| {
        let needs = "a path or title column, and a rating, plays or last_played column";
        Unreadable::Invalid(format!("the table has no header row that names {needs}"))
    })?;
    let habits = Habits::of(&header, text);
    let mut history = History::default();
    for record in header.body(text) {
        let line = record.position().map_or(0, csv::Position::line);
        let row = read_row(&header, &habits, &record, &mut |cell, why| {
            if history.notices.len() < MOST_NOTICES {
                history.notices.push(format!("line {line}: \"{cell:.40}\" {why}"));
            }
        });
        if !row.location.is_empty() || !row.title.is_empty() {
            history.rows.push(row);
        }
    }
    Ok(history)
}

/// What only a whole column can tell.
struct Habits {
    best_rating: f64,
    date_order: Option<DateOrder>,
}

impl Habits {
    fn of(header: &Header, text: &str) -> Self {
        let (mut highest, mut has_fractions, mut date_order) = (0f64, false, None);
        for record in header.body(text) {
            if let Some(Stars::Bare(rating @ ..=100.0)) =
                header.cell(&record, Column::Rating).and_then(cells::stars)
            {
                highest = highest.max(rating);
                has_fractions |= rating.fract() != 0.0;
            }
            date_order =
                date_order.or_else(|| DateOrder::shown_by(header.cell(&record, Column::Played)?));
        }
        let best_rating = match highest {
            ..=1.0 if has_fractions && !header.counts_stars => 1.0,
            ..=5.0 => 5.0,
            ..=10.0 => 10.0,
            _ => 100.0,
        };
        Self { best_rating, date_order }
    }
}

fn read_row(
    header: &Header,
    habits: &Habits,
    record: &csv::StringRecord,
    notice: &mut dyn FnMut(&str, &str),
) -> Row {
    let cell = |column| header.cell(record, column);
    let text = |column| cell(column).unwrap_or_default().to_owned();
    let rating = cell(Column::Rating).and_then(|cell| {
        let rating = cells::stars(cell).map(|stars| match stars {
            Stars::Bare(number) => number / habits.best_rating,
            Stars::Scaled(fraction) => fraction,
        });
        let rating = rating.filter(|rating| (0.0..=1.0).contains(rating));
        rating.ok_or_else(|| notice(cell, "is not a rating; write 1 to 5")).ok()
    });
    let last_played = cell(Column::Played).and_then(|cell| {
        cells::time(cell, habits.date_order).map_err(|why| notice(cell, why)).ok()
    });
    let plays = cell(Column::Plays).and_then(|cell| {
        cells::count(cell).ok_or_else(|| notice(cell, "is not a whole number of plays")).ok()
    });
    // With times and no counts, the table is a log: each row is one play.
    let is_one_play = cell(Column::Played).is_some() && !header.has(&[Column::Plays]);
    let liked = cell(Column::Liked).is_some_and(cells::is_yes).then_some(1.0);
    Row {
        location: text(Column::Location),
        start_s: cell(Column::Start).and_then(cells::decimal),
        title: text(Column::Title),
        artist: text(Column::Artist),
        album: text(Column::Album),
        rating: liked.or(rating.filter(|&rating| rating > 0.0).map(|rating| rating as f32)),
        plays: plays.unwrap_or(is_one_play.into()),
        last_played,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_is_read_as_spreadsheets_save_it() {
        let clean = parse("title,artist,rating,plays\nEbb,Mira,4.5,1234\n").unwrap();
        assert_eq!((clean.rows[0].rating, clean.rows[0].plays), (Some(0.9), 1234));
        for saved in [
            "sep=;\r\nMy music\r\n\r\nTitle;Artist;Rating (0-5);Play Count\r\n;;;\r\nEbb;Mira;4,5;1.234\r\n",
            "Plays\tName\tArtist\tMy Rating\r1234\t Ebb \tMira\t90\r",
            "title,artist,rating,plays\nEbb,Mira,４．５,１，２３４\n",
            "歌名,歌手,评分,播放次数\nEbb,Mira,9/10,\"1,234\"\n歌名,歌手,评分,播放次数\n",
        ] {
            assert_eq!(parse(saved).unwrap(), clean, "{saved}");
        }
    }

    #[test]
    fn a_bad_cell_costs_only_itself_and_is_named() {
        let history = parse("title,rating,plays\nEbb,great,3\n").unwrap();
        assert_eq!(history.rows[0].plays, 3);
        assert_eq!(history.notices, ["line 2: \"great\" is not a rating; write 1 to 5"]);
    }

    #[test]
    fn a_formula_is_written_as_text() {
        let row = Row { title: "=1+1".into(), artist: "@Mira".into(), ..Row::default() };
        assert!(String::from_utf8(render(&[row]).unwrap()).unwrap().contains("\n'=1+1,'@Mira,"));
    }
}
