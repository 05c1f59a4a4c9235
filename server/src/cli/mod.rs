//! The subcommands.

mod admin_link;
mod backup;
mod best;
mod health;
mod move_to_postgres;
mod positions;
mod solve;

use clap::Subcommand;
use mangala_engine::perft;

use positions::Positions;

#[derive(Subcommand)]
pub enum Tool {
    /// Count the move sequences of exactly this many plies
    Perft {
        #[arg(long, value_name = "N")]
        depth: u32,
        #[command(flatten)]
        positions: Positions,
    },
    /// Print the pit that the computer plays
    Best(best::Best),
    /// Print the result of perfect play for the side to move, and a pit that gets it
    Solve(solve::Solve),
    /// Exit with 0 if the server at --listen can serve games
    Health(health::Health),
    /// Copy the database to a new file; safe while serving
    Backup(backup::Backup),
    /// Put a backup in the database's place, with the server stopped
    Restore(backup::Backup),
    /// Copy a stopped site from its data folder into PostgreSQL, and verify it
    MoveToPostgres(move_to_postgres::MoveToPostgres),
    /// Print the private link to the host's page; safe while serving
    AdminLink(admin_link::AdminLink),
}

impl Tool {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Tool::Perft { depth, positions } => positions.answer_each(|position| Ok(perft(position, depth))),
            Tool::Best(best) => best.run(),
            Tool::Solve(solve) => solve.run(),
            Tool::Health(health) => health.run(),
            Tool::Backup(backup) => backup.make(),
            Tool::Restore(backup) => backup.restore(),
            Tool::MoveToPostgres(mover) => mover.run(),
            Tool::AdminLink(link) => link.run(),
        }
    }
}
