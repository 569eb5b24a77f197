# Copy changelog/ into your folder of skills, then: steersman evolve changelog --tasks examples/evolve/tasks.yaml
# The skill does not say that a version goes in square brackets. Only the checks know that.
- prompt: Record release 1.1.0.
  folder: project
  check: grep -F '## [1.1.0]' CHANGELOG.md
- prompt: Record release 2.0.0.
  folder: project
  check: grep -F '## [2.0.0]' CHANGELOG.md
- prompt: Record release 2.0.1.
  folder: project
  check: grep -F '## [2.0.1]' CHANGELOG.md
