//! Addresses on Hugging Face.

const HUB: &str = "https://huggingface.co";

/// A file of a model repository, on the mirror that `HF_ENDPOINT` names if it is set.
pub fn hub_url(repository: &str, revision: &str, file: &str) -> String {
    let mirror = std::env::var("HF_ENDPOINT").ok().filter(|mirror| !mirror.trim().is_empty());
    let endpoint = mirror.as_deref().unwrap_or(HUB).trim().trim_end_matches('/');
    format!("{endpoint}/{repository}/resolve/{revision}/{file}")
}
