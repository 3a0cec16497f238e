//! The tray icon and its menu, which play music without the window.

use segue_app::{Event, PlayState, Rating, Segue, Settings};
use segue_domain::{JourneyId, Track, TrackId};
use serde::{Deserialize, Serialize};
use tauri::{
    AppHandle,
    menu::{Menu, MenuEvent, MenuItem, PredefinedMenuItem},
    tray::{MouseButton, TrayIcon, TrayIconBuilder, TrayIconEvent},
};

use crate::{window, words};

const ID: &str = "segue";
const USUAL_REQUESTS: [&str; 4] = ["focus", "relax", "workout", "favourites"];
const MOST_JOURNEYS: usize = 3;
const LONGEST_LABEL: usize = 48;

/// What a menu item does. Its JSON is the item's id.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
enum Action {
    Toggle,
    Next,
    Previous,
    Like(TrackId),
    Unlike(TrackId),
    QuickPlay(String),
    Journey(JourneyId),
    Show,
    Quit,
}

/// A label, and its action unless it is greyed out.
type Item = (String, Option<Action>);

pub struct Tray {
    icon: TrayIcon,
    track: Option<Track>,
    journeys: Vec<Item>,
    /// Groups of items, with a rule between them.
    shown: Vec<Vec<Item>>,
}

impl Tray {
    pub fn new(app: &AppHandle) -> tauri::Result<Self> {
        let icon = TrayIconBuilder::with_id(ID)
            .icon(tauri::include_image!("icons/128x128.png"))
            .tooltip("Segue")
            .menu(&Menu::new(app)?)
            .on_menu_event(chosen)
            .on_tray_icon_event(|icon, event| {
                if let TrayIconEvent::DoubleClick { button: MouseButton::Left, .. } = event {
                    window::show(icon.app_handle());
                }
            })
            .build(app)?;
        Ok(Self { icon, track: None, journeys: Vec::new(), shown: Vec::new() })
    }

    /// Reads again only what `event` may have changed: the player reports every second.
    pub async fn update(&mut self, segue: &Segue, event: &Event) -> anyhow::Result<()> {
        let status = segue.player_status();
        let stale = matches!(event, Event::Tracks | Event::Taste | Event::Everything);
        if stale || status.track != self.track.as_ref().map(|track| track.id) {
            self.track = segue.tracks(status.track.as_slice()).await?.pop();
        }
        if matches!(event, Event::Journeys | Event::Everything) {
            let recent = segue.journeys().await?.into_iter().take(MOST_JOURNEYS);
            self.journeys = recent.map(|one| (one.title, Some(Action::Journey(one.id)))).collect();
        }
        let groups = self.groups(&segue.settings(), status.state == PlayState::Playing);
        if groups != self.shown {
            // This waits for the main thread, which at exit is waiting for the runtime.
            tokio::task::block_in_place(|| {
                self.icon.set_menu(Some(menu(self.icon.app_handle(), &groups)?))
            })?;
            self.shown = groups;
        }
        Ok(())
    }

    fn groups(&self, settings: &Settings, playing: bool) -> Vec<Vec<Item>> {
        let locale = settings.locale();
        let item = |id, action| (words::say(locale, id), action);
        let track = self.track.as_ref();
        let loaded = |action| track.map(|_| action);
        let like = match track {
            Some(track) if track.liked => item("unlike", Some(Action::Unlike(track.id))),
            _ => item("like", track.map(|track| Action::Like(track.id))),
        };
        let requests = quick_play(settings).into_iter();
        vec![
            vec![track.map_or_else(|| item("nothing", None), now_playing)],
            vec![
                item(if playing { "pause" } else { "play" }, loaded(Action::Toggle)),
                item("next", loaded(Action::Next)),
                item("previous", loaded(Action::Previous)),
                like,
            ],
            requests.map(|text| (text.clone(), Some(Action::QuickPlay(text)))).collect(),
            self.journeys.clone(),
            vec![item("show", Some(Action::Show)), item("quit", Some(Action::Quit))],
        ]
    }
}

pub fn quick_play(settings: &Settings) -> Vec<String> {
    let usual = || USUAL_REQUESTS.map(|id| words::say(settings.locale(), id)).into();
    settings.desktop.quick_play.clone().unwrap_or_else(usual)
}

fn now_playing(track: &Track) -> Item {
    let credit = track.credit.as_ref().or(track.artists.first());
    let text = credit.map_or(track.title.clone(), |credit| format!("{} · {credit}", track.title));
    (text, Some(Action::Show))
}

fn menu(app: &AppHandle, groups: &[Vec<Item>]) -> tauri::Result<Menu<tauri::Wry>> {
    let menu = Menu::new(app)?;
    for (position, group) in groups.iter().filter(|group| !group.is_empty()).enumerate() {
        if position > 0 {
            menu.append(&PredefinedMenuItem::separator(app)?)?;
        }
        for (text, action) in group {
            let id = serde_json::to_string(action)?;
            menu.append(&MenuItem::with_id(app, id, label(text), action.is_some(), None::<&str>)?)?;
        }
    }
    Ok(menu)
}

/// One short line. A lone `&` would mark a mnemonic.
fn label(text: &str) -> String {
    let plain = |character: char| if character.is_control() { ' ' } else { character };
    let mut line: String = text.chars().take(LONGEST_LABEL).map(plain).collect();
    if text.chars().nth(LONGEST_LABEL).is_some() {
        line.push('…');
    }
    line.replace('&', "&&")
}

fn chosen(app: &AppHandle, event: MenuEvent) {
    let Ok(action) = serde_json::from_str(event.id().as_ref()) else { return };
    let (handle, segue) = (app.clone(), crate::segue(app));
    crate::attempt(app, async move {
        match action {
            Action::Toggle => segue.toggle_playback(),
            Action::Next => segue.next_track(),
            Action::Previous => segue.previous_track(),
            Action::Like(track) => drop(segue.rate(&[track], Rating::Like).await?),
            Action::Unlike(track) => drop(segue.rate(&[track], Rating::Neutral).await?),
            Action::QuickPlay(request) => segue.quick_play(&request).await.map(drop)?,
            Action::Journey(id) => segue.play_journey(id, None).await?,
            Action::Show => window::show(&handle),
            Action::Quit => handle.exit(0),
        }
        Ok(())
    });
}

/// Whether the listener can see the icon.
pub fn exists(app: &AppHandle) -> bool {
    app.tray_by_id(ID).is_some() && panel_is_running()
}

/// An icon can be made where nothing shows it, as on GNOME without its extension.
#[cfg(target_os = "linux")]
fn panel_is_running() -> bool {
    let ask = || -> zbus::Result<bool> {
        let bus = zbus::blocking::Connection::session()?;
        let panel = "org.kde.StatusNotifierWatcher".try_into()?;
        Ok(zbus::blocking::fdo::DBusProxy::new(&bus)?.name_has_owner(panel)?)
    };
    ask().unwrap_or(false)
}

#[cfg(not(target_os = "linux"))]
fn panel_is_running() -> bool {
    true
}
