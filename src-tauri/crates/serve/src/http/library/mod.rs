//! The routes of the library and the listener.

mod conversations;
mod listener;
mod playlists;
mod staging;
mod tracks;

use super::routes::Routes;

pub fn routes(routes: Routes) -> Routes {
    let routes = conversations::routes(routes);
    listener::routes(staging::routes(playlists::routes(tracks::routes(routes))))
}
