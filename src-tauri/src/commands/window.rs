use tauri::{AppHandle, WebviewWindow};

use crate::{
    desktop::{self, Desktop},
    window::{self, WindowState},
};

commands! { |segue|
    fn window_state(app: AppHandle) -> WindowState { window::state(&app) }
    fn save_window_state(app: AppHandle, state: WindowState) -> () { window::save(&app, state)? }
    fn desktop(app: AppHandle) -> Desktop { desktop::describe(&app).await }
    fn close_window(caller: WebviewWindow) -> () { caller.close().map_err(window::failed)? }
}
