//! From lines to scenes. A mate or a gain of material is proved first. The reason then says which
//! line each scene shows, and a scene is told only if it passes the audit.

mod draft;
mod forced;
mod insight;
mod mate;
mod material;
mod people;
mod pinned;
mod solution;

use draft::Draft;
pub use forced::Proved;
pub use pinned::Pin;
use plytale_chess::{Line, Position, Score, Side};
use shakmaty::Move;
pub use solution::solution;

use crate::{
    audit::{self, Fault},
    claim::{Closing, Headline},
    format::{Category, Rung, Scene},
    judge::Band,
    line::LeadIn,
    oracle::{Asked, Candidate, Oracle, Ranking},
    point,
    reason::{Account, Theme},
};

/// Where a scene starts, and what it is compared with.
#[derive(Clone)]
pub struct Stage<'a> {
    pub start: &'a Position,
    /// The moves that may open the scene, best first.
    pub candidates: Vec<&'a Candidate>,
    pub score: Score,
    pub lead_in: &'a LeadIn,
    /// The known moves up to `start`.
    pub earlier: &'a Line,
    /// The claims that every headline of this scene starts with.
    pub opening: Vec<Headline>,
    pub part: Part<'a>,
    /// The engine's first line, which need not be among the candidates.
    pub best: &'a Line,
    pub pin: Option<&'a Pin<'a>>,
}

#[derive(Clone, Copy)]
pub enum Part<'a> {
    /// What follows the mistake.
    Consequence {
        /// The mistake and the moves there were in its place, where they are known.
        choice: Option<(Move, &'a Ranking)>,
    },
    /// What should have been played.
    Correct {
        /// The mistake, and then the best reply's line.
        played: &'a Line,
        /// The mover's, after the mistake.
        score: Score,
    },
}

/// The scene that tells one side of an explanation, or why the audit turns it down.
pub fn scene(
    stage: &Stage,
    account: &Account,
    proved: Option<&Proved>,
    user: Option<Side>,
    oracle: &Oracle,
) -> Asked<Result<Scene, Fault>> {
    let mut draft = match proved.filter(|_| account.idea.is_forced) {
        Some(proved) => proved.draft.clone(),
        None => sketch(stage, account),
    };
    draft.headline = [account.before.as_slice(), &draft.headline, &account.after].concat();
    if let Some(exact) = stage.exact(oracle)?.filter(|_| !draft.mates()) {
        draft.headline.push(exact);
        draft
            .closing
            .retain(|closing| matches!(closing, Closing::Final { .. } | Closing::WayOut { .. }));
        draft.rung = draft.rung.min(Rung::Fact);
    }
    draft.refuted = account.refuted.clone();
    let (insight, people) =
        (insight::add(&mut draft, stage, oracle), people::add(&mut draft, stage, oracle));
    insight.and(people)?;
    Ok(stage.audited(draft, user))
}

/// A line that proves nothing by itself: what its moves do, and how the game stands.
fn sketch(stage: &Stage, account: &Account) -> Draft {
    let idea = &account.idea;
    let says_nothing =
        idea.claims.is_empty() && account.before.is_empty() && account.after.is_empty();
    let rung = if says_nothing { Rung::Score } else { Rung::Fact };
    let mut draft = Draft::new(stage, rung, &idea.line, idea.shown);
    draft.headline.clone_from(&idea.claims);
    if idea.theme == Theme::Material && !idea.claims.contains(&Headline::Regains) {
        draft.category = Category::MaterialLong;
    }
    let is_whole = |claim: &Headline| matches!(claim, Headline::LongGain { line, .. } if line.len() == idea.shown);
    if idea.claims.iter().any(is_whole) && draft.category == Category::MaterialLong {
        draft.headline.extend(material::overall(stage, &draft.line));
    }
    draft.closing.extend(stage.standing().filter(|_| idea.theme != Theme::Draw));
    draft
}

/// A scene that says nothing but the score. If even that fails the audit, it keeps its opening alone.
pub fn bare(stage: &Stage, user: Option<Side>) -> Scene {
    let empty = Draft::new(stage, Rung::Score, &Line::new(stage.start.clone()), 0);
    let headline = vec![Headline::Score { score: stage.score, was: stage.was() }];
    stage.audited(Draft { headline, ..empty.clone() }, user).unwrap_or_else(|fault| Scene {
        fallbacks: vec![fault.to_string()],
        ..empty.into_scene(stage, user)
    })
}

impl Stage<'_> {
    /// The mover's score before the mistake, in a consequence, if the mistake raised it.
    fn was(&self) -> Option<Score> {
        let Part::Consequence { choice: Some((_, choices)) } = self.part else { return None };
        Some(-choices.score()).filter(|was| *was < self.score)
    }

    /// How the game stands, for a scene with no gain to close on. The consequence has said what
    /// the correct move keeps, so that needs a word only in an ending, or if it leaves the mover worse.
    fn standing(&self) -> Option<Closing> {
        let (score, is_ending) = (self.score, point::is_ending(self.start.board()));
        match (self.part, self.was()) {
            (_, Some(was)) => Some(Closing::Swing { score, was }),
            (Part::Correct { .. }, _) if Band::from(score) > Band::ClearlyWorse && !is_ending => {
                None
            }
            _ => Some(Closing::Standing { score }),
        }
    }

    /// The result by the tablebases, and what it was before the mistake.
    fn exact(&self, oracle: &Oracle) -> Asked<Option<Headline>> {
        let was = match self.part {
            Part::Consequence { choice: Some((_, choices)) } => {
                oracle.outcome(choices.best.line.start())
            }
            _ => Ok(None),
        };
        let (result, was) = (oracle.outcome(self.start)?, was?.map(|was| -was));
        Ok(result.map(|result| Headline::Exact { result, was }))
    }

    fn audited(&self, draft: Draft, user: Option<Side>) -> Result<Scene, Fault> {
        let scene = draft.into_scene(self, user);
        let past = audit::Past { last_capture: self.lead_in.square, game: self.earlier };
        audit::scene(&scene, &past).map(|()| scene)
    }
}
