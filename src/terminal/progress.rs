//! The progress bar. It is drawn only on a terminal.

use std::time::Duration;

use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};

const STEPS: f64 = 1000.0;
/// Before this much is done, a guess at the time left is wild.
const GUESS_FROM: f64 = 0.02;

pub struct Progress(ProgressBar);

impl Progress {
    pub fn new() -> Progress {
        let style = ProgressStyle::with_template("{spinner} {bar:30} {msg}")
            .expect("the template is fixed");
        let bar =
            ProgressBar::new(STEPS as u64).with_style(style).with_finish(ProgressFinish::AndClear);
        // One search can take minutes, and the spinner shows that the run is alive.
        bar.enable_steady_tick(Duration::from_millis(200));
        Progress(bar)
    }

    pub fn update(&self, share: Option<f64>, told: usize) {
        self.show(share, &format!("{told} told"));
    }

    pub fn show(&self, share: Option<f64>, state: &str) {
        let bar = &self.0;
        // A deeper search can find new work, but a bar that runs backwards helps nobody.
        bar.set_position(bar.position().max((share.unwrap_or(0.0) * STEPS) as u64));
        let done = bar.position() as f64 / STEPS;
        // The whole run's pace is a steadier guide than the bar's own estimate from the last seconds.
        let left =
            (done >= GUESS_FROM).then(|| bar.elapsed().mul_f64((1.0 - done).max(0.0) / done));
        let left =
            left.map_or(String::new(), |left| format!(", about {} left", HumanDuration(left)));
        let percent = share.map_or(String::new(), |_| format!("{:.0}%, ", done * 100.0));
        bar.set_message(format!("{percent}{state}{left}"));
    }

    pub fn above(&self, write: impl FnOnce()) {
        self.0.suspend(write);
    }
}
