//! ONNX Runtime, loaded from the models folder when it is first needed.

use std::sync::{Mutex, PoisonError};

use ort::{
    environment::Environment,
    session::{Session, SessionOutputs},
};

use crate::{ModelError, Models, Part};

const GRAPH_FILE: &str = "model.onnx";
const NO_TELEMETRY: &str = "ORT_DISABLE_TELEMETRY";

/// Microsoft's builds report to Microsoft as they start, before their API can tell them not to.
/// Only an environment variable stops that, so a program calls this first in `main`.
///
/// # Safety
///
/// As [`std::env::set_var`]: no other thread may be reading the environment through C.
pub unsafe fn forbid_telemetry() {
    if std::env::var_os(NO_TELEMETRY).is_none_or(|value| value != "1") {
        // SAFETY: passed on to the caller.
        unsafe { std::env::set_var(NO_TELEMETRY, "1") };
    }
}

impl Models {
    /// Loads the shared library, unless this process already has.
    pub fn start_runtime(&self) -> Result<(), ModelError> {
        environment(self).map(drop)
    }
}

/// An encoder's graph, run on the calling thread alone: the parallelism is across tracks.
pub(crate) fn open(models: &Models, part: Part) -> Result<Session, ModelError> {
    let graph = models.find(part)?.join(GRAPH_FILE);
    let environment = environment(models)?;
    let session =
        || Session::builder(&environment)?.with_intra_threads(1)?.commit_from_file(&graph);
    session().map_err(|error| part.broken(error))
}

/// The values of an output, which must be as many as the manifest says.
pub(crate) fn output<'a>(
    outputs: &'a SessionOutputs,
    name: &str,
    size: usize,
) -> ort::Result<&'a [f32]> {
    let values = outputs.get(name).map(|value| value.try_extract_tensor::<f32>()).transpose()?;
    match values {
        Some((_, values)) if values.len() == size => Ok(values),
        _ => Err(ort::Error::new(format!("it has no output \"{name}\" of {size} values"))),
    }
}

fn environment(models: &Models) -> Result<Environment, ModelError> {
    static STARTED: Mutex<Option<Environment>> = Mutex::new(None);

    let runtime = models.manifest().runtime().ok_or(ModelError::UnsupportedSystem)?;
    let part = Part::Runtime(runtime);
    let library = models.find(part)?.join(&runtime.library);
    let mut started = STARTED.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(environment) = &*started {
        return Ok(environment.clone());
    }
    // SAFETY: Segue's programs have set the variable in `main`, so this writes only in tests and
    // benchmarks, whose other threads reach the environment through Rust's lock.
    unsafe { forbid_telemetry() };
    let builder = ort::init_from(library).map_err(|error| part.broken(error))?;
    let environment = builder.with_telemetry(false).build().map_err(|error| part.broken(error))?;
    Ok(started.insert(environment).clone())
}
