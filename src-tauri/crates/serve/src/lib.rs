//! Segue for other programs: HTTP and MCP. It does everything through `app`.

mod http;
mod mcp;

pub use http::{Server, follow_switch};
pub use mcp::serve_stdio;
