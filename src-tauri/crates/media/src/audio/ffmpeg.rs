//! Decodes through an ffmpeg subprocess what symphonia cannot.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStderr, ChildStdout, Command, Stdio};
use std::thread::{self, JoinHandle};

use symphonia::core::audio::Position;

use super::downmix::Downmix;
use super::{AudioError, Format, Stream};

/// Where ffmpeg is installed, if it is.
pub fn ffmpeg() -> Option<PathBuf> {
    let found = which::which("ffmpeg");
    // An app started from the Finder does not inherit the shell's PATH.
    #[cfg(target_os = "macos")]
    let found = found.or_else(|_| {
        which::which_in("ffmpeg", Some("/opt/homebrew/bin:/usr/local/bin:/opt/local/bin"), "/")
    });
    found.ok()
}

/// Audio containers only: left to itself, ffmpeg obeys playlists that name other files.
const CONTAINERS: &str = "aac,ac3,aiff,ape,asf,caf,dsf,dts,eac3,flac,iff,matroska,mov,mp3,mpc,mpc8,ogg,tak,tta,w64,wav,wv";
/// Any common rate passes untouched; DSD, whose top octaves are only noise, comes down to one.
const RATE_FILTER: &str = "aformat=sample_rates=\
    8000|11025|12000|16000|22050|24000|32000|44100|48000|64000|88200|96000|176400|192000";
const BLOCK_FRAMES: usize = 4096;
/// Reading this far ahead is quicker than starting ffmpeg again.
const READ_THROUGH_S: u64 = 3;
/// Lossy codecs need a run-up, and ffmpeg does not always give them one.
const PRE_ROLL_S: u64 = 1;

pub(super) struct Piped {
    ffmpeg: PathBuf,
    path: PathBuf,
    run: Run,
    format: Format,
    /// The frame that `run` delivers next.
    position: u64,
    /// The frame that the next read starts at. Seeking only sets this.
    wanted: u64,
    bytes: Vec<u8>,
}

/// One ffmpeg process, writing a WAV stream.
struct Run {
    process: Process,
    samples: BufReader<ChildStdout>,
    header: WavHeader,
    duration_s: Option<f64>,
}

struct Process {
    child: Child,
    /// Keeps the log's pipe from filling, and returns its last line.
    log: Option<JoinHandle<String>>,
}

struct WavHeader {
    rate: u32,
    channels: usize,
    layout: Position,
}

impl Piped {
    pub fn open(ffmpeg: &Path, path: &Path) -> Result<Self, AudioError> {
        let run = Run::start(ffmpeg, path, 0)?;
        let rate = run.header.rate;
        let frames = run.duration_s.map(|seconds| (seconds * f64::from(rate)) as u64);
        let format = Format { rate, channels: run.header.channels.min(2), frames };
        let (ffmpeg, path) = (ffmpeg.to_owned(), path.to_owned());
        Ok(Self { ffmpeg, path, run, format, position: 0, wanted: 0, bytes: Vec::new() })
    }

    /// Fills `bytes` with up to `frames` frames, and returns how many there were.
    fn pull(&mut self, frames: u64) -> io::Result<u64> {
        let frame_len = self.run.header.channels as u64 * 4;
        self.bytes.clear();
        (&mut self.run.samples).take(frames * frame_len).read_to_end(&mut self.bytes)?;
        let pulled = self.bytes.len() as u64 / frame_len;
        self.position += pulled;
        Ok(pulled)
    }

    fn catch_up(&mut self) -> Result<(), AudioError> {
        let rate = u64::from(self.format.rate);
        if !(self.position..self.position + READ_THROUGH_S * rate).contains(&self.wanted) {
            // A whole second is a whole number of frames, so nothing is lost to rounding.
            let from_s = (self.wanted / rate).saturating_sub(PRE_ROLL_S);
            self.run = Run::start(&self.ffmpeg, &self.path, from_s)?;
            self.position = from_s * rate;
        }
        while self.pull((self.wanted - self.position).min(BLOCK_FRAMES as u64))? > 0 {}
        Ok(())
    }
}

impl Stream for Piped {
    fn format(&self) -> Format {
        self.format
    }

    fn read(&mut self, out: &mut Vec<f32>) -> Result<bool, AudioError> {
        if self.wanted != self.position {
            self.catch_up()?;
        }
        let pulled = self.pull(BLOCK_FRAMES as u64)?;
        self.wanted = self.position;
        let (words, _) = self.bytes.as_chunks();
        let samples: Vec<f32> = words.iter().map(|&word| f32::from_le_bytes(word)).collect();
        let header = &self.run.header;
        Downmix::new(header.channels, header.layout, self.format.channels).apply(&samples, out);
        Ok(pulled > 0)
    }

    fn seek(&mut self, frame: u64) -> Result<(), AudioError> {
        self.wanted = frame;
        Ok(())
    }

    fn count_frames(&mut self) -> Result<u64, AudioError> {
        let near_end = self.format.frames.unwrap_or(0).saturating_sub(self.format.rate.into());
        for from in [near_end, 0] {
            self.wanted = from;
            self.catch_up()?;
            while self.pull(BLOCK_FRAMES as u64)? > 0 {}
            if self.position > from {
                break;
            }
        }
        self.wanted = self.position;
        Ok(self.position)
    }
}

impl Run {
    fn start(ffmpeg: &Path, path: &Path, from_s: u64) -> Result<Self, AudioError> {
        let mut process = Process { child: command(ffmpeg, path, from_s).spawn()?, log: None };
        let pipes = process.child.stdout.take().zip(process.child.stderr.take());
        let (samples, log) = pipes.ok_or(io::Error::from(io::ErrorKind::BrokenPipe))?;
        let duration_s = process.follow_log(log)?;
        let mut samples = BufReader::new(samples);
        match WavHeader::read(&mut samples) {
            Ok(header) => Ok(Self { process, samples, header, duration_s }),
            Err(_) => Err(AudioError::Undecodable(format!("ffmpeg says: {}", process.stop()))),
        }
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        self.process.stop();
    }
}

impl Process {
    /// Reads the log as far as the input's duration, and leaves the rest to a thread.
    fn follow_log(&mut self, log: ChildStderr) -> io::Result<Option<f64>> {
        let mut lines = BufReader::new(log)
            .split(b'\n')
            .map_while(Result::ok)
            .map(|line| String::from_utf8_lossy(&line).trim_end().to_owned());
        let mut last = String::new();
        for line in lines.by_ref() {
            last = line;
            if last.starts_with(DURATION) {
                break;
            }
        }
        let duration_s = parse_duration(&last);
        let drain = move || lines.last().unwrap_or(last);
        self.log = Some(thread::Builder::new().name("ffmpeg log".into()).spawn(drain)?);
        Ok(duration_s)
    }

    /// Returns ffmpeg's last words.
    fn stop(&mut self) -> String {
        // Both fail only if it has gone already.
        let _ = self.child.kill();
        let _ = self.child.wait();
        self.log.take().and_then(|log| log.join().ok()).unwrap_or_default()
    }
}

const DURATION: &str = "  Duration: ";

fn parse_duration(line: &str) -> Option<f64> {
    let clock = line.strip_prefix(DURATION)?.split(',').next()?;
    clock.split(':').try_fold(0.0, |total, part| Some(total * 60.0 + part.parse::<f64>().ok()?))
}

fn command(ffmpeg: &Path, path: &Path, from_s: u64) -> Command {
    // Without the prefix, a name like `-y` or `concat:a|b` would be an option or a protocol.
    let mut input = OsString::from("file:");
    input.push(path);
    let mut command = Command::new(ffmpeg);
    command.args(["-nostdin", "-hide_banner", "-nostats", "-threads", "1"]);
    command.args(["-protocol_whitelist", "file", "-format_whitelist", CONTAINERS]);
    if from_s > 0 {
        command.args(["-ss", &from_s.to_string()]);
    }
    command.arg("-i").arg(input);
    command.args(["-map", "0:a:0", "-map_metadata", "-1", "-af", RATE_FILTER]);
    command.args(["-c:a", "pcm_f32le", "-f", "wav", "pipe:1"]);
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    #[cfg(windows)]
    {
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
    }
    command
}

impl WavHeader {
    /// Leaves `stream` at the first sample. A piped WAV has no lengths, which WAV readers refuse.
    fn read(stream: &mut impl Read) -> io::Result<Self> {
        stream.read_exact(&mut [0; 12])?;
        let mut format = Vec::new();
        loop {
            let mut chunk = [0; 8];
            stream.read_exact(&mut chunk)?;
            let [name @ .., a, b, c, d] = chunk;
            if &name == b"data" {
                break;
            }
            let mut body = Vec::new();
            let len = u64::from(u32::from_le_bytes([a, b, c, d])).next_multiple_of(2);
            stream.take(len).read_to_end(&mut body)?;
            if &name == b"fmt " {
                format = body;
            }
        }
        let number = |at: std::ops::Range<usize>| {
            format.get(at).map_or(0, |b| b.iter().rfold(0, |n, &byte| n << 8 | u32::from(byte)))
        };
        let layout = Position::from_bits_truncate(number(20..24).into());
        match (number(2..4) as usize, number(4..8)) {
            (0, _) | (_, 0) => Err(io::ErrorKind::InvalidData.into()),
            (channels, rate) => Ok(Self { rate, channels, layout }),
        }
    }
}
