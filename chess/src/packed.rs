//! An answer as a cache holds it. Stored caches depend on these bytes.

use shakmaty::{Role, Square, uci::UciMove};

use crate::{Answer, Iteration, Permille, Score, Variation};

/// The first byte. An answer that starts with a brace is JSON, and is read too.
const VERSION: u8 = 1;

/// Postcard's encoding of the version, and then of the fields of [`Answer`] in their order.
type Packed =
    (u8, u8, u64, Vec<(Score, Vec<Code>)>, Vec<(u8, Vec<(Code, Score)>)>, Vec<(Code, u16)>);
/// Six bits for each of a move's squares, and three for its promotion.
type Code = [u8; 2];

impl Answer {
    /// The compact bytes that a cache holds, of which the first is the format's version.
    pub fn to_bytes(&self) -> Vec<u8> {
        let variation = |own: &Variation| (own.score, own.moves.iter().map(code).collect());
        let iteration = |own: &Iteration| {
            (own.depth, own.ranking.iter().map(|(uci, score)| (code(uci), *score)).collect())
        };
        let packed: Packed = (
            VERSION,
            self.depth,
            self.nodes,
            self.variations.iter().map(variation).collect(),
            self.on_the_way.iter().map(iteration).collect(),
            self.likely.iter().map(|(uci, share)| (code(uci), share.0)).collect(),
        );
        postcard::to_allocvec(&packed).expect("numbers and lists")
    }

    /// Reads what [`Answer::to_bytes`] writes, or an answer in JSON, and gives `None` for anything
    /// else. The answer has yet to be checked against its question.
    pub fn from_bytes(bytes: &[u8]) -> Option<Answer> {
        if bytes.first() != Some(&VERSION) {
            return serde_json::from_slice(bytes).ok();
        }
        let (_, depth, nodes, variations, on_the_way, likely): Packed =
            postcard::from_bytes(bytes).ok()?;
        let variation = |(score, moves): (Score, Vec<Code>)| Variation {
            score,
            moves: moves.into_iter().map(uci).collect(),
        };
        let iteration = |(depth, ranking): (u8, Vec<(Code, Score)>)| Iteration {
            depth,
            ranking: ranking.into_iter().map(|(code, score)| (uci(code), score)).collect(),
        };
        Some(Answer {
            depth,
            nodes,
            variations: variations.into_iter().map(variation).collect(),
            on_the_way: on_the_way.into_iter().map(iteration).collect(),
            likely: likely.into_iter().map(|(code, share)| (uci(code), Permille(share))).collect(),
        })
    }
}

/// What is no move of chess becomes a1a1, which fits no question.
fn code(uci: &UciMove) -> Code {
    let UciMove::Normal { from, to, promotion } = *uci else { return [0; 2] };
    (from as u16 | (to as u16) << 6 | promotion.map_or(0, |role| role as u16) << 12).to_le_bytes()
}

fn uci(code: Code) -> UciMove {
    let code = u32::from(u16::from_le_bytes(code));
    let promotion = Role::try_from(code >> 12).ok();
    UciMove::Normal { from: Square::new(code & 63), to: Square::new(code >> 6 & 63), promotion }
}
