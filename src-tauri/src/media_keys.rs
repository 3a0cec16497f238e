//! The keyboard's media keys, and the system's now-playing panel.

use std::{fs, time::Duration};

use segue_app::{Event, PlayState, PlayerStatus, Segue};
use segue_domain::TrackId;
use souvlaki::{
    MediaControlEvent, MediaControls, MediaMetadata, MediaPlayback, MediaPosition, PlatformConfig,
    SeekDirection,
};
use tauri::{AppHandle, async_runtime::block_on};
use tokio::sync::broadcast::error::RecvError;

const SEEK_STEP: Duration = Duration::from_secs(10);
const COVER_PX: u32 = 512;
/// On Linux, souvlaki takes in one change a second, and would fall ever further behind any more.
const PACE: Duration = Duration::from_millis(if cfg!(target_os = "linux") { 1100 } else { 50 });

/// A desktop with no such panel loses nothing else.
pub fn serve(app: &AppHandle) {
    let (app, segue) = (app.clone(), crate::segue(app));
    std::thread::spawn(move || {
        if let Err(error) = connect(app, segue.clone()).and_then(|panel| show(panel, &segue)) {
            tracing::warn!(?error, "media keys are not available");
        }
    });
}

fn connect(app: AppHandle, segue: Segue) -> Result<MediaControls, souvlaki::Error> {
    #[cfg(windows)]
    let hwnd = tauri::Manager::get_webview_window(&app, crate::window::MAIN)
        .and_then(|window| Some(window.hwnd().ok()?.0));
    #[cfg(not(windows))]
    let hwnd = None;
    let config = PlatformConfig { display_name: "Segue", dbus_name: "segue", hwnd };
    let mut controls = MediaControls::new(config)?;
    controls.attach(move |event| obey(event, &app, &segue))?;
    Ok(controls)
}

fn obey(event: MediaControlEvent, app: &AppHandle, segue: &Segue) {
    let seek_by = |direction, by: Duration| {
        let sign = if direction == SeekDirection::Forward { 1.0 } else { -1.0 };
        segue.seek(segue.player_status().position_s + sign * by.as_secs_f64());
    };
    match event {
        MediaControlEvent::Play => segue.resume(),
        MediaControlEvent::Pause | MediaControlEvent::Stop => segue.pause(),
        MediaControlEvent::Toggle => segue.toggle_playback(),
        MediaControlEvent::Next => segue.next_track(),
        MediaControlEvent::Previous => segue.previous_track(),
        MediaControlEvent::Seek(direction) => seek_by(direction, SEEK_STEP),
        MediaControlEvent::SeekBy(direction, by) => seek_by(direction, by),
        MediaControlEvent::SetPosition(MediaPosition(at)) => segue.seek(at.as_secs_f64()),
        MediaControlEvent::SetVolume(volume) => segue.set_volume(volume as f32),
        MediaControlEvent::Raise => crate::window::show(app),
        MediaControlEvent::Quit => app.exit(0),
        // No scheme is offered, so a client that keeps to the protocol never sends one.
        MediaControlEvent::OpenUri(_) => {}
    }
}

/// Makes the panel match the player, one change at a time and the most visible first.
fn show(mut panel: MediaControls, segue: &Segue) -> Result<(), souvlaki::Error> {
    let mut events = segue.subscribe();
    let (mut track, mut playback) = (None, MediaPlayback::Stopped);
    #[cfg(target_os = "linux")]
    let mut volume = 1.0;
    loop {
        let status = segue.player_status();
        if status.track != track {
            track = status.track;
            describe(&mut panel, segue, track)?;
            std::thread::sleep(PACE);
            continue;
        }
        #[cfg(target_os = "linux")]
        if status.volume != volume {
            volume = status.volume;
            panel.set_volume(volume.into())?;
            std::thread::sleep(PACE);
        }
        let current = playback_of(&segue.player_status());
        if current != playback {
            playback = current;
            panel.set_playback(playback.clone())?;
            std::thread::sleep(PACE);
            continue;
        }
        loop {
            match events.blocking_recv() {
                Ok(Event::Player { .. }) | Err(RecvError::Lagged(_)) => break,
                Ok(_) => {}
                Err(RecvError::Closed) => return Ok(()),
            }
        }
    }
}

fn playback_of(status: &PlayerStatus) -> MediaPlayback {
    let progress = Duration::try_from_secs_f64(status.position_s).ok().map(MediaPosition);
    match status.state {
        PlayState::Stopped => MediaPlayback::Stopped,
        PlayState::Playing => MediaPlayback::Playing { progress },
        PlayState::Paused | PlayState::Reconnecting => MediaPlayback::Paused { progress },
    }
}

fn describe(
    panel: &mut MediaControls,
    segue: &Segue,
    id: Option<TrackId>,
) -> Result<(), souvlaki::Error> {
    let Some(track) = id.and_then(|id| block_on(segue.track(id)).ok()) else {
        return panel.set_metadata(MediaMetadata::default());
    };
    // D-Bus cannot carry a NUL, which a tag can.
    let plain = |text: &str| text.replace(char::is_control, " ");
    let cover = cover_url(segue, track.id);
    panel.set_metadata(MediaMetadata {
        title: Some(&plain(&track.title)),
        album: track.album.as_deref().map(plain).as_deref(),
        artist: track.credit.as_deref().map(plain).as_deref(),
        cover_url: cover.as_deref(),
        duration: track.duration_s.and_then(|s| Duration::try_from_secs_f64(s).ok()),
    })
}

/// The panel reads a file, and remembers pictures by name; so each track's has a name of its own.
fn cover_url(segue: &Segue, track: TrackId) -> Option<String> {
    let folder = segue.data_dir().join("now-playing");
    // It may never have been made.
    let _ = fs::remove_dir_all(&folder);
    let jpeg = block_on(segue.cover(track, COVER_PX)).ok()??;
    let path = folder.join(format!("{track}.jpg"));
    fs::create_dir_all(&folder).and_then(|()| fs::write(&path, jpeg)).ok()?;
    if cfg!(windows) {
        // There, souvlaki takes whatever follows the scheme for a path.
        return Some(format!("file://{}", path.display()));
    }
    url::Url::from_file_path(path).ok().map(String::from)
}
