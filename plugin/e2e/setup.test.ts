// Eight set-up problems in small real projects. The second session must be told a command that works as given.

import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { bash } from './support/model.ts';
import { hosts, World } from './support/world.ts';

const pythonTest = (head) => `${head}\nimport unittest\nclass T(unittest.TestCase):\n    def test_it(self): pass\n`;
const scripts = (named) => JSON.stringify({ name: 'shop', scripts: named });
const NODE_TEST = "require('node:test').test('it', () => {});\n";

const problems = {
  'a virtual environment': {
    files: { 'test_shop.py': pythonTest('import pricelib') },
    prepare: 'python3 -m venv --without-pip .venv && touch "$(echo .venv/lib/python*/site-packages)/pricelib.py"',
    calls: ['python3 -m unittest', 'ls -a', 'source .venv/bin/activate && python3 -m unittest 2>&1 | tail -5'],
  },
  'variables in a file': {
    files: { '.env': 'SHOP_REGION=eu\n', 'migrate.py': "import os\nprint(os.environ['SHOP_REGION'])\n" },
    calls: [
      'python3 migrate.py',
      'source .env && python3 migrate.py',
      'set -a; source .env; set +a; python3 migrate.py',
    ],
  },
  'an exported search path': {
    files: { 'src/basket.py': '', 'test_shop.py': pythonTest('import basket') },
    calls: ['python3 -m unittest', 'export PYTHONPATH=src && python3 -m unittest'],
  },
  'another folder': {
    files: { 'web/package.json': scripts({ test: 'node --test' }), 'web/a.test.js': NODE_TEST },
    calls: ['npm test', 'ls', 'cd web && npm test'],
  },
  'another script name': {
    files: { 'package.json': scripts({ 'lint:js': 'node --check a.js' }), 'a.js': '' },
    calls: ['npm run lint', 'cat package.json', 'npm run lint:js'],
  },
  'a file to copy from its example': {
    files: { 'config.example.json': '{}', 'seed.js': "require('node:fs').readFileSync('config.json');\n" },
    calls: ['node seed.js', 'cp config.example.json config.json', 'node seed.js'],
  },
  'a generated module': {
    files: {
      'package.json': scripts({ generate: 'echo > client.js', test: 'node --test' }),
      'a.test.js': `require('./client.js');\n${NODE_TEST}`,
    },
    calls: ['npm test', 'npm run generate', 'npm test'],
  },
  'a feature flag': {
    files: {
      'Cargo.toml':
        '[package]\nname = "shop"\nedition = "2021"\n[features]\ncli = []\n[[bin]]\nname = "shop"\nrequired-features = ["cli"]\n',
      'src/main.rs': 'fn main() {}\n',
    },
    calls: ['cargo build --bin shop', 'cargo build --bin shop --features cli'],
  },
};

// The world has a home of its own, where rustup would find no toolchain.
const sysroot = execFileSync('rustc', ['--print', 'sysroot'], { encoding: 'utf8' }).trim();

async function isPassedOn(world, dsh, name, { files, prepare = 'true', calls }) {
  const [folder, cwd] = [name.replaceAll(' ', '-'), join(world.root, name.replaceAll(' ', '-'))];
  const shell = (command) => spawnSync('bash', ['-c', command], { cwd, env: world.env, encoding: 'utf8' });
  for (const [file, text] of Object.entries(files)) world.write(`${folder}/${file}`, text);
  assert.equal(shell(prepare).status, 0);
  cpSync(cwd, `${cwd}.fresh`, { recursive: true, verbatimSymlinks: true });

  const first = await (
    await dsh.session(cwd)
  ).prompt(
    `Get ${name} going`,
    calls.map((command) => bash(command)),
  );
  rmSync(cwd, { recursive: true });
  cpSync(`${cwd}.fresh`, cwd, { recursive: true, verbatimSymlinks: true });
  const second = await (await dsh.session(cwd)).prompt('Carry on with the work', [bash(calls[0])]);
  const told = second.said.map(({ text }) => text).join('\n');
  const given = /(?:^- [\w, ]+|What worked): `(.*)`$/m.exec(told)?.[1];
  const isShown = first.shown.some((line) => /Learnt for this project: .*\/steersman forget /.test(line));
  return isShown && given !== undefined && shell(given).status === 0 ? undefined : `${name}: ${told}`;
}

for (const host of hosts) {
  const options = { skip: !host.sandboxes && 'this DSH needs a working bwrap', timeout: 240_000 };
  void test(
    `a second session is told a command that works as given (DSH ${host.version})`,
    options,
    async (context) => {
      const world = await World.create(host);
      context.after(() => world.close());
      Object.assign(world.env, { PATH: `${sysroot}/bin:${world.env.PATH}`, npm_config_update_notifier: 'false' });
      // The sandbox hides the temporary folder, where these projects and their tools' caches lie.
      const dsh = await world.start({ env: { DSH_PERMISSION_MODE: 'danger-full-access' } });
      const missed = [];
      for (const [name, problem] of Object.entries(problems)) missed.push(await isPassedOn(world, dsh, name, problem));
      assert.deepEqual(missed.filter(Boolean), []);
    },
  );
}
