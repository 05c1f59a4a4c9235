use http::{HeaderMap, HeaderName};

/// The choices of an `Accept-…` header, best first, without those that it refuses with `q=0`.
pub fn preferences(headers: &HeaderMap, name: HeaderName) -> Vec<&str> {
    let mut choices: Vec<_> =
        listed(headers, name).filter_map(with_weight).filter(|&(_, weight)| weight > 0.0).collect();
    choices.sort_by(|a, b| b.1.total_cmp(&a.1));
    choices.into_iter().map(|(choice, _)| choice).collect()
}

/// The items of a header that is a list.
pub fn listed(headers: &HeaderMap, name: HeaderName) -> impl Iterator<Item = &str> {
    headers.get_all(name).into_iter().filter_map(|value| value.to_str().ok()).flat_map(|v| v.split(',')).map(str::trim)
}

fn with_weight(item: &str) -> Option<(&str, f32)> {
    let Some((choice, weight)) = item.split_once(';') else { return Some((item, 1.0)) };
    Some((choice.trim(), weight.trim().strip_prefix("q=")?.parse().ok()?))
}
