import assert from 'node:assert/strict';
import { inBothPlaces } from '../support/browser.ts';
import { Project } from '../support/hooked.ts';

const test = inBothPlaces();

const report = (project) => JSON.parse(project.steersman('report', '--json').stdout);

test('a declined call is counted, and stands in its own turn', async ({ project, visit }) => {
  const earlier = report(project).helped.mistakesStopped;
  const session = project.session(`Publish ${project.name}`);
  session.propose('git push --force');
  session.prompt('Never mind');
  const { frame, follow, sees } = await visit();
  await sees('Stopped git push --force');
  assert.equal(await frame.locator('.tile strong').first().innerText(), String(earlier + 1));
  await follow('Stopped git push --force');
  await sees('It was not approved, and did not run.');
  const [first, second] = await frame.locator('.turn').allInnerTexts();
  assert.match(first, /Publish.*not approved/s);
  assert.doesNotMatch(second, /approv|No answer/);
});

test('the cost holds what rules have said', async ({ project, visit }) => {
  const cost = () => report(project).days.reduce((sum, day) => sum + day.characters, 0);
  project.steersman('rule', 'add', 'pnpm', 'This project uses pnpm.', '--command', 'yarn');
  const [session, earlier] = [project.session('Install'), cost()];
  session.propose('yarn add left-pad');
  assert.ok(cost() > earlier + 'This project uses pnpm.'.length);
  const { frame, follow } = await visit();
  await follow('See the figures');
  await frame.getByText('The charts as a table').click();
  assert.equal(await frame.locator('#table td').last().innerText(), String(report(project).days.at(-1).characters));
});

test('sessions are found by project and prompt, and show their host and whole receipt', async ({
  world,
  project,
  visit,
}) => {
  const [ours, theirs] = ['a', 'b'].map((owner) => new Project(world, `${project.name}${owner}/apps/web`));
  const session = ours.session('Add the basket');
  session.run('echo basket >> main.c', () => ours.write('main.c', 'committed\nbasket\n'));
  session.run('pytest', undefined, '3 passed in 0.1s');
  session.run('git commit -am Basket', () => ours.git('commit', '-am', 'Basket'));
  session.stop();
  ours.session('Add the till');
  theirs.session('Add the basket');
  const { frame, tab, field, press, follow, row } = await visit();
  await tab('Sessions');
  await field('Project').selectOption({ label: `…/${project.name}a/apps/web` });
  await field('Search prompts').fill('BASKET');
  await press('Search');
  await row('Add the till').first().waitFor({ state: 'detached' });
  assert.match((await row('Add the').allInnerTexts()).join(), /^Add the basket\s+\S+a\/apps\/web · Claude Code [^,]*$/);
  await follow('Add the basket');
  assert.match(
    await frame.locator('div.receipt').innerText(),
    /edited main\.c \+1 −0.*3 passed, 0 failed.*committed \w+ Basket/s,
  );
});
