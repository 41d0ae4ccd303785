//! Positions in SFEN, and moves and games as USI writes them.

use anyhow::{Context, anyhow, ensure};
use haitaka::{Board, Move};

/// The most pieces of one kind that a hand can hold.
const PAWNS: u32 = 18;

pub fn legal_moves(board: &Board) -> Vec<Move> {
    let mut all = Vec::new();
    board.generate_moves(|some| {
        all.extend(some);
        false
    });
    all
}

pub fn read_move(board: &Board, text: &str) -> anyhow::Result<Move> {
    let found = legal_moves(board).into_iter().find(|own| own.to_string() == text.trim());
    found.with_context(|| {
        format!(
            "{:?} is not a legal move, written as in 7g7f, 8h2b+ or P*5e",
            format!("{text:.20}")
        )
    })
}

/// `startpos` or an SFEN, and then `moves` and the moves if there are any. `position` and `sfen` may come first.
pub fn game(text: &str) -> anyhow::Result<(Board, Vec<Move>)> {
    let mut words = text.split_whitespace().skip_while(|word| matches!(*word, "position" | "sfen"));
    let start = match Vec::from_iter(words.by_ref().take_while(|word| *word != "moves"))[..] {
        ["startpos"] => Board::startpos(),
        ref fields => sfen(fields)?,
    };
    let (mut board, mut moves) = (start.clone(), Vec::new());
    for (word, number) in words.zip(1..) {
        let played = read_move(&board, word).with_context(|| format!("move {number}"))?;
        board.play_unchecked(played);
        moves.push(played);
    }
    Ok((start, moves))
}

/// `haitaka` panics on a row that is too long and on a huge count, so those are refused first.
fn sfen(fields: &[&str]) -> anyhow::Result<Board> {
    let [rows, _, hands, ..] = fields else {
        anyhow::bail!(
            "it is not `startpos`, or an SFEN with a board, a side to move and the hands"
        );
    };
    let width = |c: char| c.to_digit(10).unwrap_or(u32::from(c != '+'));
    let is_whole = |row: &str| row.len() <= 18 && row.chars().map(width).sum::<u32>() == 9;
    ensure!(rows.split('/').all(is_whole), "each row of an SFEN has nine squares");
    let mut counts = hands.split(|c: char| !c.is_ascii_digit()).filter(|own| !own.is_empty());
    ensure!(
        counts.all(|count| count.parse().is_ok_and(|count: u32| count <= PAWNS)),
        "a hand has at most {PAWNS} of a piece"
    );
    ensure!(!hands.contains(['K', 'k']), "a king cannot be in hand");
    Board::from_sfen(&fields.join(" ")).map_err(|error| anyhow!("the SFEN is faulty: {error}"))
}
