//! What a re-check has found about one claim.

pub enum Evidence {
    /// Someone else's line cannot be played.
    Illegal {
        line: Vec<String>,
    },
    Road {
        san: String,
        now: RoadNow,
    },
    NewRoad {
        san: String,
        loses: bool,
    },
    /// `other` is a second good defence.
    Forced {
        san: String,
        other: Option<String>,
    },
    Sum {
        claimed: i32,
        now: SumNow,
    },
    /// `becomes` is the closing that takes its place.
    Closing {
        claimed: String,
        becomes: Option<String>,
    },
    Mate {
        claimed: u16,
        now: Option<u16>,
    },
}

pub enum RoadNow {
    /// Better defences fill every place.
    CrowdedOut,
    NoRoad,
    /// `loses` is unknown when the scene now takes another line.
    Road {
        loses: Option<bool>,
    },
}

pub enum SumNow {
    /// The line's own moves come to this.
    Miscounted(i32),
    Proved(i32),
    Possible(i32),
    Gone,
}
