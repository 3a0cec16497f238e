use segue_app::{DiscoveryPage, Error, KeySource, KeyedSource, web_address};
use segue_domain::{Find, Locale, Lookup, Lyrics, TrackId};

commands! { |segue|
    fn discover(lookup: Lookup, locale: Locale) -> DiscoveryPage { segue.discover(lookup, locale).await? }
    fn stream(find: Find) -> () { segue.stream(find).await? }
    fn online_key(source: KeyedSource) -> KeySource { segue.online_key(source).await }
    fn set_online_key(source: KeyedSource, key: String) -> () { segue.set_online_key(source, &key).await? }
    fn fetch_lyrics(track: TrackId) -> Lyrics { segue.fetch_lyrics(track).await? }
    fn set_looking_up_artists(on: bool) -> () { segue.set_looking_up_artists(on).await? }
    fn set_fetching_lyrics(on: bool) -> () { segue.set_fetching_lyrics(on).await? }
    /// In the system's browser.
    fn open_link(link: String) -> () {
        let url = web_address(&link).ok_or_else(|| Error::invalid("only web addresses are opened"))?;
        open::that_detached(url.as_str()).map_err(crate::window::failed)?
    }
}
