//! The plugins that Steersman replaces, and what it leaves to one that is still loaded.

use crate::Config;

/// One of the three.
#[derive(Debug)]
pub struct Predecessor {
    /// Its package.
    pub package: &'static str,
    /// The id of its row.
    pub row: &'static str,
    part: &'static str,
    switch_off: fn(&mut Config),
}

/// dsh-experience-flywheel, which keeps its lessons inside its package.
pub const FLYWHEEL: Predecessor = Predecessor {
    package: "dsh-experience-flywheel",
    row: "experience-flywheel",
    part: "recall and the gates",
    switch_off: |config| {
        config.lessons.recall.enabled = false;
        config.gates.gates.enabled = false;
        config.register_commands = false;
    },
};

/// All three.
pub const PREDECESSORS: [Predecessor; 3] = [
    FLYWHEEL,
    Predecessor {
        package: "dsh-self-evolve",
        row: "self-evolve",
        part: "skills and the curator",
        switch_off: |config| {
            config.skills.skills.enabled = false;
            config.skills.curator_interval_hours = 0.0;
        },
    },
    // The guard stays on: it takes no name of theirs, and a second opinion loses nothing.
    Predecessor {
        package: "dsh-cybernetics",
        row: "cybernetics",
        part: "the control loop and its tools",
        switch_off: |config| config.control.control.enabled = false,
    },
];

impl Config {
    /// Switches off the parts that one of the loaded `plugins` provides, since two tools of one name stop the host
    /// from booting. Returns what to tell the user.
    pub fn make_way_for(&mut self, plugins: &[String]) -> Vec<String> {
        let mut notices = Vec::new();
        for Predecessor { package, row, part, switch_off } in PREDECESSORS {
            if plugins.iter().any(|name| name == row || name == package) {
                switch_off(self);
                notices.push(format!(
                    "{package} is still loaded, so {part} are left to it; run `steersman migrate`, remove it, and restart DSH"
                ));
            }
        }
        notices
    }
}
