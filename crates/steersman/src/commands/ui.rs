//! The dashboard on a server of its own.

use std::io::{Read, Write};
use std::sync::Arc;

use anyhow::{Result, anyhow};
use dashboard::Dashboard;
use hosts::web::{PageRequest, PageResponse};
use jiff::Timestamp;
use runtime::Scorebook;
use serde_json::json;
use snapshots::Snapshots;
use tiny_http::{Request, Server, StatusCode};

use crate::app::{App, Stores};
use crate::exit::Exit;

const MAX_BODY_BYTES: u64 = 2 << 20;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Print the address, and leave the browser shut
    #[arg(long)]
    no_open: bool,
    /// The port on 127.0.0.1. The default is any free one
    #[arg(long, default_value_t = 0, hide_default_value = true)]
    port: u16,
}

pub(crate) fn run(app: &App, &Args { no_open, port }: &Args) -> Result<Exit> {
    let Stores { library, shelf, evidence } = app.stores()?;
    let library = Arc::new(library);
    app.widen_search(&library);
    library.watch();
    let server = Server::http(("127.0.0.1", port)).map_err(|error| anyhow!("cannot listen on port {port}: {error}"))?;
    let mut secret = [0; 32];
    getrandom::fill(&mut secret).map_err(|error| anyhow!("cannot make a token: {error}"))?;
    // In the path, the token goes with every request of the page. A cookie would go to every port of this host.
    let prefix = format!("/{}/", trace::text::content_key(secret));
    let address = format!("http://{}{prefix}", server.server_addr());
    app.print(&json!({ "url": address }), [address.clone()])?;
    if !no_open && let Err(error) = open::that_detached(&address) {
        eprintln!("steersman: cannot open a browser ({error}); open the address yourself");
    }

    let book = Scorebook { library: &library, shelf: &shelf, evidence: &evidence };
    let config = &app.settings.config;
    let snapshots = &Snapshots::new(&app.home, &config.snapshots);
    std::thread::scope(|scope| {
        let changes = library.changes();
        scope.spawn(|| changes.into_iter().try_for_each(|()| library.embed(|_, _| ())));
        for request in server.incoming_requests() {
            let (dashboard, prefix) = (Dashboard { book, snapshots, config, now: Timestamp::now() }, &prefix);
            scope.spawn(move || serve(dashboard, prefix, request));
        }
    });
    Ok(Exit::Success)
}

fn serve(dashboard: Dashboard, prefix: &str, mut request: Request) -> std::io::Result<()> {
    let PageResponse { status, headers, body } = match read(prefix, &mut request) {
        Ok(request) => dashboard.respond(&request),
        Err(refusal) => refusal,
    };
    // The server may leave one of a burst of connections waiting until another closes, and a browser keeps them open
    // unless it is told not to. The server's own responses cannot tell it that.
    let (reason, length) = (StatusCode(status).default_reason_phrase(), body.len());
    let headers: String = headers.iter().map(|(name, value)| format!("{name}: {value}\r\n")).collect();
    let head = format!("HTTP/1.1 {status} {reason}\r\nconnection: close\r\ncontent-length: {length}\r\n{headers}");
    let mut connection = request.into_writer();
    connection.write_all(format!("{head}\r\n{body}").as_bytes())?;
    connection.flush()
}

fn read(prefix: &str, request: &mut Request) -> Result<PageRequest, PageResponse> {
    let path = request.url().strip_prefix(prefix).and_then(|rest| rest.split('?').next()).map(String::from);
    let path = path.ok_or_else(|| dashboard::refusal(401, "use the whole address that `steersman ui` printed"))?;
    let body = std::io::read_to_string(request.as_reader().take(MAX_BODY_BYTES + 1))
        .ok()
        .filter(|body| body.len() as u64 <= MAX_BODY_BYTES);
    Ok(PageRequest {
        path,
        body: body.ok_or_else(|| dashboard::refusal(413, "the request is not text of at most 2 MiB"))?,
        method: request.method().to_string(),
        headers: request
            .headers()
            .iter()
            .map(|header| (header.field.to_string().to_lowercase(), header.value.to_string()))
            .collect(),
        local: true,
        vouched: false,
    })
}
