//! ONNX Runtime, loaded from the models folder when it is first needed.

use std::{
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
};

use ort::{
    environment::Environment,
    ep,
    logging::LogLevel,
    session::{Session, SessionOutputs},
};

use crate::{ModelError, Models, Part, manifest::Manifest};

const NO_TELEMETRY: &str = "ORT_DISABLE_TELEMETRY";

/// A process can load one build of the runtime, once.
#[derive(Clone)]
struct Started {
    environment: Environment,
    /// The folder of the GPU build, or why that is not the one.
    cuda: Result<PathBuf, String>,
}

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
        start(self).map(drop)
    }
}

/// The outer error is the runtime's, the inner the graph's.
pub(crate) fn on_cpu(
    models: &Models,
    graph: &Path,
    threads: usize,
) -> Result<ort::Result<Session>, ModelError> {
    let Started { environment, .. } = start(models)?;
    let session = || {
        let builder = Session::builder(&environment)?.with_intra_threads(threads)?;
        builder.with_intra_op_spinning(false)?.commit_from_file(graph)
    };
    Ok(session())
}

/// Fails with a cause for the listener, where ort by itself would fall back to the CPU in silence.
pub(crate) fn on_gpu(models: &Models, graph: &Path) -> Result<Session, String> {
    let Started { environment, cuda } = start(models).map_err(|error| error.to_string())?;
    let folder = match cuda {
        Err(absent) if !models.has_cuda() => return Err(absent),
        Err(_) => return Err("Segue has to be restarted to load the CUDA runtime".into()),
        Ok(folder) => folder,
    };
    // The system would not look for NVIDIA's libraries here. The runtime finds its own.
    let files = Manifest::builtin().cuda().into_iter().flat_map(|cuda| &cuda.package.files);
    for library in files.filter(|file| !file.contains("onnxruntime")) {
        ort::util::preload_dylib(folder.join(library))
            .map_err(|error| format!("{library} cannot be loaded: {error}"))?;
    }
    // An exhaustive search would be repeated for each size of batch. TF32 would move the vectors.
    let cuda = ep::CUDA::default()
        .with_conv_algorithm_search(ep::cuda::ConvAlgorithmSearch::Heuristic)
        .with_tf32(false);
    let session = || {
        let builder = Session::builder(&environment)?.with_intra_threads(1)?;
        builder.with_execution_providers([cuda.build().error_on_failure()])?.commit_from_file(graph)
    };
    session().map_err(|error| gpu_problem(&error))
}

/// CUDA's own words, out of the source paths and template arguments around them.
pub(crate) fn gpu_problem(error: &ort::Error) -> String {
    let text = error.to_string();
    if ["libcuda.so", "nvcuda.dll"].iter().any(|driver| text.contains(driver)) {
        return "no NVIDIA driver is installed".into();
    }
    let failure = text.find("CUDA failure").and_then(|at| text[at..].split(" ;").next());
    failure.unwrap_or(&text).to_owned()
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

fn start(models: &Models) -> Result<Started, ModelError> {
    static STARTED: Mutex<Option<Started>> = Mutex::new(None);

    let plain = Part::runtime()?;
    models.find(&plain)?;
    let mut started = STARTED.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(started) = &*started {
        return Ok(started.clone());
    }
    // SAFETY: Segue's programs have set the variable in `main`, so this writes only in tests and
    // benchmarks, whose other threads reach the environment through Rust's lock.
    unsafe { forbid_telemetry() };
    // The GPU build runs on the CPU as well, so the choice of device needs no restart.
    let (environment, cuda) = match Part::cuda().and_then(|cuda| load(models, &cuda)) {
        Ok((environment, folder)) => (environment, Ok(folder)),
        Err(absent) => (load(models, &plain)?.0, Err(absent.to_string())),
    };
    // Its errors come back as values too, and would otherwise be printed among Segue's output.
    environment.set_log_level(LogLevel::Fatal);
    Ok(started.insert(Started { environment, cuda }).clone())
}

fn load(models: &Models, part: &Part) -> Result<(Environment, PathBuf), ModelError> {
    let folder = models.find(part)?;
    let builder = ort::init_from(folder.join(&part.package.files[0]));
    let builder = builder.map_err(|error| part.broken(error))?.with_telemetry(false);
    Ok((builder.build().map_err(|error| part.broken(error))?, folder))
}
