//! The transformer: from a sequence's start to a score for each next token.

use std::collections::BTreeMap;

use candle_core::{D, Result, Tensor};
use fastrand::Rng;
use plytale_chess::motifs::Theme;
use serde::{Deserialize, Serialize};

use crate::{
    Error,
    batch::{Batch, FORBIDDEN, Inputs},
    cores::DEVICE,
    example::Lesson,
    grammar::{Draft, LONGEST, MEN, TOKENS, Token},
    planes::PLANES,
};

const HEAD: usize = 32;
const MOST_WIDTH: usize = 2048;
const MOST_LAYERS: usize = 48;
/// How much wider a layer's hidden part is.
const WIDENING: usize = 4;

/// The size of a network.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "[usize; 2]", into = "[usize; 2]")]
pub struct Shape {
    width: usize,
    layers: usize,
}

impl Shape {
    /// That of the built-in weights.
    pub const USUAL: Shape = Shape { width: 160, layers: 5 };

    /// Refuses a size that no network can have.
    pub fn new(width: usize, layers: usize) -> crate::Result<Shape> {
        if !(HEAD..=MOST_WIDTH).contains(&width) || !width.is_multiple_of(HEAD) {
            return Err(Error::Shape("the width is a multiple of 32, from 32 to 2048"));
        }
        if !(1..=MOST_LAYERS).contains(&layers) {
            return Err(Error::Shape("there are from 1 to 48 layers"));
        }
        Ok(Shape { width, layers })
    }

    /// How many numbers stand for a token.
    pub fn width(self) -> usize {
        self.width
    }

    /// How many layers of attention there are.
    pub fn layers(self) -> usize {
        self.layers
    }

    /// Each matrix, with its rows and columns and how it starts.
    pub(crate) fn matrices(self, themes: usize) -> Vec<(String, [usize; 2], Start)> {
        let (width, hidden) = (self.width, WIDENING * self.width);
        let outer = [
            ("table.tokens", [TOKENS + 1, width], Start::Small),
            ("table.places", [LONGEST + 1, width], Start::Small),
            ("table.themes", [themes + 1, width], Start::Zero),
            ("table.planes", [64 * PLANES, width], Start::Zero),
            ("table.scores", [width, TOKENS], Start::Zero),
            ("table.likings", [width, MEN.len() * PLANES], Start::Zero),
        ];
        let inner = [
            ("query", [width, width], Start::Scaled),
            ("key", [width, width], Start::Scaled),
            ("value", [width, width], Start::Scaled),
            ("merge", [width, width], Start::Zero),
            ("up", [width, hidden], Start::Scaled),
            ("down", [hidden, width], Start::Zero),
        ];
        let layers = (0..self.layers).flat_map(|layer| {
            inner.map(|(name, size, start)| (format!("{layer}.{name}"), size, start))
        });
        outer
            .map(|(name, size, start)| (name.to_owned(), size, start))
            .into_iter()
            .chain(layers)
            .collect()
    }
}

impl TryFrom<[usize; 2]> for Shape {
    type Error = Error;

    fn try_from([width, layers]: [usize; 2]) -> crate::Result<Shape> {
        Shape::new(width, layers)
    }
}

impl From<Shape> for [usize; 2] {
    fn from(shape: Shape) -> [usize; 2] {
        [shape.width, shape.layers]
    }
}

#[derive(Clone, Copy)]
pub enum Start {
    Zero,
    Small,
    /// So that its output is as large as its input.
    Scaled,
}

pub type Matrices = BTreeMap<String, Tensor>;

#[derive(Clone)]
pub struct Network {
    pub shape: Shape,
    /// Those that it can be asked for.
    pub themes: Vec<Theme>,
    /// All of [`Shape::matrices`].
    pub weights: Matrices,
}

/// Each layer's keys and values for the tokens so far, so that sampling reads each token once.
#[derive(Default)]
pub struct Memory(Vec<[Tensor; 2]>);

impl Memory {
    /// Forgets all sequences but these.
    pub fn keep(&mut self, sequences: Vec<u32>) -> Result<()> {
        let sequences = Tensor::new(sequences, &DEVICE)?;
        for tensor in self.0.iter_mut().flatten() {
            *tensor = tensor.index_select(&sequences, 0)?;
        }
        Ok(())
    }

    fn add(&mut self, layer: usize, new: [Tensor; 2]) -> Result<&[Tensor; 2]> {
        match self.0.get_mut(layer) {
            None => self.0.push(new),
            Some(old) => {
                for (old, new) in old.iter_mut().zip(new) {
                    *old = Tensor::cat(&[&*old, &new], 2)?;
                }
            }
        }
        Ok(&self.0[layer])
    }
}

impl Network {
    pub fn new(shape: Shape, themes: Vec<Theme>, random: &mut Rng) -> Result<Network> {
        let matrix = |(name, [rows, columns], start): (String, [usize; 2], Start)| {
            let most = match start {
                Start::Zero => 0.0,
                Start::Small => 0.2,
                Start::Scaled => (3.0 / rows as f32).sqrt(),
            };
            let values =
                Vec::from_iter((0..rows * columns).map(|_| most * (2.0 * random.f32() - 1.0)));
            Ok((name, Tensor::from_vec(values, (rows, columns), &DEVICE)?))
        };
        let weights =
            shape.matrices(themes.len()).into_iter().map(matrix).collect::<Result<_>>()?;
        Ok(Network { shape, themes, weights })
    }

    /// 0 for none, and for one that it does not know.
    pub fn number_of(&self, theme: Option<Theme>) -> u32 {
        self.themes.iter().position(|own| Some(*own) == theme).map_or(0, |index| index as u32 + 1)
    }

    /// How unlikely each lesson is: the negative logarithm of its probability.
    pub fn losses(&self, lessons: &[Lesson]) -> Result<Tensor> {
        let steps = lessons.iter().map(|lesson| lesson.tokens.len()).max().unwrap_or(0);
        let (mut batch, mut wanted) = (Batch::default(), Vec::new());
        for lesson in lessons {
            let (mut draft, theme) = (Draft::new(), self.number_of(lesson.theme));
            // After the end only the end is allowed, so padding costs nothing.
            for token in lesson.tokens.iter().chain(std::iter::repeat(&Token::END)).take(steps) {
                batch.push(&draft, theme);
                wanted.push(token.index() as u32);
                draft.push(*token);
            }
        }
        let scores = self.scores(&batch.into_inputs()?, lessons.len(), &mut Memory::default())?;
        let wanted = scores.gather(&Tensor::new(wanted, &DEVICE)?.unsqueeze(1)?, 1)?;
        let highest = scores.detach().max_keepdim(1)?;
        let all = (scores.broadcast_sub(&highest)?.exp()?.sum_keepdim(1)?.log()? + highest)?;
        (all - wanted)?.reshape((lessons.len(), steps))?.sum(1)
    }

    /// Either the inputs are whole sequences and the memory is empty, or they are one more draft
    /// of each sequence in the memory.
    pub fn scores(&self, inputs: &Inputs, sequences: usize, memory: &mut Memory) -> Result<Tensor> {
        let table = |name: &str| &self.weights[&format!("table.{name}")];
        let mut state = (table("tokens").embedding(&inputs.last_tokens)?
            + table("places").embedding(&inputs.places)?
            + table("themes").embedding(&inputs.themes)?)?;
        state = (state + (inputs.planes.flatten_from(1)?.matmul(table("planes"))? * 0.1)?)?;
        for layer in 0..self.shape.layers {
            state = (&state + self.attend(layer, &normalised(&state)?, sequences, memory)?)?;
            let hidden = normalised(&state)?.matmul(self.matrix(layer, "up"))?.relu()?.sqr()?;
            state = (state + hidden.matmul(self.matrix(layer, "down"))?)?;
        }
        let state = normalised(&state)?;
        // How much each kind of man is drawn to the squares of each plane.
        let likings = state.matmul(table("likings"))?.reshape(((), MEN.len(), PLANES))?;
        let by_geometry = likings.matmul(&inputs.planes)?.flatten_from(1)?;
        state.matmul(table("scores"))? + by_geometry + &inputs.mask
    }

    fn attend(
        &self,
        layer: usize,
        state: &Tensor,
        sequences: usize,
        memory: &mut Memory,
    ) -> Result<Tensor> {
        let (rows, width) = state.dims2()?;
        let steps = rows / sequences;
        let by_head = |name| {
            let all = state.matmul(self.matrix(layer, name))?;
            all.reshape((sequences, steps, width / HEAD, HEAD))?.transpose(1, 2)?.contiguous()
        };
        let [keys, values] = memory.add(layer, [by_head("key")?, by_head("value")?])?;
        let mut scores = (by_head("query")?.matmul(&keys.t()?)? / (HEAD as f64).sqrt())?;
        if steps > 1 {
            let is_later = |at: usize| if at % steps > at / steps { FORBIDDEN } else { 0.0 };
            let later = Tensor::from_iter((0..steps * steps).map(is_later), &DEVICE)?;
            scores = scores.broadcast_add(&later.reshape((steps, steps))?)?;
        }
        let weights = scores.broadcast_sub(&scores.detach().max_keepdim(D::Minus1)?)?.exp()?;
        let shares = weights.broadcast_mul(&weights.sum_keepdim(D::Minus1)?.recip()?)?;
        let mixed = shares.matmul(values)?.transpose(1, 2)?.reshape((rows, width))?;
        mixed.matmul(self.matrix(layer, "merge"))
    }

    fn matrix(&self, layer: usize, name: &str) -> &Tensor {
        &self.weights[&format!("{layer}.{name}")]
    }
}

fn normalised(rows: &Tensor) -> Result<Tensor> {
    rows.broadcast_mul(&(rows.sqr()?.mean_keepdim(1)? + 1e-6)?.powf(-0.5)?)
}

#[cfg(test)]
mod tests {
    use plytale_chess::Position;

    use super::*;
    use crate::example::Example;

    /// If a token could see a later one, or the memory were wrong, the two would differ.
    #[test]
    fn sampling_sees_the_same_probabilities_as_training() -> Result<()> {
        let random = &mut Rng::with_seed(1);
        let mut network = Network::new(Shape { width: 64, layers: 2 }, vec![Theme::Fork], random)?;
        for weights in network.weights.values_mut() {
            let noise = (0..weights.elem_count()).map(|_| 0.2 * random.f32() - 0.1);
            *weights = Tensor::from_iter(noise, &DEVICE)?.reshape(weights.shape())?;
        }
        let lesson = |fen: &str, key| {
            let position: Position = fen.parse().expect("a FEN");
            let example =
                Example::new(&position, position.read_move(key).expect("a move"), Vec::new());
            example.expect("an example").lesson(Some(Theme::Fork))
        };
        let lessons = [
            lesson("q3k3/5p2/8/3N4/8/8/5P2/5RK1 w - - 0 1", "Nc7+"),
            lesson("2r3k1/pp3ppp/8/1B6/3n4/8/PP3PPP/2R3K1 b - - 0 1", "Rxc1+"),
        ];
        for (lesson, together) in lessons.iter().zip(network.losses(&lessons)?.to_vec1::<f32>()?) {
            let (mut draft, mut memory, mut alone) = (Draft::new(), Memory::default(), 0.0);
            for token in &lesson.tokens {
                let mut batch = Batch::default();
                batch.push(&draft, 1);
                let scores = network.scores(&batch.into_inputs()?, 1, &mut memory)?;
                let scores = scores.flatten_all()?.to_vec1::<f32>()?;
                alone +=
                    scores.iter().map(|own| own.exp()).sum::<f32>().ln() - scores[token.index()];
                draft.push(*token);
            }
            assert!(together > 10.0 && (together - alone).abs() < 1e-3, "{together} and {alone}");
        }
        Ok(())
    }
}
