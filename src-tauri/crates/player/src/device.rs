//! The sound system, through cpal.

use std::sync::atomic::Ordering::Relaxed;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, Device, ErrorKind, FromSample, SampleFormat, SizedSample, StreamConfig};
use serde::{Deserialize, Serialize};
use specta::Type;

use crate::callback::{Callback, Remote};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct OutputDevice {
    /// Stays the same from run to run.
    pub id: String,
    pub name: String,
}

/// Asks the sound system, which can take a moment.
pub fn output_devices() -> Vec<OutputDevice> {
    let devices = cpal::default_host().output_devices().into_iter().flatten();
    let describe = |device: Device| {
        let name = device.description().ok()?.name().to_owned();
        Some(OutputDevice { id: device.id().ok()?.to_string(), name })
    };
    // ALSA's `null` swallows samples as fast as they come.
    devices.filter_map(describe).filter(|device| device.id != "alsa:null").collect()
}

/// A running stream.
pub(crate) struct Output {
    pub device: String,
    pub remote: Remote,
    /// Stops when dropped.
    pub _stream: Box<dyn Send>,
}

/// Opens the chosen device in its own format, or the system's default if that one is not there.
pub(crate) fn open(chosen: Option<&str>) -> Result<Output, String> {
    let host = cpal::default_host();
    let chosen = chosen.and_then(|id| host.device_by_id(&id.parse().ok()?));
    if let Some(output) = chosen.and_then(|device| start(&device).ok()) {
        return Ok(output);
    }
    let device = host.default_output_device().ok_or("no sound output was found")?;
    start(&device).map_err(|error| format!("no sound output could be opened ({error})"))
}

fn start(device: &Device) -> Result<Output, cpal::Error> {
    let format = device.default_output_config()?;
    let usual = format.config();
    // ALSA's callback runs at ordinary priority, so it needs slack for when every core is busy.
    let roomy = StreamConfig { buffer_size: BufferSize::Fixed(usual.sample_rate / 16), ..usual };
    let first = if cfg!(target_os = "linux") { roomy } else { usual };
    let stream = match format.sample_format() {
        SampleFormat::F32 => stream::<f32>,
        SampleFormat::F64 => stream::<f64>,
        SampleFormat::I8 => stream::<i8>,
        SampleFormat::I16 => stream::<i16>,
        SampleFormat::I24 => stream::<cpal::I24>,
        SampleFormat::I32 => stream::<i32>,
        SampleFormat::U8 => stream::<u8>,
        SampleFormat::U16 => stream::<u16>,
        SampleFormat::U32 => stream::<u32>,
        _ => return Err(ErrorKind::UnsupportedConfig.into()),
    };
    stream(device, first).or_else(|_| stream(device, usual))
}

fn stream<S>(device: &Device, config: StreamConfig) -> Result<Output, cpal::Error>
where
    S: SizedSample + FromSample<f32>,
{
    let (mut callback, remote) = Callback::new(config.sample_rate, config.channels.into());
    let signals = remote.signals.clone();
    let on_error = move |error: cpal::Error| match error.kind() {
        ErrorKind::Xrun => {
            signals.dropouts.fetch_add(signals.is_playing.load(Relaxed).into(), Relaxed);
        }
        ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied => {}
        _ => signals.is_failing.store(true, Relaxed),
    };
    let fill = move |buffer: &mut [S], _: &_| callback.fill(buffer);
    let stream = device.build_output_stream(config, fill, on_error, None)?;
    stream.play()?;
    Ok(Output { device: device.id()?.to_string(), remote, _stream: Box::new(stream) })
}
