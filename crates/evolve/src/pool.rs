//! The candidates, and GEPA's choice of which to build on. Pure.

/// A text for the skill, and whether it passed each validation task.
#[derive(Clone, Debug)]
pub(crate) struct Candidate {
    pub(crate) body: String,
    pub(crate) passed: Vec<bool>,
}

/// The original first, and then each child that beat its parent.
#[derive(Debug)]
pub(crate) struct Pool(pub(crate) Vec<Candidate>);

impl Candidate {
    fn wins(&self) -> usize {
        self.passed.iter().filter(|passed| **passed).count()
    }

    fn dominates(&self, other: &Self) -> bool {
        self.wins() > other.wins() && self.passed.iter().zip(&other.passed).all(|(ours, theirs)| ours >= theirs)
    }
}

impl Pool {
    /// A candidate of the Pareto front, weighted by the tasks on which none does better.
    ///
    /// Always building on the best would lose one that alone has found how to do some task.
    pub(crate) fn parent(&self, dice: &mut fastrand::Rng) -> &Candidate {
        let is_best = |candidate: &Candidate, task: usize| {
            self.0.iter().all(|other| other.passed[task] <= candidate.passed[task])
        };
        let front = self.0.iter().filter(|candidate| !self.0.iter().any(|other| other.dominates(candidate)));
        let tickets = front.flat_map(|candidate| {
            (0..candidate.passed.len()).filter(move |task| is_best(candidate, *task)).map(move |_| candidate)
        });
        dice.choice(tickets.collect::<Vec<_>>()).unwrap_or(&self.0[0])
    }

    /// The candidate that passes most validation tasks, and the latest of those.
    pub(crate) fn best(&self) -> &Candidate {
        self.0.iter().max_by_key(|candidate| candidate.wins()).unwrap_or(&self.0[0])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parents_come_from_the_front_in_proportion_to_tasks_won() {
        let candidate =
            |body: &str| Candidate { body: body.into(), passed: body.chars().map(|mark| mark == '1').collect() };
        let (pool, mut dice) = (Pool(["1000", "1110", "0001"].map(candidate).into()), fastrand::Rng::with_seed(1));
        let picks: Vec<_> = (0..400).map(|_| pool.parent(&mut dice).body.as_str()).collect();
        let count = |body| picks.iter().filter(|pick| **pick == body).count();
        assert_eq!((count("1000"), pool.best().body.as_str()), (0, "1110"));
        assert!((70..130).contains(&count("0001")));
    }
}
