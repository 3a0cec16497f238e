//! The providers' profiles, from `resources/providers.toml`.

use std::{collections::BTreeMap, sync::LazyLock};

use serde::Deserialize;
use serde_json::{Map, Value};

#[derive(Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Provider {
    /// As the `llm.provider` setting spells it.
    pub id: String,
    pub name: String,
    /// Empty when the listener must give one.
    pub base_url: String,
    pub needs_key: bool,
    pub(crate) schema: bool,
    pub(crate) limit_field: String,
    pub(crate) no_thinking: Vec<Map<String, Value>>,
    pub(crate) quota_clears: bool,
}

static PROVIDERS: LazyLock<Vec<Provider>> = LazyLock::new(|| {
    let by_id: BTreeMap<String, Provider> =
        toml::from_str(segue_domain::resource!("providers.toml"))
            .expect("the compiled-in providers are valid");
    by_id.into_iter().map(|(id, provider)| Provider { id, ..provider }).collect()
});

impl Provider {
    pub fn all() -> &'static [Self] {
        &PROVIDERS
    }

    /// By id or by name, however it is cased or punctuated: `llama-cpp`, `Volcengine Ark`.
    pub fn named(name: &str) -> Option<&'static Self> {
        use segue_domain::fold::identity;
        let name = identity(name);
        Self::all().iter().find(|it| identity(&it.id) == name || identity(&it.name) == name)
    }
}

impl Default for Provider {
    fn default() -> Self {
        Self {
            id: String::new(),
            name: String::new(),
            base_url: String::new(),
            needs_key: false,
            schema: true,
            limit_field: "max_tokens".into(),
            no_thinking: Vec::new(),
            quota_clears: false,
        }
    }
}
