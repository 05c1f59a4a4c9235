//! The replays are only as strict as their comparison.

use mangala_tests::release::Variables;
use serde_json::{Value, json};

fn agrees(recorded: Value, found: Value) -> bool {
    Variables::default().compare(&recorded, &found).is_ok()
}

#[test]
fn an_answer_may_gain_a_field_and_nothing_else() {
    let recorded = json!([{ "ply": 1, "result": null }]);
    assert!(agrees(recorded.clone(), json!([{ "ply": 1, "result": null, "new": true }])));
    for found in [
        json!([{ "ply": 2, "result": null }]),
        json!([{ "ply": 1 }]),
        json!([{ "ply": 1, "result": {} }]),
        json!([{ "ply": 1, "result": null }, { "type": "new" }]),
        json!([]),
    ] {
        assert!(!agrees(recorded.clone(), found.clone()), "{found}");
    }
}

#[test]
fn a_variable_keeps_its_own_value_and_a_wildcard_its_type() {
    let recorded = json!(["<room 1>", "<room 1>", "<room 2>", "<any number>"]);
    assert!(agrees(recorded.clone(), json!(["a", "a", "b", 7])));
    for found in [
        json!(["a", "c", "b", 7]),
        json!(["a", "a", "a", 7]),
        json!(["a", "a", "b", "7"]),
        json!(["a", "a", "b", null]),
    ] {
        assert!(!agrees(recorded.clone(), found.clone()), "{found}");
    }
}
