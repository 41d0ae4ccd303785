//! Drafts as the network's input.

use candle_core::{Result, Tensor};

use crate::{
    cores::DEVICE,
    grammar::{Draft, TOKENS},
    planes::{PLANES, planes},
};

/// Added to a score that must get no probability. Infinity would spoil the gradients.
pub const FORBIDDEN: f32 = -1e9;

/// The same number of drafts from each of several sequences, one sequence after another.
#[derive(Default)]
pub struct Batch {
    last_tokens: Vec<u32>,
    places: Vec<u32>,
    themes: Vec<u32>,
    planes: Vec<f32>,
    mask: Vec<f32>,
}

/// Each has a row for each draft.
pub struct Inputs {
    pub last_tokens: Tensor,
    pub places: Tensor,
    pub themes: Tensor,
    pub planes: Tensor,
    pub mask: Tensor,
}

impl Batch {
    /// `theme` is 0 for none.
    pub fn push(&mut self, draft: &Draft, theme: u32) {
        self.last_tokens.push(draft.last().map_or(TOKENS, |token| token.index()) as u32);
        self.places.push(draft.len() as u32);
        self.themes.push(theme);
        for plane in planes(draft) {
            self.planes.extend((0..64).map(|square| ((plane.0 >> square) & 1) as f32));
        }
        let mut mask = [FORBIDDEN; TOKENS];
        draft.allowed().into_iter().for_each(|token| mask[token.index()] = 0.0);
        self.mask.extend(mask);
    }

    pub fn into_inputs(self) -> Result<Inputs> {
        let rows = self.places.len();
        Ok(Inputs {
            last_tokens: Tensor::from_vec(self.last_tokens, rows, &DEVICE)?,
            places: Tensor::from_vec(self.places, rows, &DEVICE)?,
            themes: Tensor::from_vec(self.themes, rows, &DEVICE)?,
            planes: Tensor::from_vec(self.planes, (rows, PLANES, 64), &DEVICE)?,
            mask: Tensor::from_vec(self.mask, (rows, TOKENS), &DEVICE)?,
        })
    }
}
