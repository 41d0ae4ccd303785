//! A diagnosis, and a baseline, in a few lines.

use std::path::Path;

use plytale_story::{
    diagnosis::{Baseline, Comeback, Diagnosis, Summary, Tactic},
    words,
};

use super::{count, quoted, story::wrapped};

pub fn text(diagnosis: &Diagnosis, added: u64, page: &Path) -> String {
    let Diagnosis { player, speed, depth, advice, all, .. } = diagnosis;
    let games = count(all.games.into(), "game", "games");
    let mut lines = vec![format!(
        "{player}: {games} of rated {speed} at depth {depth}, {added} of them new.\n"
    )];
    lines.extend((!advice.is_empty()).then(|| "Work on these first:".to_owned()));
    lines.extend(
        advice
            .iter()
            .zip(1..)
            .map(|(text, number)| wrapped(text, &format!("  {number}. "), "     ")),
    );
    lines.push(format!(
        "\n{:<22}{:>8}{:>8}{:>9}{:>8}{:>11}{:>21}",
        "", "spotted", "missed", "excluded", "allowed", "found", "allowed in 100 moves"
    ));
    lines.extend(all.tactics.iter().map(row));
    lines.push(String::new());
    let colours =
        [("All games", all), ("As White", &diagnosis.white), ("As Black", &diagnosis.black)];
    lines.extend(
        colours
            .into_iter()
            .filter(|(_, own)| own.games > 0)
            .map(|(name, own)| format!("{name}: {}.", course(own))),
    );
    lines.extend(diagnosis.no_peers.iter().map(|why| wrapped(why, "", "")));
    lines.extend(diagnosis.peers.iter().map(|peers| {
        format!("The page compares you with players rated {} to {}.", peers.from, peers.to)
    }));
    lines.push(format!(
        "For the positions and practice, open this in a browser: {}\n",
        quoted(page)
    ));
    lines.join("\n")
}

fn row(tactic: &Tactic) -> String {
    let or_measuring = |rate: Option<String>| rate.unwrap_or_else(|| "measuring".to_owned());
    let [spotted, missed, excluded, allowed] =
        [tactic.spotted, tactic.missed, tactic.excluded, tactic.allowed].map(|count| count.scenes);
    format!(
        "{:<22}{spotted:>8}{missed:>8}{excluded:>9}{allowed:>8}{:>11}{:>21}",
        words::diagnosis::theme(tactic.theme),
        or_measuring(tactic.discovery_rate.map(|rate| format!("{rate:.0}%"))),
        or_measuring(tactic.allowed_per_100_moves.map(|rate| format!("{rate:.2}"))),
    )
}

fn course(summary: &Summary) -> String {
    let Summary { games, games_behind, losses, lost_on_time, abandoned, .. } = summary;
    let behind =
        summary.first_behind.map_or(String::new(), |at| format!(", typically at move {at}"));
    format!(
        "you fell 1.5 pawns behind in {games_behind} of {games}{behind}. You lost {losses}: {lost_on_time} on time and {abandoned} by leaving"
    )
}

pub fn comebacks(rows: &[Comeback]) -> String {
    let row = |Comeback { deficit_cp, games, not_lost }: &Comeback| {
        let share = 100.0 * f64::from(*not_lost) / f64::from((*games).max(1));
        format!("{:>12}{share:>12.1}%{games:>8}\n", f64::from(*deficit_cp) / 100.0)
    };
    match rows.iter().all(|row| row.games == 0) {
        true => {
            "No game has the [%eval] comments that the comeback table is made from.\n".to_owned()
        }
        false => format!(
            "First behind  Did not lose   Games\n{}",
            rows.iter().filter(|row| row.games > 0).map(row).collect::<String>()
        ),
    }
}

pub fn bands(baseline: &Baseline, file: &Path) -> String {
    let bands = baseline.bands.iter().map(|band| {
        format!("{} to {}: {}\n", band.from, band.to, count(band.games.into(), "game", "games"))
    });
    format!("{}The baseline is in {}.\n", bands.collect::<String>(), file.display())
}
