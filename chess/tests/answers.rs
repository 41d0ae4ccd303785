//! The bytes of a cached answer.

use plytale_chess::Answer;

const JSON: &str = r#"{"depth": 2, "nodes": 300, "likely": [["g1f3", 500]],
    "variations": [{"score": {"mates": 3}, "moves": ["a7a8n", "h8g8"]}],
    "on_the_way": [{"depth": 1, "ranking": [["e2e4", {"cp": -20}]]}]}"#;
const PACKED: [u8; 24] = [
    1, 2, 0xac, 2, 1, 1, 3, 2, 0x30, 0x2e, 0xbf, 0x0f, 1, 1, 1, 0x0c, 7, 0, 39, 1, 0x46, 5, 0xf4, 3,
];

#[test]
fn both_stored_forms_are_read_and_the_packed_one_is_pinned() {
    let answer = Answer::from_bytes(JSON.as_bytes()).unwrap();
    assert_eq!(answer.to_bytes(), PACKED);
    assert_eq!(Answer::from_bytes(&PACKED), Some(answer));
    assert!((0..PACKED.len()).all(|cut| Answer::from_bytes(&PACKED[..cut]).is_none()));
}
