use std::io;
use std::process::ExitCode;

use clap::Parser;
use mangala::Config;
use mangala::tools::Tool;

/// Cheaper than the system's where, as with every move, one thread frees what another allocated.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Play Mangala and Kalah online. With no command, serves the site.
#[derive(Parser)]
#[command(name = "mangala", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    tool: Option<Tool>,
    #[command(flatten)]
    config: Config,
}

fn main() -> ExitCode {
    let parsed = match Cli::try_parse() {
        Ok(Cli { tool: None, config }) if !config.desktop && owns_console() => {
            Cli::try_parse_from(std::env::args_os().chain(["--desktop".into()]))
        }
        parsed => parsed,
    };
    let in_own_window = parsed.as_ref().map_or_else(|_| owns_console(), |cli| cli.config.desktop);
    let outcome = match parsed {
        Ok(Cli { tool: Some(tool), .. }) => tool.run(),
        Ok(Cli { tool: None, config }) => mangala::serve(config),
        Err(error) if error.use_stderr() => {
            complain(&format!("{} (see --help)", first_paragraph(&error.to_string())), in_own_window);
            return ExitCode::from(2);
        }
        Err(help) => help.exit(),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            complain(&format!("{error:#}"), in_own_window);
            ExitCode::FAILURE
        }
    }
}

/// A window that closes with the process is kept open, so that the complaint can be read.
fn complain(text: &str, in_own_window: bool) {
    eprintln!("mangala: {text}");
    if in_own_window {
        eprintln!("\nKapatmak için Enter’a basın.\nPress Enter to close.");
        let _ = io::stdin().read_line(&mut String::new());
    }
}

/// A double-click gives a process a console of its own. A terminal shares its console, and a service has none.
#[cfg(windows)]
#[allow(unsafe_code, reason = "Windows has no other way to tell")]
fn owns_console() -> bool {
    let mut first_process = 0;
    // SAFETY: it writes at most the one id that there is room for, and returns how many processes there are.
    unsafe { windows_sys::Win32::System::Console::GetConsoleProcessList(&raw mut first_process, 1) == 1 }
}

#[cfg(not(windows))]
fn owns_console() -> bool {
    false
}

/// Clap's complaint as one line, without the usage text, and without a misplaced database URL and its password.
fn first_paragraph(complaint: &str) -> String {
    let lines = complaint.trim_start_matches("error: ").lines().map(str::trim);
    let words = lines.take_while(|line| !line.is_empty()).flat_map(|line| line.split(' '));
    let discreet =
        |word| if str::contains(word, "postgres") && str::contains(word, "://") { "(a database URL)" } else { word };
    words.map(discreet).collect::<Vec<_>>().join(" ")
}
