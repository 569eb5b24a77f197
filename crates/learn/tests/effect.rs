//! The holdout's own draw and estimator, on simulated sessions whose true effect is known.

use fastrand::Rng;
use learn::{Arm, Comparison, Conclusion, Config, Effect, Sample};

const TRIALS: u64 = 500;
/// The mean number of calls that an error takes beyond the first, without lessons.
const EXTRA_CALLS: f64 = 4.0;

#[derive(Clone, Copy, Debug)]
struct Study {
    sessions: u32,
    holdout: f64,
    /// Repeated errors for each session, without lessons.
    errors: f64,
}

const STUDIES: [Study; 3] = [
    Study { sessions: 120, holdout: 0.5, errors: 1.5 },
    Study { sessions: 400, holdout: 0.2, errors: 1.0 },
    Study { sessions: 500, holdout: 0.1, errors: 0.1 },
];

fn exponential(rng: &mut Rng) -> f64 {
    -(1.0 - rng.f64()).ln()
}

fn poisson(rng: &mut Rng, mean: f64) -> u32 {
    let (mut count, mut time) = (0, exponential(rng));
    while time < mean {
        (count, time) = (count + 1, time + exponential(rng));
    }
    count
}

impl Study {
    /// Lessons leave the share `left` of the repeated errors and of the extra calls. Each session has a proneness to
    /// errors and a slowness of its own, which all its errors share.
    fn run(self, seed: u64, left: f64) -> Effect {
        let mut rng = Rng::with_seed(seed);
        let config = Config { holdout: self.holdout, holdout_salt: seed.to_string(), ..Config::default() };
        let session = |number: u32| {
            let arm = Arm::draw(&number.to_string(), &config).unwrap();
            let factor = if arm == Arm::Given { left } else { 1.0 };
            let (proneness, slowness) = (exponential(&mut rng), 0.25 + 1.5 * rng.f64());
            let repeated_errors = poisson(&mut rng, self.errors * factor * proneness);
            let recoveries = repeated_errors + poisson(&mut rng, 2.0 * proneness);
            let extra = poisson(&mut rng, f64::from(recoveries) * EXTRA_CALLS * factor * slowness);
            Sample { arm, repeated_errors, recoveries, recovery_calls: recoveries + extra }
        };
        Effect::of(&(0..self.sessions).map(session).collect::<Vec<_>>())
    }

    fn trials(self, left: f64) -> Vec<Effect> {
        (0..TRIALS).map(|seed| self.run(seed, left)).collect()
    }
}

fn percent(trials: &[Effect], holds: impl Fn(&Effect) -> bool) -> f64 {
    100.0 * trials.iter().filter(|effect| holds(effect)).count() as f64 / trials.len() as f64
}

#[test]
fn the_interval_covers_a_known_effect_about_95_times_in_100() {
    let covers =
        |measure: Comparison, truth: f64| measure.difference.is_some_and(|it| (it.low..=it.high).contains(&truth));
    for study in &STUDIES[..2] {
        let trials = study.trials(0.6);
        let errors = percent(&trials, |effect| covers(effect.repeated_errors, -0.4 * study.errors));
        let calls = percent(&trials, |effect| covers(effect.calls_to_recovery, -0.4 * EXTRA_CALLS));
        println!("{study:?}: covered {errors}% and {calls}%");
        assert!([errors, calls].iter().all(|covered| (92.0..=98.0).contains(covered)), "{study:?}: {errors}, {calls}");
    }
}

#[test]
fn with_no_effect_one_is_seldom_claimed_even_where_errors_are_rare() {
    for study in STUDIES {
        let claimed = percent(&study.trials(1.0), |effect| effect.conclusion != Conclusion::TooEarly);
        println!("{study:?}: claimed {claimed}%");
        assert!(claimed <= 7.0, "{study:?}: {claimed}");
    }
}

#[test]
fn a_large_effect_is_told_in_either_direction_but_not_from_a_few_sessions() {
    let conclusion = |sessions, left| Study { sessions, holdout: 0.5, errors: 2.0 }.run(1, left).conclusion;
    assert_eq!([conclusion(400, 0.2), conclusion(400, 3.0)], [Conclusion::Helps, Conclusion::Harms]);
    assert_eq!([conclusion(40, 0.0), conclusion(0, 0.0)], [Conclusion::TooEarly; 2]);
}
