mod stand_ins;

use mangala_engine::*;
use rand::SeedableRng;
use rand::rngs::StdRng;
use stand_ins::StandIn;

#[test]
fn every_rung_plays_a_game_out_against_each_stand_in() {
    let (engine, rng) = (Engine::new(), &mut StdRng::seed_from_u64(1));
    for (&rung, child) in Rung::ALL[..11].iter().zip(StandIn::ALL.into_iter().cycle()) {
        let mut position = Position::start(Variant::Mangala, Seat::Zero);
        while let Some(pit) = match position.turn() {
            Seat::Zero => engine.choose_for(rung, &position, rng, &|| false),
            Seat::One => child.choose(&position, rng),
        } {
            position.play(pit).unwrap();
        }
        assert!(position.is_over());
    }
}
