//! Lists every file under `web/`, names the release after their contents, and compresses them.

use std::fmt::Write as _;
use std::io::{self, Write as _};
use std::path::{Path, PathBuf};
use std::{env, fs};

use xxhash_rust::xxh64::{Xxh64, xxh64};

#[path = "src/comments.rs"]
mod comments;
#[path = "src/walk.rs"]
mod walk;

const COMPRESSIBLE: [&str; 7] = ["js", "css", "json", "svg", "webmanifest", "txt", "ico"];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=web");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    // Brotli's best takes seconds in an unoptimised build script, which an edit should not wait for.
    let quality = if env::var("PROFILE").is_ok_and(|profile| profile == "release") { 11 } else { 6 };

    let (mut release, mut table) = (Xxh64::new(0), String::new());
    for path in walk::files_under(Path::new("web"))? {
        let source = Path::new("web").join(&path);
        let plain = if path.ends_with(".js") {
            comments::without_comments(&fs::read_to_string(source)?).into_bytes()
        } else {
            fs::read(source)?
        };
        let hash = xxh64(&plain, 0);
        release.update(format!("{path} {hash}\n").as_bytes());

        let include = |suffix, encode: &dyn Fn() -> io::Result<Vec<u8>>| {
            // Named by content, so that a rerun compresses only what changed.
            let name = format!("{hash:016x}.{suffix}");
            if !out.join(&name).exists() {
                fs::write(out.join("partial"), encode()?)?;
                fs::rename(out.join("partial"), out.join(&name))?;
            }
            io::Result::Ok(format!(r#"include_bytes!(concat!(env!("OUT_DIR"), "/{name}"))"#))
        };
        let compressed = if path.rsplit_once('.').is_some_and(|(_, extension)| COMPRESSIBLE.contains(&extension)) {
            let (brotli, gzip) = (include("br", &|| brotli(&plain, quality))?, include("gz", &|| gzip(&plain))?);
            format!("Some(Compressed {{ brotli: {brotli}, gzip: {gzip} }})")
        } else {
            "None".into()
        };
        let plain = include("plain", &|| Ok(plain.clone()))?;
        let _ = writeln!(table, "    Embedded {{ path: {path:?}, plain: {plain}, compressed: {compressed} }},");
    }

    let release = release.digest() >> 24;
    let code = format!("const RELEASE: &str = \"{release:010x}\";\nstatic EMBEDDED: &[Embedded] = &[\n{table}];\n");
    fs::write(out.join("embedded.rs"), code)
}

fn brotli(mut plain: &[u8], quality: i32) -> io::Result<Vec<u8>> {
    let params = brotli::enc::BrotliEncoderParams { quality, lgwin: 18, size_hint: plain.len(), ..Default::default() };
    let mut compressed = Vec::new();
    brotli::BrotliCompress(&mut plain, &mut compressed, &params)?;
    Ok(compressed)
}

fn gzip(plain: &[u8]) -> io::Result<Vec<u8>> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::best());
    encoder.write_all(plain)?;
    encoder.finish()
}
