//! KataGo's analysis engine, asked for one look of its network at a time.

use std::{
    ffi::OsStr,
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use anyhow::{Context, bail, ensure};
use plytale_chess::Side;
use plytale_settings::user_folder;
use serde_json::{Value, json};

use super::position::{Move, Position};
use crate::{
    game::Ranked,
    games::engines::{Engine, Engines, INSTALL, find},
};

/// The points that count as a score of 100. The published bands, 7.5 to 15 points and 125 to 250, then agree.
pub const POINTS_PER_HUNDRED: f64 = 6.0;
/// A move is looked at only if the network finds it this likely, beside its first choice.
const LEAST_LIKELIHOOD: f64 = 0.05;
/// The small network that comes with the program. It is quick enough on a processor.
const SMALL_NETWORK: &str =
    "etc/conda/test-files/katago/0/cpp/tests/models/g170-b6c96-s175395328-d26788732.bin.gz";
/// One thread and one fixed orientation of the board make the answers repeatable.
const SETTINGS: &str = "numAnalysisThreads=1,numSearchThreadsPerAnalysisThread=1,\
    numEigenThreadsPerModel=1,nnMaxBatchSize=1,nnCacheSizePowerOfTwo=16,nnMutexPoolSizePowerOfTwo=10,\
    nnRandomize=false,reportAnalysisWinratesAs=SIDETOMOVE,logToStderr=false";

fn installed(file: &str) -> Option<PathBuf> {
    Some(user_folder("XDG_DATA_HOME", ".local/share")?.join("conda-katago").join(file))
}

/// The engines, and their name with the network's.
pub async fn start(
    program: Option<&Path>,
    network: Option<&Path>,
    count: Option<NonZeroUsize>,
) -> anyhow::Result<(Engines, String)> {
    let usual = Vec::from_iter(installed("bin/katago").into_iter().chain(["katago".into()]));
    let program = find("KataGo", program, &usual)?;
    let network = match network {
        Some(named) => named.to_owned(),
        None => installed(SMALL_NETWORK).filter(|path| path.exists()).with_context(|| {
            format!("found no network for KataGo. {INSTALL}, or name one with --network FILE")
        })?,
    };
    ensure!(network.is_file(), "the network {} is not a file", network.display());
    let arguments = ["analysis", "-config", "/dev/null", "-override-config", SETTINGS, "-model"];
    let arguments =
        Vec::from_iter(arguments.map(OsStr::new).into_iter().chain([network.as_os_str()]));
    let greet = async |engine: &mut Engine| {
        let version = ask(engine, json!({ "action": "query_version" })).await;
        let version = version.with_context(|| format!("with the network {}", network.display()))?;
        let models = ask(engine, json!({ "action": "query_models" })).await?;
        let names = version["version"].as_str().zip(models["models"][0]["internalName"].as_str());
        let (version, network) = names.context("it does not answer as KataGo does")?;
        Ok(format!("KataGo {version} with the network {network}"))
    };
    Engines::start(program, &arguments, count, greet).await
}

/// The network's likeliest moves. With more than one line, each is scored by a look at the position after it.
pub async fn rank(
    engine: &mut Engine,
    position: &Position,
    lines: u8,
) -> anyhow::Result<Vec<Ranked<Move>>> {
    let (score, policy) = look(engine, position).await?;
    let mut points = position.legal_points();
    points.sort_by(|one, other| policy[*other].total_cmp(&policy[*one]));
    let passing = policy[position.stones.len()];
    let Some(&first) = points.first().filter(|first| policy[**first] > passing) else {
        return Ok(Vec::new());
    };
    if lines == 1 {
        return Ok(vec![Ranked::new(Move::At(first), score)]);
    }
    points.retain(|point| policy[*point] >= LEAST_LIKELIHOOD * policy[first]);
    let mut ranking = Vec::new();
    for played in points.into_iter().take(lines.into()).map(Move::At) {
        let after = position.after(played).context("a legal move was refused")?;
        ranking.push(Ranked::new(played, -look(engine, &after).await?.0));
    }
    ranking.sort_by_key(|own| -own.score);
    Ok(ranking)
}

/// The score for the side to move, and how likely each point and a pass are.
async fn look(engine: &mut Engine, position: &Position) -> anyhow::Result<(i32, Vec<f64>)> {
    let letter = |side| if side == Side::White { "W" } else { "B" };
    let stone = |(point, side): (usize, &Option<Side>)| {
        Some(json!([letter((*side)?), position.name(Move::At(point))]))
    };
    // Counting by area needs no prisoners, and differs from counting by territory by a point or so.
    let query = json!({
        "initialStones": Vec::from_iter(position.stones.iter().enumerate().filter_map(stone)),
        "initialPlayer": letter(position.turn),
        "moves": [],
        "rules": "chinese",
        "whiteHandicapBonus": "0",
        "komi": position.komi,
        "boardXSize": position.size,
        "boardYSize": position.size,
        "maxVisits": 1,
        "includePolicy": true,
    });
    let mut answer = ask(engine, query).await?;
    let lead = answer["rootInfo"]["scoreLead"].as_f64().context("its answer has no score")?;
    let policy: Vec<f64> = serde_json::from_value(answer["policy"].take()).unwrap_or_default();
    ensure!(policy.len() == position.stones.len() + 1, "its answer has no policy");
    Ok(((100.0 * lead / POINTS_PER_HUNDRED).round() as i32, policy))
}

async fn ask(engine: &mut Engine, mut query: Value) -> anyhow::Result<Value> {
    query["id"] = "plytale".into();
    let answer = |line: &str| {
        let Ok(answer @ Value::Object(_)) = serde_json::from_str(line) else { return Ok(None) };
        if let Some(error) = answer["error"].as_str() {
            bail!("it says: {error}");
        }
        Ok(answer.get("warning").is_none().then_some(answer))
    };
    engine.ask(&format!("{query}\n"), answer).await
}
