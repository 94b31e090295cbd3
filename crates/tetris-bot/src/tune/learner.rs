//! Gradient descent (Adam) on a floating-point copy of the network.

use oorandom::Rand32;

use crate::eval::features::FEATURES;
use crate::eval::network::{HIDDEN, Network, ONE, OUTPUT_ONE, Sums};

type Row = [f32; HIDDEN];
/// The output's weights are stored after the features' rows.
const OUTPUT: usize = FEATURES;
/// Output weights are learned at this fraction of their size, so that one rate suits both layers.
const OUTPUT_GAIN: f32 = (ONE / OUTPUT_ONE) as f32;
/// Weights stay small enough to be stored in a byte.
const LIMIT: f32 = i8::MAX as f32 / ONE as f32;
const DECAY: f32 = 0.02;

pub(super) struct Learner {
    weights: Vec<Row>,
    /// The weights over the last few hundred steps, which are steadier than the latest.
    average: Vec<Row>,
    gradient: Vec<Row>,
    momentum: Vec<Row>,
    spread: Vec<Row>,
    steps: i32,
}

impl Learner {
    fn new(weights: Vec<Row>) -> Self {
        let zeros = vec![[0.0; HIDDEN]; FEATURES + 1];
        Self {
            average: weights.clone(),
            weights,
            gradient: zeros.clone(),
            momentum: zeros.clone(),
            spread: zeros,
            steps: 0,
        }
    }

    pub fn random(random: &mut Rand32) -> Self {
        let mut weights = vec![[0.0; HIDDEN]; FEATURES + 1];
        weights.as_flattened_mut().fill_with(|| random.rand_float() * 0.06 - 0.022);
        weights[OUTPUT] = std::array::from_fn(|unit| if unit % 2 == 0 { 0.1 } else { -0.1 });
        Self::new(weights)
    }

    pub fn resume(network: &Network) -> Self {
        let rows = network.inputs.iter().chain([&network.output]);
        Self::new(rows.map(|row| row.0.map(|weight| f32::from(weight) / ONE as f32)).collect())
    }

    pub fn network(&self) -> Network {
        Network::from_rows(|row| Sums(self.average[row].map(|weight| (weight * ONE as f32).round() as i16)))
    }

    /// Notes how to bring the value of `features` nearer to `target` lines, and returns the error.
    pub fn observe(&mut self, features: &[u16], target: f32) -> f32 {
        let mut sums = [0.0; HIDDEN];
        for &feature in features {
            add(&mut sums, &self.weights[usize::from(feature)]);
        }
        let on = sums.map(|sum| sum.clamp(0.0, 1.0));
        let output = &self.weights[OUTPUT];
        let error =
            (0..HIDDEN).map(|unit| on[unit] * on[unit] * output[unit]).sum::<f32>() * OUTPUT_GAIN - target;
        let back =
            std::array::from_fn(
                |unit| if on[unit] < 1.0 { error * 2.0 * on[unit] * output[unit] } else { 0.0 },
            );
        for &feature in features {
            add(&mut self.gradient[usize::from(feature)], &back);
        }
        add(&mut self.gradient[OUTPUT], &on.map(|on| error * on * on));
        error
    }

    /// Applies what was observed since the last step.
    pub fn step(&mut self, rate: f32) {
        self.steps += 1;
        let warmed_rate = rate * (self.steps as f32 / 100.0).min(1.0);
        let state = self.momentum.as_flattened_mut().iter_mut().zip(self.spread.as_flattened_mut());
        let weights = self.weights.as_flattened_mut().iter_mut().zip(self.gradient.as_flattened_mut());
        for ((weight, gradient), (momentum, spread)) in weights.zip(state) {
            // The tiny terms keep rare features clear of subnormal numbers, which are slow.
            *momentum = 0.9 * *momentum + 0.1 * *gradient + 1e-20;
            *spread = 0.999 * *spread + 0.001 * *gradient * *gradient + 1e-20;
            *weight -= warmed_rate * (*momentum / (spread.sqrt() + 0.025) + DECAY * *weight + 1e-20);
            *weight = weight.clamp(-LIMIT, LIMIT);
            *gradient = 0.0;
        }
        let share = (4.0 / self.steps as f32).clamp(0.004, 1.0);
        for (average, weight) in self.average.as_flattened_mut().iter_mut().zip(self.weights.as_flattened()) {
            *average += share * (weight - *average);
        }
    }
}

fn add(sums: &mut Row, row: &Row) {
    sums.iter_mut().zip(row).for_each(|(sum, term)| *sum += term);
}
