//! The protocol's side: requests in, results out, and news of the list of prompts.

use std::sync::Arc;
use std::time::Duration;

use hexloom_model::{Code, Diagnostic, Result};
use hexloom_workspace::{Gathering, Stamp};
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, GetPromptRequestParams, GetPromptResponse,
    GetPromptResult, Implementation, ListPromptsResult, ListToolsResult, PaginatedRequestParams, Prompt, PromptMessage,
    Role, ServerCapabilities, ServerConfig, SubscriptionFilter,
};
use rmcp::service::{NotificationContext, RequestContext, SubscriptionContext};
use rmcp::{ErrorData, RoleServer, ServerHandler};
use tokio::sync::Mutex;
use tokio_util::sync::CancellationToken;

use super::arguments::Arguments;
use super::tools::{Tools, explained};
use super::{definitions, prompts};

const PROMPTS_PER_PAGE: usize = 200;
const WATCH_INTERVAL: Duration = Duration::from_secs(1);

/// The prompts, and where the map stood when they were listed.
type Listing = (Stamp, Vec<Prompt>);

#[derive(Clone)]
pub(super) struct Server {
    tools: Arc<Tools>,
    /// Requests reach the map in the order they came, even from a client that does not wait for each answer.
    turn: Arc<Mutex<()>>,
    /// What the client knows, once it has asked for the prompts.
    listed: Arc<Mutex<Option<Listing>>>,
    closing: CancellationToken,
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        let capabilities = ServerCapabilities::builder().enable_prompts().enable_prompts_list_changed().enable_tools();
        ServerConfig::new(capabilities.build())
            .with_server_info(Implementation::new("hexloom", env!("CARGO_PKG_VERSION")).with_title("Hexloom"))
            .with_instructions(definitions::INSTRUCTIONS)
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(definitions::tools()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let arguments = Arguments::new(request.arguments);
        let call =
            async move |tools: &Tools, gathering: &Gathering| tools.call(&request.name, arguments, gathering).await;
        Ok(match self.work(&context.ct, call).await {
            Ok(texts) => CallToolResult::success(texts.into_iter().map(ContentBlock::text).collect()),
            Err(mistake) => CallToolResult::error(vec![ContentBlock::text(explained(&mistake))]),
        }
        .into())
    }

    async fn list_prompts(
        &self,
        request: Option<PaginatedRequestParams>,
        context: RequestContext<RoleServer>,
    ) -> Result<ListPromptsResult, ErrorData> {
        let start = request.and_then(|request| request.cursor).map_or(Ok(0), |cursor| cursor.parse::<usize>());
        let start = start.map_err(|_| ErrorData::invalid_params("This cursor is from no list of prompts", None))?;
        let (stamp, all) = self.prompts(&context.ct).await.map_err(protocol_error)?;
        let mut page =
            ListPromptsResult::with_all_items(all.iter().skip(start).take(PROMPTS_PER_PAGE).cloned().collect());
        page.next_cursor = start.checked_add(PROMPTS_PER_PAGE).filter(|next| *next < all.len()).map(|n| n.to_string());
        *self.listed.lock().await = Some((stamp, all));
        Ok(page)
    }

    async fn get_prompt(
        &self,
        request: GetPromptRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<GetPromptResponse, ErrorData> {
        let mut arguments = Arguments::new(request.arguments);
        let get = async move |tools: &Tools, gathering: &Gathering| {
            let instructions = arguments.optional(prompts::ARGUMENT)?;
            arguments.finish()?;
            tools.execute(&prompts::find(&tools.workspace, &request.name)?.into(), instructions, gathering).await
        };
        let texts = self.work(&context.ct, get).await.map_err(protocol_error)?;
        Ok(GetPromptResult::new(texts.into_iter().map(|text| PromptMessage::new_text(Role::User, text)).collect())
            .into())
    }

    async fn on_initialized(&self, context: NotificationContext<RoleServer>) {
        let server = self.clone();
        tokio::spawn(async move {
            while server.prompts_change(&server.closing).await
                && context.peer.notify_prompt_list_changed().await.is_ok()
            {}
        });
    }

    // Since the protocol of July 2026, a client asks for the same news with a subscription.
    fn accepted_subscription_filter(&self, requested: &SubscriptionFilter) -> Option<SubscriptionFilter> {
        Some(requested.clone())
    }

    async fn listen(&self, context: SubscriptionContext) -> Result<(), ErrorData> {
        while self.prompts_change(&context.request_context().ct).await {
            // It is refused if the client has not asked for this kind of news, and the subscription goes on.
            let _ = context.sink().notify_prompt_list_changed().await;
        }
        Ok(())
    }
}

impl Server {
    pub(super) fn new(tools: Tools, closing: CancellationToken) -> Self {
        Self { tools: Arc::new(tools), turn: Arc::default(), listed: Arc::default(), closing }
    }

    /// Works on another thread, so that neither a locked map nor a long render keeps a ping from being answered.
    async fn work<T: Send + 'static>(
        &self,
        request: &CancellationToken,
        work: impl AsyncFnOnce(&Tools, &Gathering) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let cancelled = || Diagnostic::error(Code::Cancelled, "The request was cancelled");
        let mut turn = Some(request.run_until_cancelled(self.turn.clone().lock_owned()).await.ok_or_else(cancelled)?);
        let (tools, cancel) = (self.tools.clone(), self.closing.child_token());
        let gathering = Gathering { cancel: cancel.clone(), ..Gathering::default() };
        let mut working = tokio::task::spawn_blocking(move || {
            let mut work = std::pin::pin!(work(&tools, &gathering));
            tokio::runtime::Handle::current().block_on(std::future::poll_fn(|context| {
                // Once it waits for a file or a command, it is the next request's turn.
                let _turn = turn.take();
                work.as_mut().poll(context)
            }))
        });
        let done = match request.run_until_cancelled(&mut working).await {
            Some(done) => done,
            None => {
                cancel.cancel();
                working.await
            }
        };
        done.map_err(|error| Diagnostic::error(Code::IoError, format!("The request has failed: {error}")))?
    }

    async fn prompts(&self, request: &CancellationToken) -> Result<Listing> {
        let list =
            async |tools: &Tools, _: &Gathering| Ok((tools.workspace.stamp()?, prompts::list(&tools.workspace)?));
        self.work(request, list).await
    }

    /// Waits until the prompts differ from those that the client has. False if the wait is called off.
    async fn prompts_change(&self, until: &CancellationToken) -> bool {
        let watch = async {
            loop {
                tokio::time::sleep(WATCH_INTERVAL).await;
                // A map that cannot be read is reported by the next request.
                if self.have_prompts_changed(until).await.unwrap_or(false) {
                    break;
                }
            }
        };
        self.closing.run_until_cancelled(until.run_until_cancelled(watch)).await.flatten().is_some()
    }

    async fn have_prompts_changed(&self, request: &CancellationToken) -> Result<bool> {
        let mut listed = self.listed.lock().await;
        let Some((stamp, prompts)) = listed.as_ref() else { return Ok(false) };
        if *stamp == self.work(request, async |tools: &Tools, _: &Gathering| tools.workspace.stamp()).await? {
            return Ok(false);
        }
        let now = self.prompts(request).await?;
        let have_changed = now.1 != *prompts;
        *listed = Some(now);
        Ok(have_changed)
    }
}

fn protocol_error(mistake: Diagnostic) -> ErrorData {
    match mistake.code {
        Code::NotFound | Code::BadInput => ErrorData::invalid_params(explained(&mistake), None),
        _ => ErrorData::internal_error(explained(&mistake), None),
    }
}
