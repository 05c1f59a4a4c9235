//! Where a request comes from: which address, and which site's page.

use std::net::{IpAddr, SocketAddr};
use std::sync::Once;

use axum::http::uri::Authority;
use axum::http::{HeaderMap, Uri, header};
use ipnet::IpNet;
use mangala_protocol::ErrorCode;

use crate::base::limits::Address;
use crate::model::refusal::refuse;
use crate::services::Outcome;

pub fn is_proxy(ip: IpAddr, proxies: &[IpNet]) -> bool {
    proxies.iter().any(|proxy| proxy.contains(&ip.to_canonical()))
}

/// Each proxy appends the address that it heard from, so the list is believed from its end, one named proxy at a time.
pub fn address(from: IpAddr, headers: &HeaderMap, proxies: &[IpNet]) -> IpAddr {
    let lines = headers.get_all("x-forwarded-for").iter().rev();
    let mut hops = lines.flat_map(|line| line.as_bytes().rsplit(|&byte| byte == b','));
    let mut caller = from;
    while is_proxy(caller, proxies)
        && let Some(earlier) = hops.next().and_then(hop)
    {
        caller = earlier;
    }
    if proxies.is_empty() && hops.next().is_some() {
        static ADVICE: Once = Once::new();
        ADVICE.call_once(|| tracing::warn!(%from, "X-Forwarded-For is ignored; name your proxy with --trusted-proxy"));
    }
    caller
}

/// Whether a request was made on this computer. A proxy here would make anyone's look so, but for its headers.
pub fn is_local(from: Address, headers: &HeaderMap) -> bool {
    from.is_loopback() && !["x-forwarded-for", "forwarded"].into_iter().any(|name| headers.contains_key(name))
}

/// Some proxies add the port.
fn hop(text: &[u8]) -> Option<IpAddr> {
    let text = str::from_utf8(text).ok()?.trim();
    text.parse().or_else(|_| text.parse().map(|address: SocketAddr| address.ip())).ok()
}

pub fn require_own_origin(headers: &HeaderMap, public_url: Option<&str>) -> Outcome {
    let message = "this page's Origin is not this site; behind a proxy, pass the Host header on or set --public-url";
    if is_own_origin(headers, public_url) { Ok(()) } else { refuse(ErrorCode::NotAllowed, message) }
}

/// A page's `Origin` says so through any proxy. A caller who forges these headers affects only their own cookie.
pub fn is_https(headers: &HeaderMap, public_url: Option<&str>) -> bool {
    let says = ["origin", "x-forwarded-proto"].into_iter().filter_map(|name| headers.get(name)?.to_str().ok());
    says.chain(public_url).any(|text| text.starts_with("https"))
}

/// The port in the page's address, which a proxy may hide from `Host`. `None` is the scheme's usual one.
pub fn port(headers: &HeaderMap) -> Option<u16> {
    Uri::try_from(headers.get(header::ORIGIN)?.as_bytes()).ok()?.port_u16()
}

/// Whether a request comes from this site's own page, or from a program that is no page at all.
pub fn is_own_origin(headers: &HeaderMap, public_url: Option<&str>) -> bool {
    let Some(origin) = headers.get(header::ORIGIN) else { return true };
    let Some(origin) = Uri::try_from(origin.as_bytes()).ok().as_ref().and_then(host_and_port) else { return false };
    let public = public_url.and_then(|url| host_and_port(&url.parse().ok()?));
    // A page can set neither header. Proxies often pass the name on without its port.
    let asked_for = ["host", "x-forwarded-host"].into_iter().filter_map(|name| headers.get(name));
    let mut asked_for = asked_for.filter_map(|host| Authority::try_from(host.as_bytes()).ok());
    public.as_ref() == Some(&origin)
        || asked_for.any(|host| {
            host.host().eq_ignore_ascii_case(&origin.0) && host.port_u16().is_none_or(|port| port == origin.1)
        })
}

fn host_and_port(url: &Uri) -> Option<(String, u16)> {
    let usual = if url.scheme_str()? == "https" { 443 } else { 80 };
    Some((url.host()?.to_ascii_lowercase(), url.port_u16().unwrap_or(usual)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn headers(pairs: &[(&str, &str)]) -> HeaderMap {
        pairs.iter().map(|(name, value)| (name.parse().unwrap(), value.parse().unwrap())).collect()
    }

    #[test]
    fn forwarded_addresses_count_only_from_a_named_proxy() {
        let proxies = ["10.0.0.0/8".parse().unwrap()];
        for (from, forwarded, caller) in [
            ("192.0.2.1", "198.51.100.7", "192.0.2.1"),
            ("10.0.0.1", "198.51.100.7", "198.51.100.7"),
            ("10.0.0.1", "203.0.113.9, 198.51.100.7, 10.0.0.2", "198.51.100.7"),
            ("10.0.0.1", "rubbish, 198.51.100.7", "198.51.100.7"),
            ("10.0.0.1", "198.51.100.7:50123", "198.51.100.7"),
            ("::ffff:10.0.0.1", "[2001:db8::7]:50123", "2001:db8::7"),
            ("10.0.0.1", "unknown", "10.0.0.1"),
        ] {
            let found = address(from.parse().unwrap(), &headers(&[("x-forwarded-for", forwarded)]), &proxies);
            assert_eq!(found.to_string(), caller);
        }
    }

    #[test]
    fn only_the_sites_own_pages_may_open_a_socket() {
        assert!(is_own_origin(&headers(&[("host", "school.example")]), None));
        for (origin, host, public_url, allowed) in [
            ("http://192.168.1.20:8080", "192.168.1.20:8080", None, true),
            ("https://school.example", "School.example", None, true),
            ("https://school.example", "127.0.0.1:8080", Some("https://school.example/mangala/"), true),
            ("https://other.example", "school.example", Some("https://school.example/"), false),
            ("https://school.example.other.example", "school.example", None, false),
            ("http://localhost:3000", "localhost:8080", None, false),
            ("null", "school.example", None, false),
        ] {
            assert_eq!(is_own_origin(&headers(&[("origin", origin), ("host", host)]), public_url), allowed, "{origin}");
        }
    }
}
