//! Gradient descent by Adam, over a table of weights.

pub(super) struct Adam {
    pub weights: Vec<f32>,
    pub gradient: Vec<f32>,
    /// The weights over the latest steps, which are steadier than those of any one.
    pub average: Vec<f32>,
    momentum: Vec<f32>,
    spread: Vec<f32>,
    /// A weight of 1 is stored as this, in a byte.
    one: f32,
    steps: i32,
    /// The share of the average that each step takes, once there have been many.
    pub least_share: f32,
}

impl Adam {
    pub fn new(weights: Vec<f32>, one: i32) -> Self {
        let zeros = vec![0.0; weights.len()];
        Self {
            average: weights.clone(),
            weights,
            gradient: zeros.clone(),
            momentum: zeros.clone(),
            spread: zeros,
            one: one as f32,
            steps: 0,
            least_share: 0.004,
        }
    }

    pub fn from_bytes(bytes: &[u8], one: i32) -> Self {
        Self::new(bytes.iter().map(|byte| f32::from(byte.cast_signed()) / one as f32).collect(), one)
    }

    pub fn to_bytes(&self) -> impl Iterator<Item = u8> {
        self.average.iter().map(|weight| ((weight * self.one).round() as i8).cast_unsigned())
    }

    /// Applies the gradient, and empties it. Each weight also shrinks by `decay` times the rate.
    #[inline(always)]
    pub fn step(&mut self, rate: f32, decay: f32) {
        self.steps += 1;
        let (rate, limit) = (rate * (self.steps as f32 / 100.0).min(1.0), f32::from(i8::MAX) / self.one);
        let share = (4.0 / self.steps as f32).clamp(self.least_share, 1.0);
        let weights = self.weights.iter_mut().zip(&mut self.gradient).zip(&mut self.average);
        for (((weight, gradient), average), (momentum, spread)) in
            weights.zip(self.momentum.iter_mut().zip(&mut self.spread))
        {
            // The tiny terms keep rare features clear of subnormal numbers, which are slow.
            *momentum = 0.9 * *momentum + 0.1 * *gradient + 1e-20;
            *spread = 0.999 * *spread + 0.001 * *gradient * *gradient + 1e-20;
            *weight -= rate * (*momentum / (spread.sqrt() + 0.025) + decay * *weight + 1e-20);
            *weight = weight.max(-limit).min(limit);
            *gradient = 0.0;
            *average += share * (*weight - *average);
        }
    }
}
