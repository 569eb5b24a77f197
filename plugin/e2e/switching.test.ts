import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { call } from './support/model.ts';
import { inBothHosts } from './support/suite.ts';
import { tarball } from './support/world.ts';

/** One package with the three predecessors' rows, each of which takes a name that we would take too. */
function stubs(world) {
  const rows = ['experience-flywheel', 'self-evolve', 'cybernetics'].map((id) => ({ id, name: 'old', config: { id } }));
  const manifest = {
    name: 'old',
    version: '1.0.0',
    type: 'module',
    main: 'index.js',
    dsh: { bundle: { patch: './cordis.patch.yml' } },
  };
  world.write('package/package.json', JSON.stringify(manifest));
  world.write('package/cordis.patch.yml', JSON.stringify([{ insert: rows }]));
  world.write(
    'package/index.js',
    `export const inject = ['tools', 'commands'];
     export async function apply(ctx, { id }) {
       await new Promise((done) => setTimeout(done, Number(process.env.STUB_DELAY)));
       if (id === 'experience-flywheel') return void ctx.commands.register({ name: 'verify', description: 'Old', handler() {} });
       ctx.tools.register({ name: id === 'cybernetics' ? 'cybernetics_snap' : 'skill_manage', description: 'Old',
         parameters: { type: 'object' }, execute() {}, output: { schema: { type: 'string' }, render: () => [] } });
     }`,
  );
  execFileSync('tar', ['czf', 'old.tgz', 'package'], { cwd: world.root });
  return join(world.root, 'old.tgz');
}

for (const first of ['ours', 'theirs']) {
  inBothHosts(
    `DSH boots beside the predecessors, with ${first} loaded first`,
    async (world) => {
      for (const file of first === 'ours' ? [tarball, stubs(world)] : [stubs(world), tarball])
        world.plugin('add', file);
      const { code, stderr, requests } = await world.headless('Hello', [], {
        env: { STUB_DELAY: first === 'ours' ? '500' : '0' },
      });
      assert.equal(code, 0, stderr);
      assert.equal(stderr.match(/is still loaded/g).length, 3);
      assert.doesNotMatch(stderr, /already registered/);
      const tools = new Map(requests[0].tools.map(({ name, description }) => [name, description]));
      assert.deepEqual(
        [tools.get('skill_manage'), tools.get('cybernetics_snap'), tools.has('lessons')],
        ['Old', 'Old', true],
      );
      assert.match(world.steersman('migrate').stdout, /dsh plugin --profile headless remove old/);
    },
    { install: false },
  );
}

inBothHosts(
  'removing the plugin leaves DSH, its sessions and the lessons',
  async (world) => {
    world.plugin('add', tarball);
    const dsh = await world.start();
    await (
      await dsh.session()
    ).prompt('Note it', [
      call('lessons', { action: 'save', name: 'port', text: 'Staging uses port 6543.', scope: 'global' }),
    ]);
    const session = await dsh.session();
    assert.equal((await session.prompt('Which port does staging use?', ['I wrote port.md.'])).said.length, 2);
    await dsh.stop();

    world.plugin('remove', 'dsh-steersman');
    const turn = await (await (await world.start()).resume(session)).prompt('Go on');
    assert.deepEqual([turn.ended, turn.requests[0].tools.some(({ name }) => name === 'lessons')], ['completed', false]);
    assert.match(world.read('home/steersman/lessons/experiences/mem_port.md'), /6543/);
  },
  { install: false },
);
