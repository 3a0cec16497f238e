use segue_analysis::Processor;
use serde::{Deserialize, Serialize};
use specta::Type;
use starship_battery::{Manager, State};

#[derive(Debug, Default, Clone, Copy, PartialEq, Serialize, Deserialize, Type)]
pub struct AnalysisSettings {
    pub device: Processor,
    /// 0 for one on each core.
    pub workers: u8,
    /// Whether background analysis goes on without mains power.
    pub on_battery: bool,
}

impl AnalysisSettings {
    pub(super) fn threads(self) -> usize {
        match self.workers {
            0 => std::thread::available_parallelism().map_or(1, usize::from),
            workers => workers.into(),
        }
    }

    /// The window knows this cause by its word.
    pub(super) fn hold(self) -> Option<&'static str> {
        (!self.on_battery && is_on_battery().unwrap_or(false)).then_some("battery")
    }
}

fn is_on_battery() -> starship_battery::Result<bool> {
    Ok(Manager::new()?.batteries()?.flatten().any(|battery| battery.state() == State::Discharging))
}
