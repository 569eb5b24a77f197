import assert from 'node:assert/strict';
import { inBothPlaces } from '../support/browser.ts';
import { Project } from '../support/hooked.ts';

const test = inBothPlaces();

const listed = ({ frame }) => frame.locator('dialog li').allInnerTexts();

async function goAhead({ press, sees }) {
  await press('Go ahead');
  await sees('This undo is listed under Undo');
  await press('Close');
}

test('a turn is named by its prompt, and Go ahead removes only what was listed', async ({ project, visit }) => {
  const session = project.session('Write one');
  session.run('echo 1 > first.txt', () => project.write('first.txt', '1'));
  const user = await visit();
  await user.tab('Undo');
  await user.press('Undo this session from here…');
  await user.sees('From the turn “Write one”');
  assert.deepEqual(await listed(user), ['first.txt']);

  session.run('echo 2 > second.txt', () => project.write('second.txt', '2'));
  await user.press('Go ahead');
  await user.sees('Files have changed since the preview');
  assert.deepEqual(await listed(user), ['first.txt', 'second.txt'].filter(project.has));
  assert.ok(project.has('first.txt'));
  await goAhead(user);
  assert.deepEqual(['first.txt', 'second.txt'].filter(project.has), []);
});

test('an edit that another session has built on is skipped and named', async ({ project, visit }) => {
  project.session('Add one').run('echo one >> main.c', () => project.write('main.c', 'one'));
  project.session('Add two').run('echo two >> main.c', () => project.write('main.c', 'one two'));
  const user = await visit();
  await user.tab('Undo');
  await user.follow('echo one');
  await user.press('Undo this edit…');
  await user.sees('Nothing to take back');
  assert.deepEqual(await listed(user), ['main.c · someone else has changed it since']);
  assert.equal(project.read('main.c'), 'one two');
});

test('an unsure change is marked, and goes back only when it is included', async ({ project, visit }) => {
  project.git('branch', 'trial', project.git('commit-tree', '-m', 'Trial', 'HEAD^{tree}').trim());
  const session = project.session('Tidy up');
  session.run('pytest', () => project.write('main.c', 'saved'), '3 passed in 0.1s');
  session.run('git branch -D trial', () => project.git('branch', '-D', 'trial'));
  const user = await visit();
  await user.tab('Undo');
  await user.sees('may be your change');
  await user.press('Undo this session from here…');
  await user.sees('the changes may be yours');
  assert.deepEqual(await listed(user), ['branch trial', 'main.c']);
  await user.press('Include these too');
  await user.sees('These get their earlier content back');
  await goAhead(user);
  assert.deepEqual([project.git('log', '--format=%s', 'trial'), project.read('main.c')], ['Trial\n', 'committed\n']);
});

test('a loss is open again once its undo is taken back', async ({ project, visit }) => {
  const file = `${project.name}.txt`;
  project.write(file, 'Sell gift cards.');
  project.session('Tidy up').run('./tidy', () => project.remove(file));
  const user = await visit();
  await user.press('Bring it back…');
  await goAhead(user);
  await user.follow(`Brought back ${file}`);
  await user.sees('That is back as it was.');
  await user.frame.locator('.sought a').click();
  await user.press('Take back this undo and the session’s later ones…');
  await goAhead(user);
  assert.ok(!project.has(file));
  await user.tab('Overview');
  await user.row(`Brought back ${file}`).getByText('taken back').waitFor();
  await user.row(`replaced your ${file}`).getByRole('link').click();
  await user.sees(`Git cannot restore ${file}`);
  project.write(file, 'Sell gift cards.');
});

test('every loss can be reached, and one that is mended, dismissed or gone is cleared', async ({
  world,
  project,
  visit,
}) => {
  const lose = (place, names) => {
    for (const name of names) place.write(name, `The only copy of ${name}`);
    const session = place.session('Tidy up');
    for (const name of names) session.run('./tidy', () => place.remove(name));
  };
  const [other, names] = [new Project(world), Array.from({ length: 8 }, (_, n) => `${project.name}-${n}.txt`)];
  lose(project, names);
  lose(other, [`${project.name}-other.txt`]);
  const { follow, sees, row } = await visit();
  await follow(/See all \d+ losses/);
  await sees('Lost files');
  assert.equal(await row(`${project.name}-`).count(), 9);

  other.remove('.');
  project.write(names[0], 'Written again by hand');
  await row(names[1]).getByRole('button', { name: 'Dismiss' }).click();
  for (const name of [names[1], names[0], `${project.name}-other`]) await row(name).waitFor({ state: 'detached' });
  assert.equal(await row(`${project.name}-`).count(), 6);
});

test('the message of an action that failed outlasts the updates of the page', async ({ project, visit }) => {
  const session = project.session('Write one');
  session.run('echo 1 > first.txt', () => project.write('first.txt', '1'));
  const { tab, press, sees, page, frame } = await visit();
  await tab('Undo');
  project.remove('.');
  await press('Undo this session from here…');
  await sees('is no longer there');
  const poll = () => page.waitForRequest((request) => request.postData()?.includes('"pulse"'));
  await poll().then(poll);
  assert.match(await frame.locator('#alert').innerText(), /is no longer there/);
});
