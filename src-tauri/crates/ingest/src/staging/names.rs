//! Names that come from outside, made fit for the disk.

use std::{fs, path::Path};

use percent_encoding::percent_decode_str;
use sanitize_filename::{Options, sanitize_with_options};
use segue_domain::StagedTags;
use segue_library::{Provenance, StagedDetails};
use segue_online::{OnlineError, web_address};

use super::{Result, StagingError, at};
use crate::scan::is_litter;

/// In bytes. It leaves room for a number and an extension within any file system's 255.
const LONGEST_NAME: usize = 180;

/// One component of a path on any system, which a scan will not pass over.
pub(super) fn safe(name: &str) -> String {
    let name = name[..name.floor_char_boundary(LONGEST_NAME)]
        .trim_matches(|c: char| c == '.' || c.is_whitespace());
    match sanitize_with_options(name, Options { windows: true, truncate: false, replacement: "_" })
    {
        name if name.is_empty() || is_litter(name.as_ref()) => format!("_{name}_"),
        name => name,
    }
}

/// What the source calls its file.
pub(super) fn file_name(from: &Provenance) -> String {
    match from {
        Provenance::File(path) => path.file_name().unwrap_or_default().to_string_lossy().into(),
        Provenance::Address(address) => {
            let last = web_address(address).and_then(|url| {
                url.path_segments()?.rfind(|name| !name.is_empty()).map(String::from)
            });
            percent_decode_str(last.as_deref().unwrap_or("Download")).decode_utf8_lossy().into()
        }
        Provenance::Catalogue(find) => find.id.rsplit('/').next().unwrap_or_default().into(),
    }
}

pub(super) fn stem(name: &str) -> String {
    Path::new(&name.replace('/', "_")).file_stem().unwrap_or_default().to_string_lossy().into()
}

/// The key by which a source is known again, and what can be said of it before it is fetched.
pub(super) fn describe(from: &Provenance) -> Result<(String, StagedDetails)> {
    let mut details = StagedDetails::new(
        from.clone(),
        StagedTags { title: safe(&stem(&file_name(from))), ..StagedTags::default() },
    );
    let key = match from {
        Provenance::File(path) => {
            let file = fs::metadata(path).map_err(at(path))?;
            if !file.is_file() {
                return Err(StagingError::Refused(format!("{} is not a file", path.display())));
            }
            format!("{path:?} {} {:?}", file.len(), file.modified().ok())
        }
        Provenance::Address(address) => {
            let mut url = web_address(address).ok_or(OnlineError::BadAddress)?;
            // These fail only for an address with no host.
            let _ = (url.set_password(None), url.set_username(""));
            details.from = Provenance::Address(url.to_string());
            url.into()
        }
        Provenance::Catalogue(find) => {
            let tags = &mut details.tags;
            (tags.title, tags.artists, tags.album) =
                (find.title.clone(), find.artists.clone(), find.album.clone());
            format!("{:?} {}", find.source, find.id)
        }
    };
    Ok((key, details))
}

#[cfg(test)]
mod tests {
    use std::path::Component;

    use super::*;

    #[test]
    fn any_name_is_one_plain_component() {
        let long = "晴".repeat(200);
        for name in [
            "../../x",
            "..",
            ".",
            "",
            " ",
            "/etc/x",
            r"C:\x",
            "a\0b",
            "CON",
            "nul.mp3",
            ". .hidden",
            "@eaDir",
            &long,
        ] {
            let safe = safe(name);
            let parts: Vec<_> = Path::new(&safe).components().collect();
            assert!(matches!(parts[..], [Component::Normal(_)]), "{name}: {safe}");
            assert!(
                !is_litter(safe.as_ref()) && !safe.contains(['\\', ':', '\0']) && safe.len() < 200,
                "{name}: {safe}"
            );
        }
        assert_eq!(safe("AC/DC"), "AC_DC");
        assert_eq!(safe("晴天 (Live)"), "晴天 (Live)");
    }
}
