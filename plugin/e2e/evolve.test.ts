import assert from 'node:assert/strict';
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { bash, call } from './support/model.ts';
import { listening } from './support/openviking.ts';
import { inBothHosts } from './support/suite.ts';
import { repository } from './support/world.ts';

const example = join(repository, 'examples/evolve');
const sandbox = true;

/** Points `review` and `evolve` at a model that answers by `reply`, and returns the list of what it is sent. */
async function consult(world, reply, rollouts = 20) {
  const sent = [];
  const server = createServer(async (request, response) => {
    sent.push(JSON.parse(Buffer.concat(await request.toArray()).toString()).messages[1].content);
    const content = reply(JSON.parse(sent.at(-1)), sent.length);
    response
      .writeHead(content ? 200 : 401)
      .end(JSON.stringify({ choices: [{ message: { content: JSON.stringify(content) } }] }));
  }).unref();
  const llm = { url: `http://127.0.0.1:${await listening(server)}`, model: 'scripted' };
  const command = [world.host.command, ...world.arguments([], '/{skill} {prompt}')];
  world.write('home/steersman/config.yaml', JSON.stringify({ llm, evolve: { command, rollouts } }));
  return sent;
}

/** An agent that does just what its skill says. */
function followsTheSkill(world) {
  cpSync(join(example, 'changelog'), join(world.home, 'skills/changelog'), { recursive: true });
  const act = ({ text }) => {
    if (text.includes('written')) return 'Done.';
    const version = /release ([\d.]+)\./.exec(text)[1];
    return bash(
      `echo '## ${text.includes('square brackets') ? `[${version}]` : version}' >> CHANGELOG.md; echo written`,
    );
  };
  world.model.script('Record release', Array(100).fill(act));
  return () => world.run('evolve', 'changelog', '--tasks', join(example, 'tasks.yaml'));
}

inBothHosts(
  'a useful rewrite is proposed, by a run that was interrupted and resumed',
  async (world) => {
    const evolve = followsTheSkill(world);
    const sent = await consult(
      world,
      ({ body }, count) => count > 1 && { body: `${body} Put the version in square brackets.` },
    );
    assert.match((await evolve()).stderr, /the same command resumes.*401/);
    assert.match(sent[0], /call bash: echo '## 1.1.0'/);

    const { stdout } = await evolve();
    assert.match(stdout, /after 6 rollouts[^]*the original passes 0 and the best rewrite 1[^]*rewrite changelog/);
    assert.doesNotMatch(sent.join(), /2\.0\.[01]/);
    assert.doesNotMatch(world.read('home/skills/changelog/SKILL.md'), /brackets/);
    assert.ok(!existsSync(join(world.home, 'steersman/evidence.db')));
    assert.equal(readFileSync(join(example, 'project/CHANGELOG.md'), 'utf8'), '# Changelog\n');
    world.steersman('proposal', 'accept', /(\w+) +open/.exec(stdout)[1]);
    assert.match(world.read('home/skills/changelog/SKILL.md'), /brackets/);
  },
  { sandbox },
);

inBothHosts(
  'a useless rewrite is not proposed, and the budget stops the run',
  async (world) => {
    const evolve = followsTheSkill(world);
    await consult(world, ({ body }, count) => ({ body: `${body} Take care, attempt ${count}.` }), 8);
    assert.match((await evolve()).stdout, /after 4 rollouts.*the budget of rollouts[^]*Nothing is proposed/);
  },
  { sandbox },
);

inBothHosts('rollouts run on the model that the user has chosen', async (world) => {
  cpSync(join(example, 'changelog'), join(world.home, 'skills/changelog'), { recursive: true });
  const config = { provider: 'deepseek-official', model: 'deepseek-v4-pro' };
  const rows = [
    { id: 'agent-default-model', config },
    { id: 'ui-settings', disabled: true },
    { insert: [{ id: 'mine', name: 'a-plugin-of-that-profile' }] },
  ];
  // Where each version's web interface saves the choice.
  if (world.host.version.startsWith('0.1.0'))
    world.write('home/settings.yaml', JSON.stringify({ 'agent-default-model': config }));
  else world.write('home/profiles/web/cordis.patch.yml', JSON.stringify(rows));
  const requests = world.model.script('Record release', []);
  await consult(world, () => false);
  await world.run('evolve', 'changelog', '--tasks', join(example, 'tasks.yaml'));
  assert.deepEqual([...new Set(requests.map(({ body }) => body.model))], [config.model]);
});

inBothHosts(
  'a review sees how skills were used, and makes one of confirmed lessons',
  async (world) => {
    const steps = ['build', 'sign'].flatMap((step) => {
      world.write(`app/${step}.sh`, `test -n "$${step}" || { echo "error: ${step} is not set up"; exit 1; }\n`);
      return [bash(`sh ${step}.sh`), bash(`${step}=1 sh ${step}.sh`)];
    });
    await world.headless('Ship', [
      ...steps,
      call('skill_manage', { action: 'create', name: 'notes', description: 'Notes', body: 'TODO' }),
    ]);
    await world.headless('/notes and ship again', steps);
    const sent = await consult(world, ({ skill, lessons }) =>
      lessons
        ? {
            skills: [{ name: 'ship', description: 'Ship', body: 'Set both variables.', lessons: Object.keys(lessons) }],
          }
        : { skill: skill.name, vote: skill.body === 'TODO' ? 'archive' : 'keep', reason: 'It says nothing.' },
    );
    assert.match((await world.run('review')).stdout, /archive notes[^]*create ship/);
    assert.match(sent[0], /used 1× in all/);
  },
  { sandbox },
);
