//! Stands between the transport and the handlers, so that any fault costs one request at most.

use std::convert::Infallible;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::task::{Context, Poll};

use futures::FutureExt;
use futures::future::{self, BoxFuture};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::oneshot;
use tower::Service;
use tower_lsp::jsonrpc::{Error, Id, Request, Response};
use tower_lsp::lsp_types::{DidChangeTextDocumentParams, DidOpenTextDocumentParams};

use super::body::REFUSAL;
use super::log;
use super::spellings::Spellings;

pub struct Guard<S> {
    service: S,
    /// Takes the `processId` of `initialize`.
    announce_editor: Option<oneshot::Sender<i32>>,
    spellings: Spellings,
}

impl<S> Guard<S> {
    pub fn new(service: S, announce_editor: oneshot::Sender<i32>, spellings: Spellings) -> Self {
        Guard { service, announce_editor: Some(announce_editor), spellings }
    }

    /// The request as tower-lsp wants it, or the error to answer.
    fn admit(&mut self, request: Request) -> Result<Request, Error> {
        let params = request.params().unwrap_or(&Value::Null);
        match (request.method(), request.id()) {
            (REFUSAL, _) => return Err(Error::deserialize(params).unwrap_or(Error::parse_error())),
            // tower-lsp takes `null` and `{}` for unexpected params.
            ("shutdown", Some(id)) => {
                return Ok(Request::build("shutdown").id(id.clone()).finish());
            }
            ("initialize", Some(id)) => {
                let editor = i32::deserialize(&params["processId"]).ok();
                if let Some((editor, announce)) = editor.zip(self.announce_editor.take()) {
                    let _ = announce.send(editor);
                }
                return Ok(Request::build("initialize")
                    .id(id.clone())
                    .params(lenient(params))
                    .finish());
            }
            ("textDocument/didOpen", _) => {
                check_params::<DidOpenTextDocumentParams>(params)?;
                self.spellings.record(params["textDocument"]["uri"].as_str().unwrap_or_default());
            }
            ("textDocument/didChange", _) => check_params::<DidChangeTextDocumentParams>(params)?,
            _ => {}
        }
        Ok(request)
    }
}

/// The params of `initialize` that the server uses. The protocol lets a client send values of an
/// enumeration that are newer than lsp-types, which would refuse them. So the capabilities travel
/// as the one field that is free of types.
fn lenient(params: &Value) -> Value {
    let mut kept = json!({ "capabilities": { "experimental": params["capabilities"] } });
    for field in ["rootPath", "rootUri", "workspaceFolders", "initializationOptions"] {
        kept[field] = params[field].clone();
    }
    kept
}

/// tower-lsp would drop the notification without a word.
fn check_params<'a, P: Deserialize<'a>>(params: &'a Value) -> Result<(), Error> {
    P::deserialize(params).map(drop).map_err(|error| Error::invalid_params(error.to_string()))
}

fn failure(method: &str, id: Option<Id>, error: Error) -> Option<Response> {
    log(format_args!("{}: {}", method.escape_debug(), error.message));
    id.map(|id| Response::from_error(id, error))
}

impl<S> Service<Request> for Guard<S>
where
    S: Service<Request, Response = Option<Response>, Future: Send + 'static>,
{
    type Response = Option<Response>;
    type Error = Infallible;
    type Future = BoxFuture<'static, Result<Option<Response>, Infallible>>;

    fn poll_ready(&mut self, context: &mut Context<'_>) -> Poll<Result<(), Infallible>> {
        self.service.poll_ready(context).map(|_| Ok(()))
    }

    fn call(&mut self, request: Request) -> Self::Future {
        let (method, id) = (request.method().to_owned(), request.id().cloned());
        let started = self.admit(request).and_then(|request| {
            let call = AssertUnwindSafe(|| self.service.call(request));
            catch_unwind(call).map_err(|_| Error::internal_error())
        });
        let handler = match started {
            Ok(handler) => AssertUnwindSafe(handler).catch_unwind(),
            Err(error) => return future::ok(failure(&method, id, error)).boxed(),
        };
        let mut answer = Box::pin(handler.map(move |outcome| match outcome {
            Ok(Ok(Some(response))) => Ok(Some(response)),
            // tower-lsp leaves an unknown `$/` request unanswered.
            Ok(Ok(None)) => Ok(id.map(|id| Response::from_error(id, Error::method_not_found()))),
            Ok(Err(_)) | Err(_) => Ok(failure(&method, id, Error::internal_error())),
        }));
        // Every handler runs up to its first wait before the next message is looked at. So edits
        // and snapshots keep their order, and a client need not wait for the reply to `initialize`.
        match answer.as_mut().now_or_never() {
            Some(response) => future::ready(response).boxed(),
            None => answer,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_panic_costs_one_request() {
        let handlers = tower::service_fn(|request: Request| {
            assert_ne!(request.method(), "panicAtOnce");
            async move {
                tokio::task::yield_now().await;
                assert_ne!(request.method(), "panicLater");
                let response = request.id().map(|id| Response::from_ok(id.clone(), true.into()));
                Ok::<_, Infallible>(response)
            }
        });
        let mut guard = Guard::new(handlers, oneshot::channel().0, Spellings::default());
        for method in ["panicAtOnce", "panicLater"] {
            let response = guard.call(Request::build(method).id(1).finish()).await;
            assert_eq!(response, Ok(Some(Response::from_error(1.into(), Error::internal_error()))));
            assert_eq!(guard.call(Request::build(method).finish()).await, Ok(None));
            let response = guard.call(Request::build("fine").id(2).finish()).await;
            assert_eq!(response, Ok(Some(Response::from_ok(2.into(), true.into()))));
        }
    }
}
