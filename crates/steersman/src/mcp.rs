//! The tools for lessons, rules and skills as an MCP server on standard input and output. It ends when its input closes.
//!
//! It is the one process of ours that lives as long as a session of a hook host, so the background work runs here.

use std::borrow::Cow;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use hosts::mcp::{self, Answer};
use hosts::setup::Host;
use hosts::{Input, ToolCall, Who};
use jiff::Timestamp;
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ClientResult, ContentBlock, ElicitRequest,
    ElicitRequestParams, ElicitationAction, ElicitationSchema, Implementation, ListToolsResult, PaginatedRequestParams,
    ProtocolVersion, ServerCapabilities, ServerConfig, ServerRequest, Tool, ToolAnnotations,
};
use rmcp::service::{RequestContext, ServerInitializeError};
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use runtime::{Runtime, Start};
use serde_json::Value;
use store::Home;
use trace::Approval;
use workspace::Project;

use crate::app::{current_folder, warn_of};
use crate::exit::Exit;

/// The other tools act on a session's control loop, and a server is not told which session calls it.
const TOOLS: [&str; 3] = [lessons::wording::TOOL, rules::wording::TOOL, skills::wording::TOOL];
/// The one field of a question. A client that approves everything may accept a form without fields unseen.
const APPROVE: &str = "approve";
const SETTLING: Duration = Duration::from_secs(1);

struct Server {
    runtime: Arc<Runtime>,
    who: Who,
    tools: Vec<Tool>,
    instructions: String,
}

/// `plugin_of` is the host that has this server from our plugin, if one does.
pub(crate) fn run(home: &Home, plugin_of: Option<Host>) -> Result<Exit> {
    let (folder, now) = (current_folder()?, Timestamp::now());
    let mut runtime = Runtime::start(home, mcp::ABILITIES, &Start::default(), now)?;
    runtime.start_background();
    // A skill may have come by git or a sync tool, or have been written here before the host was connected.
    let shelves = skills::Shelves::new(runtime.scorebook().shelf, &Project::of(&folder));
    for shelf in shelves.each() {
        warn_of(shelf.relink().err());
    }

    let offer = runtime.offer(&[], now);
    warn_of(&offer.problems);
    let runtime = Arc::new(runtime);
    let id = format!("mcp-{}-{}", now.as_millisecond(), std::process::id());
    let mut server = Server {
        runtime: Arc::clone(&runtime),
        who: Who { id, cwd: folder.to_string_lossy().into_owned(), parent: None },
        tools: offer.tools.into_iter().filter(|tool| TOOLS.contains(&tool.name)).map(declare).collect(),
        instructions: offer.sections.iter().map(|section| section.text).collect::<Vec<_>>().join("\n\n"),
    };
    // The model is not to get the tools and their guidance twice.
    if plugin_of.and_then(Host::setup).is_some_and(|setup| setup.has_server()) {
        (server.tools, server.instructions) = Default::default();
    }
    let executor = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let served = executor.block_on(serve(server));
    // A read of standard input cannot be cancelled, so it is not waited for without end.
    executor.shutdown_timeout(SETTLING);
    runtime.settle(SETTLING);
    served.map(|()| Exit::Success)
}

async fn serve(server: Server) -> Result<()> {
    let service = match server.serve(rmcp::transport::stdio()).await {
        Err(ServerInitializeError::ConnectionClosed(_)) => return Ok(()),
        started => started.context("this command is for an MCP client to start")?,
    };
    service.waiting().await?;
    Ok(())
}

fn declare(tool: hosts::offer::Tool) -> Tool {
    let schema = tool.parameters.as_object().cloned().unwrap_or_default();
    // Each change keeps the version before it.
    let hints = ToolAnnotations::new().destructive(false).open_world(false);
    Tool::new(tool.name, tool.description, schema).with_annotations(hints)
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new(mcp::SERVER, env!("CARGO_PKG_VERSION")))
            .with_instructions(&self.instructions)
    }

    /// In the versions without a handshake, a server cannot put a question in the middle of a call.
    fn supported_protocol_versions(&self) -> Cow<'static, [ProtocolVersion]> {
        ProtocolVersion::KNOWN_VERSIONS.iter().filter(|version| version.has_initialize()).cloned().collect()
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(self.tools.clone()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        if !self.tools.iter().any(|tool| tool.name == request.name) {
            return Err(ErrorData::invalid_params(format!("Steersman has no tool named {}", request.name), None));
        }
        let mut answer = self.answer(&request, None).await?;
        if let Some(question) = answer.question.take() {
            let approval = ask(&context, question).await;
            answer = self.answer(&request, Some(approval)).await?;
            if matches!(approval, Approval::Rejected) {
                answer.texts.push(mcp::PERHAPS_UNASKED.to_owned());
            }
        }
        let content = answer.texts.into_iter().map(ContentBlock::text).collect();
        Ok(if answer.ok { CallToolResult::success(content) } else { CallToolResult::error(content) }.into())
    }
}

impl Server {
    /// The work has a thread of its own, so that it holds up no other request and a panic ends this one alone.
    async fn answer(&self, request: &CallToolRequestParams, approval: Option<Approval>) -> Result<Answer, ErrorData> {
        let arguments = request.arguments.clone().map_or(Value::Null, Value::Object);
        let call = ToolCall { name: request.name.to_string(), arguments, approval, ..ToolCall::default() };
        let (runtime, who) = (Arc::clone(&self.runtime), self.who.clone());
        let work = tokio::task::spawn_blocking(move || runtime.handle(&who, vec![Input::Tool(call)], Timestamp::now()));
        let answer = mcp::encode(work.await.map_err(|error| ErrorData::internal_error(error.to_string(), None))?);
        warn_of(&answer.problems);
        Ok(answer)
    }
}

/// Puts a question to the user, if the client can.
async fn ask(context: &RequestContext<RoleServer>, message: String) -> Approval {
    let offered = context.client_capabilities().and_then(|client| client.elicitation);
    if !offered.is_some_and(|elicitation| elicitation.supports_form()) {
        return Approval::Unavailable;
    }
    let requested_schema = ElicitationSchema::builder().required_bool(APPROVE).build_unchecked();
    let form = ElicitRequestParams::FormElicitationParams { meta: None, message, requested_schema };
    let asking = context.peer.send_request(ServerRequest::ElicitRequest(ElicitRequest::new(form)));
    // A yes that comes after the call was given up must change nothing.
    let Some(Ok(ClientResult::ElicitResult(reply))) = context.ct.run_until_cancelled(asking).await else {
        return Approval::Unavailable;
    };
    match reply.action {
        ElicitationAction::Accept if reply.content.is_some_and(|form| form[APPROVE] == true) => Approval::Granted,
        ElicitationAction::Accept | ElicitationAction::Decline => Approval::Rejected,
        _ => Approval::Unavailable,
    }
}
