//! The log. It never holds a token, a key, a room's code or a name.

use std::fs::File;
use std::io;

use tracing_subscriber::fmt::writer::BoxMakeWriter;

use crate::base::config::{Config, LogFormat};
use crate::base::metrics::METRICS;

/// Logs to standard error.
pub fn start(config: &Config) {
    start_with(config, BoxMakeWriter::new(io::stderr));
}

pub(crate) fn start_in_file(config: &Config, file: File) {
    start_with(config, BoxMakeWriter::new(file));
}

fn start_with(config: &Config, writer: BoxMakeWriter) {
    // A log that can't be written, as on a full disk, must not take the games down with it.
    let logs = tracing_subscriber::fmt().with_max_level(config.log_level).log_internal_errors(false);
    match config.log_format {
        LogFormat::Text => logs.with_writer(writer).with_target(false).init(),
        LogFormat::Json => logs.with_writer(writer).json().flatten_event(true).with_span_list(false).init(),
    }
    std::panic::set_hook(Box::new(|panic| {
        // The spreadsheet reader panics on some damaged uploads. Those are refused, and the cause may quote the file.
        if panic.location().is_some_and(|at| at.file().contains("calamine-")) {
            return;
        }
        METRICS.panicked();
        let at = panic.location().map(tracing::field::display);
        tracing::error!(at, cause = panic.payload_as_str(), "a fault in the server; please report it");
    }));
}
