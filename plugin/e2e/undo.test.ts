import assert from 'node:assert/strict';
import { chmodSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { bash } from './support/model.ts';
import { inBothHosts } from './support/suite.ts';

/** The mode and the bytes of every file below `folder`. */
function contents(folder) {
  const files = readdirSync(folder, { recursive: true }).map((name) => [name, join(folder, name)]);
  const read = ([name, path]) => [name, [statSync(path).mode, readFileSync(path).toString('hex')]];
  return Object.fromEntries(files.filter(([, path]) => statSync(path).isFile()).map(read));
}

inBothHosts(
  'what a script wipes is named to the model and the user, and undo brings back every byte and mode',
  async (world) => {
    world.write('app/.gitignore', '.env\n*.sqlite\n');
    world.write('app/shop.js', 'export const fee = 1;\n');
    world.write('app/Makefile', 'distclean:\n\tgit show HEAD:shop.js > shop.js\n\trm -f .env dev.sqlite ideas.txt\n');
    world.git('init');
    world.git('add', '.');
    world.git('commit', '-m', 'First');
    world.write('app/shop.js', 'export function discount(basket, coupon) { return basket.total - coupon.worth; }\n');
    chmodSync(world.write('app/.env', 'PAYMENT_KEY=only-on-this-disk\n'), 0o600);
    world.write('app/dev.sqlite', Buffer.from([0, 255, 13, 10, 0]));
    chmodSync(world.write('app/ideas.txt', 'Sell gift cards.\n'), 0o750);
    const before = contents(world.cwd);

    const session = await (await world.start()).session();
    const turn = await session.prompt('Clean up', [bash('make distclean')]);
    assert.match(turn.requests[1].news, /git cannot restore: .env, dev.sqlite, ideas.txt, shop.js/);
    const [, undo] = /To bring it back: (.*)/.exec(turn.shown.join('\n'));
    assert.match((await session.command('/steersman undo preview')).text, /would restore .env/);
    assert.match((await session.command(undo)).text, /restored shop.js/);
    assert.deepEqual(contents(world.cwd), before, 'the .git folder is among these');

    const [request] = (await session.prompt('Go on')).requests;
    assert.match(request.news, /not as you last saw them: .env/);
    assert.doesNotMatch(request.text, /only-on-this-disk/);
  },
  { sandbox: true },
);
