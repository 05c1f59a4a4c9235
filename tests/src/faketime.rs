//! Another date for a child process, by libfaketime.

use std::process::Command;
use std::time::SystemTime;

pub struct Faketime {
    library: String,
    offset: String,
}

impl Faketime {
    /// From the true time, such as `+800d`.
    pub fn offset(offset: &str) -> Faketime {
        let library = Command::new("faketime").args(["-f", "+0", "printenv", "LD_PRELOAD"]).output();
        let library = String::from_utf8(library.expect("faketime is not installed").stdout).unwrap();
        Faketime { library: library.trim().to_owned(), offset: offset.to_owned() }
    }

    /// A clock that reads this many seconds since 1970 now, and runs on.
    pub fn starting_at(seconds: i64) -> Faketime {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs() as i64;
        Faketime::offset(&format!("{:+}", seconds - now))
    }

    pub fn environment(&self) -> [(&str, &str); 3] {
        [("LD_PRELOAD", &self.library), ("FAKETIME", &self.offset), ("FAKETIME_DONT_FAKE_MONOTONIC", "1")]
    }
}
