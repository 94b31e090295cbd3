//! A floating-point copy of a network's layers, and how each sample changes it.

use oorandom::Rand32;

use super::adam::Adam;
use crate::eval::layers::{HIDDEN, ONE, OUTPUT_ONE};

type Row = [f32; HIDDEN];

/// Output weights are learned at this fraction of their size, so that one rate suits both layers.
const OUTPUT_GAIN: f32 = (ONE / OUTPUT_ONE) as f32;
pub(super) const BATCH: usize = 1024;
pub(super) const DECAY: f32 = 0.02;

/// Makes layers that know nothing: a row for each feature, and then one for each head.
pub(super) fn random(features: usize, heads: usize, random: &mut Rand32) -> Adam {
    let inputs = (0..features * HIDDEN).map(|_| random.rand_float() * 0.05 - 0.019);
    let outputs = (0..heads * HIDDEN).map(|unit| if unit % 2 == 0 { 0.1 } else { -0.1 });
    Adam::new(inputs.chain(outputs).collect(), ONE)
}

/// Notes how to bring the heads from row `first_head` on nearer to their targets. Returns the sum of the squared errors.
#[inline(always)]
pub(super) fn observe(layers: &mut Adam, features: &[u16], first_head: usize, targets: &[f32]) -> f32 {
    let (weights, gradient) = (layers.weights.as_chunks::<HIDDEN>().0, layers.gradient.as_chunks_mut().0);
    let mut sums = [0.0; HIDDEN];
    for &feature in features {
        add(&mut sums, &weights[usize::from(feature)]);
    }
    let (mut squares, mut slopes) = ([0.0; HIDDEN], [0.0; HIDDEN]);
    for unit in 0..HIDDEN {
        let on = sums[unit].clamp(0.0, 1.0);
        squares[unit] = on * on;
        slopes[unit] = if on < 1.0 { 2.0 * on } else { 0.0 };
    }
    let (mut back, mut errors) = ([0.0; HIDDEN], 0.0);
    for (head, target) in (first_head..).zip(targets) {
        let output = &weights[head];
        let error = squares.iter().zip(output).map(|(square, weight)| square * weight).sum::<f32>()
            * OUTPUT_GAIN
            - target;
        for unit in 0..HIDDEN {
            back[unit] += slopes[unit] * output[unit] * error;
            gradient[head][unit] += squares[unit] * error;
        }
        errors += error * error;
    }
    for &feature in features {
        add(&mut gradient[usize::from(feature)], &back);
    }
    errors
}

#[inline(always)]
fn add(sums: &mut Row, row: &Row) {
    sums.iter_mut().zip(row).for_each(|(sum, term)| *sum += term);
}
