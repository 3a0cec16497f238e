//! The routes of the library and the listener.

mod listener;
mod playlists;
mod staging;
mod tracks;

use super::routes::Routes;

pub fn routes(routes: Routes) -> Routes {
    listener::routes(staging::routes(playlists::routes(tracks::routes(routes))))
}
