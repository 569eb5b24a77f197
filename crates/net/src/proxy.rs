//! The proxy that the environment names. It is never used for this machine, which it would take for itself.

use std::io;

use ureq::config::ConfigBuilder;
use ureq::http::Request;
use ureq::middleware::MiddlewareNext;
use ureq::typestate::AgentScope;
use ureq::{Proxy, ProxyProtocol, RequestExt, SendBody};

use crate::exemptions::Exemptions;

/// The first that is set counts. As for curl, the general one gives way to the one for HTTPS.
const VARIABLES: [&str; 6] = ["https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY", "http_proxy", "HTTP_PROXY"];

type Builder = ConfigBuilder<AgentScope>;

/// `client` with the proxy that the environment's `variable`s ask for.
pub(crate) fn configured(client: Builder, variable: impl Fn(&str) -> Option<String>) -> Builder {
    let set = |name: &'static str| Some((name, variable(name).filter(|value| !value.trim().is_empty())?));
    let Some((name, address)) = VARIABLES.into_iter().find_map(set) else { return client.proxy(None) };
    let exempt = ["no_proxy", "NO_PROXY"].into_iter().find_map(set).map(|(_, hosts)| hosts).unwrap_or_default();
    let exempt = Exemptions::parse(&exempt);
    match Proxy::new(address.trim()).and_then(|proxy| sparing(&proxy, exempt.patterns())) {
        Ok(proxy) => through(client, proxy, exempt),
        Err(_) => refusing(client.proxy(None), name, exempt),
    }
}

/// The client's patterns cannot name a range, so a request into one gets a pattern for its own host. To drop the proxy
/// for that request would let a redirect to any other host pass it by too.
fn through(client: Builder, proxy: Proxy, exempt: Exemptions) -> Builder {
    client.proxy(Some(proxy.clone())).middleware(move |request: Request<SendBody>, next: MiddlewareNext| {
        let host = request.uri().host().unwrap_or_default();
        if proxy.is_no_proxy(request.uri()) || !exempt.cover(host) {
            return next.handle(request);
        }
        let proxy = sparing(&proxy, exempt.patterns().chain([host.to_owned()]))?;
        let config = request.middleware_config().expect("a request in a middleware has its client");
        next.handle(config.proxy(Some(proxy)).build())
    })
}

/// `proxy` for all hosts but those that match one of the `patterns`. The client asks it anew at each redirect.
fn sparing(proxy: &Proxy, patterns: impl Iterator<Item = String>) -> Result<Proxy, ureq::Error> {
    let mut builder = Proxy::builder(proxy.protocol()).host(proxy.host()).port(proxy.port());
    if let Some(name) = proxy.username() {
        builder = builder.username(name);
    }
    if let Some(password) = proxy.password() {
        builder = builder.password(password);
    }
    for pattern in patterns {
        builder = builder.no_proxy(&pattern);
    }
    builder.build()
}

/// Whoever names a proxy does not want it passed by, so what would have gone through it is not sent.
fn refusing(client: Builder, name: &'static str, exempt: Exemptions) -> Builder {
    // Only its list of hosts is ever used.
    let stand_in =
        Proxy::builder(ProxyProtocol::Http).build().and_then(|proxy| sparing(&proxy, exempt.patterns())).ok();
    client.middleware(move |request: Request<SendBody>, next: MiddlewareNext| {
        let uri = request.uri();
        if exempt.cover(uri.host().unwrap_or_default()) || stand_in.as_ref().is_some_and(|proxy| proxy.is_no_proxy(uri))
        {
            return next.handle(request);
        }
        let problem = format!("{name} is not the address of an http, https, socks4, socks4a, socks5 or socks5h proxy");
        Err(io::Error::new(io::ErrorKind::InvalidInput, problem).into())
    })
}

#[cfg(test)]
mod tests {
    use std::io::{BufRead, BufReader, Read, Write};
    use std::net::{SocketAddr, TcpListener, TcpStream};
    use std::thread;
    use std::time::Duration;

    use ureq::Agent;

    /// No resolver knows this name, so only one of the proxies below can answer for it.
    const FAR: &str = "http://model.invalid/";

    fn client(environment: &[(&str, String)]) -> Agent {
        let variable = |name: &str| environment.iter().find(|(key, _)| *key == name).map(|(_, value)| value.clone());
        super::configured(Agent::config_builder(), variable)
            .timeout_global(Some(Duration::from_secs(30)))
            .build()
            .into()
    }

    fn get(client: &Agent, url: &str) -> String {
        client
            .get(url)
            .call()
            .and_then(|mut answer| answer.body_mut().read_to_string())
            .unwrap_or_else(|e| e.to_string())
    }

    /// A server that answers each request with what `greet` has made of the start of its connection.
    fn server(greet: fn(&mut TcpStream) -> String) -> SocketAddr {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap();
        thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let body = greet(&mut stream);
                head(&stream);
                write!(stream, "HTTP/1.1 200 OK\r\nconnection: close\r\ncontent-length: {}\r\n\r\n{body}", body.len())
                    .unwrap();
            }
        });
        address
    }

    fn head(stream: &TcpStream) -> String {
        BufReader::new(stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect()
    }

    fn tunnel(stream: &mut TcpStream) -> String {
        let request = head(stream);
        stream.write_all(b"HTTP/1.1 200 OK\r\n\r\n").unwrap();
        request
    }

    fn socks(stream: &mut TcpStream) -> String {
        let take = |mut stream: &TcpStream, count: u8| {
            let mut bytes = vec![0; count.into()];
            stream.read_exact(&mut bytes).unwrap();
            bytes
        };
        let methods = take(stream, 2)[1];
        take(stream, methods);
        stream.write_all(&[5, 0]).unwrap();
        let length = take(stream, 5)[4];
        let (host, _port) = (take(stream, length), take(stream, 2));
        stream.write_all(&[5, 0, 0, 1, 0, 0, 0, 0, 0, 0]).unwrap();
        format!("socks to {}", String::from_utf8(host).unwrap())
    }

    #[test]
    fn a_proxy_carries_all_but_what_is_for_this_machine() {
        let port = server(|_| "direct".to_owned()).port();
        for (name, address, far) in [
            ("HTTP_PROXY", format!("http://me:p%40ss@{}", server(tunnel)), "Basic bWU6cEBzcw=="),
            ("https_proxy", server(tunnel).to_string(), "CONNECT model.invalid:80"),
            ("ALL_PROXY", format!("socks5h://{}", server(socks)), "socks to model.invalid"),
            ("ALL_PROXY", "quic://127.0.0.1:1".to_owned(), "ALL_PROXY is not the address of"),
        ] {
            let client = client(&[(name, address)]);
            let answer = get(&client, FAR);
            assert!(answer.contains(far), "{answer}");
            for host in ["127.0.0.1", "localhost", "LocalHost"] {
                assert_eq!(get(&client, &format!("http://{host}:{port}/")), "direct", "{name} {host}");
            }
        }
    }

    #[test]
    fn this_machine_and_each_listed_host_is_spared_after_a_redirect_too() {
        let is_spared = |list: &str, host: &str| {
            let client = client(&[("HTTPS_PROXY", "127.0.0.1:1".into()), ("NO_PROXY", list.into())]);
            client.config().proxy().unwrap().is_no_proxy(&format!("http://{host}/").parse().unwrap())
        };
        let list = "a.invalid, .B.invalid *.c.invalid";
        for host in "[::1]:8080 127.0.0.1 app.localhost 0.0.0.0:11434 llm.a.invalid b.invalid x.c.invalid".split(' ') {
            assert!(is_spared(list, host), "{host}");
        }
        for host in ["localhost.invalid", "127.foo.invalid", "aa.invalid", "d.invalid"] {
            assert!(!is_spared(list, host) && is_spared("*", host), "{host}");
        }
    }

    /// Other systems answer only at the first address of the loopback range.
    #[cfg(target_os = "linux")]
    #[test]
    fn an_address_in_a_range_is_reached_directly_and_its_redirect_goes_through_the_proxy() {
        let listener = TcpListener::bind("127.8.0.1:0").unwrap();
        let near = listener.local_addr().unwrap();
        thread::spawn(move || {
            let (mut stream, _) = listener.accept().unwrap();
            head(&stream);
            write!(stream, "HTTP/1.1 302 Found\r\nlocation: {FAR}\r\ncontent-length: 0\r\n\r\n").unwrap();
        });
        let answer = get(&client(&[("HTTP_PROXY", server(tunnel).to_string())]), &format!("http://{near}/"));
        assert!(answer.contains("CONNECT model.invalid:80"), "{answer}");
    }
}
