//! Typed tools: all that a model can reach. It names one and gives JSON; it never writes a query.

use std::{
    collections::HashMap,
    sync::{Mutex, PoisonError},
};

use futures::{FutureExt, future::BoxFuture};
use schemars::JsonSchema;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use crate::schema;

/// Results kept for repeated look-ups; past it, the cache starts again.
const CACHED: usize = 256;

/// Implemented by the type of a tool's arguments, whose fields and their comments become its schema.
/// `Cx` is whatever the tools of one toolbox work on.
pub trait Tool<Cx>: DeserializeOwned + JsonSchema + Send + 'static {
    const NAME: &'static str;
    /// For the model: what it does, and when to call it.
    const DESCRIPTION: &'static str;
    const ACCESS: Access;
    type Output: Serialize;

    fn call(self, cx: &Cx) -> impl Future<Output = Result<Self::Output, ToolError>> + Send;
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Access {
    /// Only returns facts, which hold until the data changes, and so are cached.
    LookUp,
    /// Stores nothing, but may answer differently each time.
    Read,
    /// Stores nothing, but has an effect.
    Act,
    Write,
    /// May change or remove what is stored.
    Destroy,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ToolError {
    #[error("there is no tool named {0}")]
    Unknown(String),
    /// Tells the caller what to do differently.
    #[error("{0}")]
    Refused(String),
}

#[derive(Debug, Clone)]
pub struct ToolSpec {
    pub name: &'static str,
    pub description: &'static str,
    pub access: Access,
    pub parameters: Value,
}

type Runner<Cx> = for<'a> fn(&'a Cx, Value) -> BoxFuture<'a, Result<Value, ToolError>>;

pub struct Toolbox<Cx> {
    specs: Vec<ToolSpec>,
    runners: Vec<Runner<Cx>>,
    version: fn(&Cx) -> u64,
    cache: Mutex<HashMap<(u64, usize, String), Value>>,
}

impl<Cx: Sync> Toolbox<Cx> {
    /// `version` must differ whenever a look-up might.
    pub fn new(version: fn(&Cx) -> u64) -> Self {
        Self { specs: Vec::new(), runners: Vec::new(), version, cache: Mutex::default() }
    }

    pub fn with<T: Tool<Cx>>(mut self) -> Self {
        let parameters = schema::plain::<T>();
        self.specs.push(ToolSpec {
            name: T::NAME,
            description: T::DESCRIPTION,
            access: T::ACCESS,
            parameters,
        });
        self.runners.push(run::<Cx, T>);
        self
    }

    pub fn specs(&self) -> &[ToolSpec] {
        &self.specs
    }

    /// The tool's result, and whether it came from the cache.
    pub async fn call(
        &self,
        cx: &Cx,
        name: &str,
        arguments: Value,
    ) -> Result<(Value, bool), ToolError> {
        let at = self.specs.iter().position(|spec| spec.name == name);
        let at = at.ok_or_else(|| ToolError::Unknown(name.to_owned()))?;
        if self.specs[at].access != Access::LookUp {
            return Ok((self.runners[at](cx, arguments).await?, false));
        }
        let cache = || self.cache.lock().unwrap_or_else(PoisonError::into_inner);
        let key = ((self.version)(cx), at, arguments.to_string());
        if let Some(known) = cache().get(&key) {
            return Ok((known.clone(), true));
        }
        let result = self.runners[at](cx, arguments).await?;
        let mut cache = cache();
        if cache.len() >= CACHED {
            cache.clear();
        }
        cache.insert(key, result.clone());
        Ok((result, false))
    }
}

fn run<Cx: Sync, T: Tool<Cx>>(
    cx: &Cx,
    arguments: Value,
) -> BoxFuture<'_, Result<Value, ToolError>> {
    async move {
        let tool: T = serde_json::from_value(arguments)
            .map_err(|why| ToolError::Refused(format!("wrong arguments: {why}")))?;
        Ok(serde_json::json!(tool.call(cx).await?))
    }
    .boxed()
}
