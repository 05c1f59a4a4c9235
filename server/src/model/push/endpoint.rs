//! The addresses that the server will post to. An endpoint is a user's text, so only one plain form of it is read.

const MAX_BYTES: usize = 2048;
const HTTPS_PORT: u16 = 443;

/// The push services of Chrome, Chromium, Firefox, Safari and Edge. A leading dot stands for any subdomain.
const BROWSER_MAKERS: [&str; 5] =
    ["fcm.googleapis.com", "jmt17.google.com", ".push.services.mozilla.com", ".push.apple.com", ".notify.windows.com"];

#[derive(Debug, PartialEq)]
pub struct Endpoint<'a> {
    /// The entry of the list that allowed it, so there are only a few.
    pub service: &'a str,
    /// The host, and the port if it has one.
    pub authority: &'a str,
    pub host: &'a str,
    pub port: u16,
    /// With the query.
    pub path: &'a str,
}

impl<'a> Endpoint<'a> {
    /// `None` unless it is HTTPS to a browser maker's service, or to exactly one of the `named` hosts.
    pub fn check(text: &'a str, named: &'a [String]) -> Option<Endpoint<'a>> {
        let rest = text.strip_prefix("https://").filter(|_| text.len() <= MAX_BYTES)?;
        let (authority, path) = rest.split_at(rest.find('/')?);
        let (host, port) = host_and_port(authority)?;
        let is_its_maker =
            |maker: &&str| if maker.starts_with('.') { authority.ends_with(maker) } else { authority == *maker };
        let named = named.iter().map(String::as_str).find(|name| *name == authority);
        let service = BROWSER_MAKERS.into_iter().find(is_its_maker).or(named)?;
        is_made_of(path, "-._~%!$&'()*+,;=:@/?").then_some(Endpoint { service, authority, host, port, path })
    }
}

/// Reads a value of `--push-host`.
pub fn named_host(text: &str) -> Result<String, &'static str> {
    let name = text.trim().to_ascii_lowercase();
    host_and_port(&name).ok_or("expected a host, such as push.example.org or push.example.org:8443")?;
    Ok(name.strip_suffix(":443").unwrap_or(&name).to_owned())
}

fn host_and_port(authority: &str) -> Option<(&str, u16)> {
    let (host, port) = match authority.split_once(':') {
        Some((host, port)) => (host, port.parse().ok()?),
        None => (authority, HTTPS_PORT),
    };
    host.split('.').all(|label| !label.is_empty() && is_made_of(label, "-")).then_some((host, port))
}

fn is_made_of(text: &str, marks: &str) -> bool {
    text.chars().all(|c| c.is_ascii_alphanumeric() || marks.contains(c))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_browser_makers_services_are_allowed() {
        for (text, service) in [
            ("https://fcm.googleapis.com/fcm/send/a:b-c_d", "fcm.googleapis.com"),
            ("https://updates.push.services.mozilla.com/wpush/v2/a", ".push.services.mozilla.com"),
            ("https://web.push.apple.com/a", ".push.apple.com"),
            ("https://wns2-db5p.notify.windows.com/w/?token=a%2bb%3d", ".notify.windows.com"),
        ] {
            assert_eq!(Endpoint::check(text, &[]).map(|found| (found.service, found.port)), Some((service, 443)));
        }
    }

    #[test]
    fn look_alikes_and_addresses_are_not() {
        for text in [
            "",
            "http://fcm.googleapis.com/a",
            "https://fcm.googleapis.com",
            "https://fcm.googleapis.com:8443/a",
            "https://fcm.googleapis.com./a",
            "https://fcm.googleapis.com.example.org/a",
            "https://x.fcm.googleapis.com/a",
            "https://storage.googleapis.com/a",
            "https://notpush.apple.com/a",
            "https://.push.apple.com/a",
            "https://web.push.apple.com@example.org/a",
            "https://user@web.push.apple.com/a",
            "https://user:1@web.push.apple.com/a",
            "https://example.org:1.push.apple.com/a",
            "https://example.org/.push.apple.com/a",
            "https://example.org\\.push.apple.com/a",
            "https://example.org?.push.apple.com/a",
            "https://example.org#.push.apple.com/a",
            "https://example.org%2f.push.apple.com/a",
            "https://web.push.аpple.com/a",
            "https://web.push.apple.com/a b",
            "https://web.push.apple.com/a\r\nHost: example.org",
            "https://localhost/a",
            "https://127.0.0.1/a",
            "https://2130706433/a",
            "https://192.0.2.1/a",
            "https://[::1]/a",
            &format!("https://web.push.apple.com/{}", "a".repeat(MAX_BYTES)),
        ] {
            assert_eq!(Endpoint::check(text, &[]), None, "{text}");
        }
    }

    #[test]
    fn a_named_host_is_allowed_only_as_it_was_named() {
        let named = [" Push.example.org:443", "example.com:8443"].map(|text| named_host(text).unwrap());
        let place = |text| Endpoint::check(text, &named).map(|found| (found.host, found.port, found.path));
        assert_eq!(place("https://push.example.org/a?b"), Some(("push.example.org", 443, "/a?b")));
        assert_eq!(place("https://example.com:8443/a"), Some(("example.com", 8443, "/a")));
        for text in ["https://example.com/a", "https://push.example.org:8443/a", "https://a.push.example.org/a"] {
            assert_eq!(place(text), None, "{text}");
        }
        assert!(named_host("https://push.example.org").is_err() && named_host("").is_err());
    }
}
