//! `POST /api/qr`. It is a POST, so that a private link stays out of proxies' logs.

use std::fmt::Write;

use axum::Json;
use axum::body::Bytes;
use mangala_protocol::QrCode;

use super::Answer;
use crate::services::bad_message;

/// Ample for any of our links, and quick to encode.
const QR_BYTES: usize = 300;

pub async fn encode(text: Bytes) -> Answer<QrCode> {
    if text.len() > QR_BYTES {
        return Err(bad_message(format!("a QR code here holds at most {QR_BYTES} bytes")).into());
    }
    let code = qrcode::QrCode::new(&text).map_err(bad_message)?;
    let mut path = String::new();
    for (y, row) in code.to_colors().chunks(code.width()).enumerate() {
        let mut x = 0;
        for run in row.chunk_by(PartialEq::eq) {
            if run[0] == qrcode::Color::Dark {
                let _ = write!(path, "M{x} {y}h{0}v1h-{0}z", run.len());
            }
            x += run.len();
        }
    }
    Ok(Json(QrCode { size: code.width() as u32, path }))
}
