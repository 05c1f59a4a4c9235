//! Measures how often the coach gives a reason that a child can follow.
//!
//! `cargo run --example reasons -- LOST_GAMES NODES`

#[path = "../tests/stand_ins/mod.rs"]
mod stand_ins;

use std::collections::BTreeMap;
use std::error::Error;

use mangala_engine::coach::{Exercise, Grade, Line, Reason, Review};
use mangala_engine::{Engine, Outcome, Position, Rung, Seat, Variant, after_nodes};
use rand::SeedableRng;
use rand::rngs::StdRng;
use stand_ins::StandIn;

const CHILD: Seat = Seat::Zero;
/// Every rung below Master.
const OPPONENTS: usize = 11;

/// How many cases fit each description.
#[derive(Default)]
struct Tally(BTreeMap<String, usize>);

impl Tally {
    fn count(&mut self, what: &str, fits: bool) {
        *self.0.entry(what.to_owned()).or_default() += usize::from(fits);
    }

    fn print(&self, total: usize, of: &str) {
        println!("Of {total} {of}:");
        for (what, &count) in &self.0 {
            println!("{count:6} {:5.1}%  {what}", 100.0 * count as f64 / total as f64);
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, games, nodes] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: reasons LOST_GAMES NODES".into());
    };
    let (games, nodes): (usize, u64) = (games.parse()?, nodes.parse()?);
    let folder = tempfile::tempdir()?;
    let (engine, mut rng, mut tally) =
        (Engine::with_tables(folder.path()), StdRng::seed_from_u64(48), Tally::default());
    for (game, variant) in Variant::ALL.into_iter().cycle().take(games).enumerate() {
        engine.prepare_tables(variant)?;
        let child = StandIn::ALL[game % StandIn::ALL.len()];
        let (rung, first) = (Rung::ALL[game % OPPONENTS], Seat::BOTH[game / 12 % 2]);
        // A child who keeps beating a rung moves up.
        let rungs = Rung::ALL[..OPPONENTS].iter().filter(|&&above| above >= rung).flat_map(|&rung| [rung; 3]);
        let lost = |rung| lost_game(&engine, Position::start(variant, first), child, rung, &mut rng);
        let mut review = rungs.cycle().find_map(lost).ok_or("no game was lost")?;
        let mut analyst = engine.analyst(variant);
        while review.left() > 0 {
            review.study(&mut analyst, &after_nodes(nodes));
        }
        count_review(&review, &mut tally);
    }
    tally.print(games, "lost games");

    let (mut tally, mut total) = (Tally::default(), 0);
    for reason in Variant::ALL.into_iter().flat_map(Exercise::all).flat_map(Exercise::refutations) {
        total += 1;
        tally.count("show their refutation", is_refuted(&reason));
        tally.count("have a named cause", reason.cause.is_some());
        tally.count("have a named cause within six plies", reason.is_plain());
    }
    tally.print(total, "wrong moves in the puzzles");
    Ok(())
}

fn lost_game(engine: &Engine, start: Position, child: StandIn, rung: Rung, rng: &mut StdRng) -> Option<Review> {
    let (mut position, mut moves) = (start, Vec::new());
    while let Some(pit) = match position.turn() {
        CHILD => child.choose(&position, rng),
        _ => engine.choose_for(rung, &position, rng, &|| false),
    } {
        position.play(pit).ok()?;
        moves.push(pit);
    }
    (position.outcome() == Some(Outcome::Won(!CHILD))).then(|| Review::new(start, &moves))
}

fn count_review(review: &Review, tally: &mut Tally) {
    let (report, debrief) = (review.report(), review.debrief());
    let takeaway = &debrief.takeaways[CHILD];
    tally.count("name something done well", takeaway.well_done.is_some());
    tally.count("have an opening as a footnote", takeaway.opening.is_some());
    let Some(&main) = takeaway.mistakes.first() else { return tally.count("have no main mistake", true) };
    let (reason, is_big) =
        (&debrief.reasons[&main], report.comments[main].verdict.is_some_and(|it| it.grade > Grade::Slip));
    tally.count("have a main mistake with a named cause within six plies", reason.is_plain());
    tally.count("have such a one that changed the result or cost 6 stones", reason.is_plain() && is_big);
    tally.count("have it on move 1", main == 0);
    tally.count("see its cause within three plies", reason.depth().is_some_and(|plies| plies <= Line::SHORT / 2));
    if let Some(cause) = reason.cause {
        let name = format!("{cause:?}");
        tally.count(&format!("put it down to {}", name.split(' ').next().unwrap_or_default()), true);
    }
}

/// Whether the line has the opponent's answer, or ends the game.
fn is_refuted(reason: &Reason) -> bool {
    reason.played.plays().any(|(sowing, after)| sowing.seat != CHILD || after.is_over())
}
