//! Reading a client's frame.

use mangala_protocol::{ClientMessage, ErrorCode, Refusal, RequestId};
use serde::Deserialize;
use serde_json::Value;

const MAX_QUOTED_CHARS: usize = 400;

/// Nearly every request is a move. Reading one as itself spares serde a copy of each field on its search for the tag.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PlainMove<'a> {
    r#type: &'a str,
    room: String,
    round: i64,
    ply: i64,
    pit: i64,
    id: Option<RequestId>,
}

#[derive(Deserialize)]
struct Envelope {
    id: Option<RequestId>,
}

pub fn request(text: &str) -> Result<(ClientMessage, Option<RequestId>), Refusal> {
    // Serde would also take `["ping"]` for a message.
    if !text.trim_start().starts_with('{') {
        return Err(Refusal::new(ErrorCode::BadMessage, "a message is one JSON object"));
    }
    if let Ok(PlainMove { r#type: "move", room, round, ply, pit, id }) = serde_json::from_str(text) {
        return Ok((ClientMessage::Move { room, round, ply, pit }, id));
    }
    let read = || Ok((serde_json::from_str(text)?, serde_json::from_str::<Envelope>(text)?.id));
    read().map_err(|error: serde_json::Error| {
        let cause = if error.is_data() { error.to_string() } else { format!("not JSON: {error}") };
        Refusal::new(ErrorCode::BadMessage, cause.chars().take(MAX_QUOTED_CHARS).collect::<String>())
    })
}

/// Says which request `refusal` answers, as far as its text can be read.
pub fn label(refusal: Refusal, text: &str) -> Refusal {
    let json: Value = serde_json::from_str(text).unwrap_or_default();
    let field = |name| json.get(name)?.as_str().filter(|value| value.len() <= 64).map(str::to_owned);
    let id = json.get("id").and_then(|id| id.clone().try_into().ok());
    Refusal { request: field("type"), room: field("room"), id, ..refusal }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bad_message_names_its_cause() {
        let deep = format!(r#"{{"type":"ping","x":{}"#, "[".repeat(8000));
        for (text, cause) in [
            ("", "one JSON object"),
            (r#"["ping"]"#, "one JSON object"),
            ("{", "not JSON"),
            ("{}", "missing field `type`"),
            (r#"{"type":"dance"}"#, "`dance`"),
            (r#"{"type":"join"}"#, "missing field `room`"),
            (r#"{"type":"seek","variant":"chess"}"#, "`chess`"),
            (r#"{"type":"move","room":"r","round":1,"ply":0,"pit":1.5}"#, "1.5"),
            (r#"{"type":"ping","id":1.5}"#, "`id` is a whole number"),
            (r#"{"type":"move","room":"r","round":1,"ply":0,"pit":1,"id":[]}"#, "`id` is a whole number"),
            (&deep, "recursion limit"),
        ] {
            let refusal = request(text).unwrap_err();
            assert!(refusal.code == ErrorCode::BadMessage && refusal.message.contains(cause), "{refusal:?}");
        }
    }

    #[test]
    fn unknown_fields_are_ignored() {
        assert_eq!(request(r#" {"type":"ping","later":[1]}"#), Ok((ClientMessage::Ping, None)));
        let fields = r#""room":"r","round":1,"ply":2,"pit":3"#;
        assert_eq!(request(&format!(r#"{{"type":"ping",{fields}}}"#)), Ok((ClientMessage::Ping, None)));
        for later in ["", r#","later":1"#] {
            let read = request(&format!(r#"{{"type":"move",{fields}{later}}}"#));
            assert_eq!(read, Ok((ClientMessage::Move { room: "r".into(), round: 1, ply: 2, pit: 3 }, None)));
        }
    }
}
