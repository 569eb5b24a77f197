//! The dashboard on a server of its own.

use std::net::Ipv4Addr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow};
use dashboard::{Dashboard, refusal};
use hosts::web::{PageRequest, PageResponse};
use http_body_util::{BodyExt, Limited};
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Request, Response};
use hyper_util::rt::{TokioIo, TokioTimer};
use jiff::Timestamp;
use runtime::Scorebook;
use serde_json::json;
use snapshots::Snapshots;
use tokio::net::{TcpListener, TcpStream};
use workspace::Project;

use crate::app::{App, Stores, current_folder};
use crate::exit::Exit;

const MAX_BODY_BYTES: usize = 2 << 20;
/// Accepting fails while the process has too many files open, which passes.
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Print the address, and leave the browser shut
    #[arg(long)]
    no_open: bool,
    /// The port on 127.0.0.1. The default is any free one
    #[arg(long, default_value_t = 0, hide_default_value = true)]
    port: u16,
}

/// All that the requests share.
struct Site {
    home: store::Home,
    config: settings::Config,
    library: Arc<lessons::Library>,
    shelf: skills::Shelf,
    evidence: evidence::Evidence,
    snapshots: Snapshots,
    here: Project,
    /// In the path, the token goes with every request of the page. A cookie would go to every port of this host.
    prefix: String,
}

pub(crate) fn run(app: &App, &Args { no_open, port }: &Args) -> Result<Exit> {
    let site = Arc::new(Site::open(app)?);
    let executor = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let listener = executor.block_on(TcpListener::bind((Ipv4Addr::LOCALHOST, port)));
    let listener = listener.map_err(|error| anyhow!("cannot listen on port {port}: {error}"))?;
    let address = format!("http://{}{}", listener.local_addr()?, site.prefix);
    app.print(&json!({ "url": address }), [address.clone()])?;
    if !no_open && let Err(error) = open::that_detached(&address) {
        eprintln!("steersman: cannot open a browser ({error}); open the address yourself");
    }

    let (changes, library) = (site.library.changes(), Arc::clone(&site.library));
    std::thread::spawn(move || changes.into_iter().try_for_each(|()| library.embed(|_, _| ())));
    executor.block_on(async {
        loop {
            match listener.accept().await {
                Ok((stream, _)) => drop(tokio::spawn(serve(Arc::clone(&site), stream))),
                Err(_) => tokio::time::sleep(ACCEPT_PAUSE).await,
            }
        }
    })
}

impl Site {
    fn open(app: &App) -> Result<Self> {
        let Stores { library, shelf, evidence } = app.stores()?;
        let library = Arc::new(library);
        app.widen_search(&library);
        library.watch();
        let mut secret = [0; 32];
        getrandom::fill(&mut secret).map_err(|error| anyhow!("cannot make a token: {error}"))?;
        Ok(Self {
            home: app.home.clone(),
            config: app.settings.config.clone(),
            library,
            shelf,
            evidence,
            snapshots: app.snapshots(),
            here: Project::of(&current_folder()?),
            prefix: format!("/{}/", trace::text::content_key(secret)),
        })
    }

    fn respond(&self, request: &PageRequest) -> PageResponse {
        let Self { home, config, library, shelf, evidence, snapshots, here, .. } = self;
        let (book, language) = (Scorebook { library, shelf, evidence }, config.language(None));
        Dashboard { home, book, snapshots, config, here: Some(here), language, now: Timestamp::now() }.respond(request)
    }
}

async fn serve(site: Arc<Site>, stream: TcpStream) {
    let service = service_fn(|request| answer(Arc::clone(&site), request));
    let mut server = http1::Builder::new();
    // A browser that has gone away is no news.
    let _ = server.timer(TokioTimer::new()).half_close(true).serve_connection(TokioIo::new(stream), service).await;
}

async fn answer(site: Arc<Site>, request: Request<Incoming>) -> hyper::http::Result<Response<String>> {
    let PageResponse { status, headers, body } = match read(&site.prefix, request).await {
        Ok(request) => {
            let response = tokio::task::spawn_blocking(move || site.respond(&request)).await;
            response.unwrap_or_else(|_| refusal(500, "this request has met a bug in Steersman"))
        }
        Err(refusal) => refusal,
    };
    let response = Response::builder().status(status);
    headers.into_iter().fold(response, |response, (name, value)| response.header(name, value)).body(body)
}

async fn read(prefix: &str, request: Request<Incoming>) -> Result<PageRequest, PageResponse> {
    let (head, body) = request.into_parts();
    let path = head.uri.path().strip_prefix(prefix);
    let path = path.ok_or_else(|| refusal(401, "use the whole address that `steersman ui` printed"))?;
    let bytes = Limited::new(body, MAX_BODY_BYTES).collect().await.ok();
    let body = bytes.and_then(|bytes| String::from_utf8(bytes.to_bytes().into()).ok());
    let headers =
        head.headers.iter().map(|(name, value)| (name.to_string(), String::from_utf8_lossy(value.as_bytes()).into()));
    Ok(PageRequest {
        method: head.method.to_string(),
        path: path.to_owned(),
        headers: headers.collect(),
        body: body.ok_or_else(|| refusal(413, "the request is not text of at most 2 MiB"))?,
        local: true,
        vouched: false,
    })
}
