//! The hosts that are reached without the proxy: this machine, and those in `NO_PROXY`, which is read as curl reads it.

use std::net::IpAddr;

use ipnet::IpNet;

const THIS_MACHINE: &str = "localhost 127.0.0.1 127.0.0.0/8 ::1 0.0.0.0";

#[derive(Default)]
pub(crate) struct Exemptions {
    /// Each stands for itself and for every name below it.
    domains: Vec<String>,
    ranges: Vec<IpNet>,
    /// The entries with a `*`, which the client matches itself.
    wildcards: Vec<String>,
}

impl Exemptions {
    /// This machine and the entries of `list`, which commas or spaces part.
    pub(crate) fn parse(list: &str) -> Self {
        let mut exemptions = Self::default();
        for entry in list.split(',').chain([THIS_MACHINE]).flat_map(str::split_whitespace) {
            match entry.parse().ok().or_else(|| address(entry).map(IpNet::from)) {
                Some(range) => exemptions.ranges.push(range),
                None if entry.contains('*') => exemptions.wildcards.push(entry.to_owned()),
                None => exemptions.domains.extend(Some(domain(entry)).filter(|domain| !domain.is_empty())),
            }
        }
        exemptions
    }

    /// Whether `host`, as a URL spells it, lies in one of the domains or ranges. No name is resolved to find out.
    pub(crate) fn cover(&self, host: &str) -> bool {
        if let Some(address) = address(host) {
            return self.ranges.iter().any(|range| range.contains(&address));
        }
        let host = domain(host);
        let mut starts = self.domains.iter().filter_map(|domain| host.strip_suffix(domain));
        starts.any(|start| start.is_empty() || start.ends_with('.'))
    }

    /// As much as the client's own patterns can say, which is all but the ranges of more than one address.
    pub(crate) fn patterns(&self) -> impl Iterator<Item = String> {
        let domains = self.domains.iter().flat_map(|domain| [domain.clone(), format!(".{domain}")]);
        let single = self.ranges.iter().filter(|range| range.prefix_len() == range.max_prefix_len());
        let addresses = single.map(|range| match range.addr() {
            IpAddr::V4(address) => address.to_string(),
            IpAddr::V6(address) => format!("[{address}]"),
        });
        domains.chain(addresses).chain(self.wildcards.iter().cloned())
    }
}

fn address(host: &str) -> Option<IpAddr> {
    host.trim_matches(['[', ']']).parse().ok()
}

fn domain(host: &str) -> String {
    host.trim_matches('.').to_ascii_lowercase()
}

#[cfg(test)]
mod tests {
    use super::Exemptions;

    #[test]
    fn a_list_covers_what_it_does_for_curl() {
        for (list, covered, not_covered) in [
            ("corp.example", "corp.example llm.corp.example a.b.corp.example.", "mycorp.example corp.example.org"),
            (".corp.example.", "corp.example llm.corp.example", "example"),
            (" A.Example ,, b.example c.example\t", "a.example X.B.EXAMPLE c.example", "d.example"),
            ("10.0.0.0/8, 192.168.1.77/25", "10.255.0.1 192.168.1.127", "11.0.0.1 192.168.1.128 10.foo.example"),
            ("fd00::/8, 2001:db8::1", "[fd12::3] [2001:DB8:0::1]", "[fe80::1] [2001:db8::2] 253.0.0.1"),
            ("192.0.2.1, 2.7, 10.0.0.0/33, .", "192.0.2.1", "192.0.2.10 192.0.2.7 10.0.0.1 a.example."),
            ("", "localhost app.localhost 127.8.0.1 [::1] 0.0.0.0", "127.foo.example localhost.example"),
        ] {
            let exemptions = Exemptions::parse(list);
            for host in covered.split(' ') {
                assert!(exemptions.cover(host), "{list:?} misses {host}");
            }
            for host in not_covered.split(' ') {
                assert!(!exemptions.cover(host), "{list:?} covers {host}");
            }
        }
    }
}
