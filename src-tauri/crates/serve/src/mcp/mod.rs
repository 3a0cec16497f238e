//! The MCP server: the music tools, and the memory tools on one space.

mod conversations;
mod curating;
mod recalling;

use std::sync::{Arc, Mutex, PoisonError};

use rmcp::{
    ErrorData, RoleServer, ServerHandler, ServiceExt,
    model::{
        self, CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock,
        Implementation, ListToolsResult, PaginatedRequestParams, ServerCapabilities, ServerConfig,
        ToolAnnotations,
    },
    service::RequestContext,
    transport::streamable_http_server::{
        StreamableHttpServerConfig, StreamableHttpService, session::never::NeverSessionManager,
    },
};
use segue_app::{
    Access, Error, ErrorCode, Result, Segue, ToolError, ToolSpec, ToolUse, Toolbox,
    memories::{Space, SpaceKey},
};
use serde_json::Value;

const INSTRUCTIONS: &str = "Segue is the listener's own music library and long-term memory. To play something, \
    call recommend with their words, and then play. The dba_ tools read and write the memory.";

#[derive(Clone)]
struct Assistant {
    segue: Segue,
    space: Option<SpaceKey>,
    memory_tools: Arc<Toolbox<Archive>>,
    /// What the last music tool showed, which `play` and `make_playlist` take by default.
    last: Arc<Mutex<ToolUse>>,
}

/// What the memory tools work on.
struct Archive {
    segue: Segue,
    space: Space,
}

type Outcome = std::result::Result<Value, ToolError>;

fn refused(why: impl ToString) -> ToolError {
    ToolError::Refused(why.to_string())
}

/// Returns when the client closes its end.
pub async fn serve_stdio(segue: &Segue, space: Option<SpaceKey>) -> Result<()> {
    let failed = |cause| {
        Error::new(ErrorCode::Invalid, format!("the MCP client did not start a session: {cause}"))
    };
    let running = Assistant::new(segue.clone(), space)?
        .serve(rmcp::transport::stdio())
        .await
        .map_err(failed)?;
    Ok(running.waiting().await.map(drop)?)
}

/// It keeps no sessions, and leaves Host, Origin and the token to the server's guard.
pub(crate) fn http_service(
    segue: Segue,
    space: Option<SpaceKey>,
) -> Result<StreamableHttpService<impl ServerHandler + use<>, NeverSessionManager>> {
    let (assistant, config) =
        (Assistant::new(segue, space)?, StreamableHttpServerConfig::default());
    let config =
        config.disable_allowed_hosts().with_legacy_session_mode(false).with_json_response(true);
    Ok(StreamableHttpService::new(
        move || Ok(assistant.clone()),
        Arc::default(),
        config.with_max_request_body_bytes(crate::http::LARGEST_BODY),
    ))
}

impl Assistant {
    fn new(segue: Segue, space: Option<SpaceKey>) -> Result<Self> {
        Segue::check_space(space.as_ref())?;
        let tools = curating::tools(recalling::tools(Toolbox::new(|_| 0)));
        // An assistant that was given another space does not see what the listener said.
        let memory_tools =
            Arc::new(if space.is_none() { conversations::tools(tools) } else { tools });
        Ok(Self { segue, space, memory_tools, last: Arc::default() })
    }

    async fn call(&self, name: &str, arguments: Value) -> Outcome {
        if self.segue.music_tools().iter().all(|tool| tool.name != name) {
            let archive = Archive {
                segue: self.segue.clone(),
                space: self.segue.memory(self.space.clone()).await.map_err(refused)?,
            };
            return Ok(self.memory_tools.call(&archive, name, arguments).await?.0);
        }
        let last = || self.last.lock().unwrap_or_else(PoisonError::into_inner);
        let before = last().clone();
        let (result, after) =
            self.segue.use_music_tool(before, name, arguments).await.map_err(refused)?;
        *last() = after;
        Ok(result)
    }
}

impl ServerHandler for Assistant {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("segue", env!("CARGO_PKG_VERSION")))
            .with_instructions(INSTRUCTIONS)
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(
            self.segue
                .music_tools()
                .iter()
                .chain(self.memory_tools.specs())
                .map(described)
                .collect(),
        ))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let call = self.call(&request.name, request.arguments.unwrap_or_default().into());
        match context
            .ct
            .run_until_cancelled(call)
            .await
            .unwrap_or_else(|| Err(refused("cancelled")))
        {
            Ok(result) => Ok(CallToolResult::structured(result).into()),
            Err(ToolError::Refused(why)) => {
                Ok(CallToolResult::error(vec![ContentBlock::text(why)]).into())
            }
            Err(unknown) => Err(ErrorData::invalid_params(unknown.to_string(), None)),
        }
    }
}

fn described(ToolSpec { name, description, access, parameters }: &ToolSpec) -> model::Tool {
    let hints = ToolAnnotations::new().read_only(matches!(access, Access::LookUp | Access::Read));
    let hints = hints.destructive(*access == Access::Destroy).open_world(false);
    model::Tool::new(*name, *description, parameters.as_object().cloned().unwrap_or_default())
        .annotate(hints)
}
