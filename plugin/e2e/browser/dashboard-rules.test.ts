import assert from 'node:assert/strict';
import { inBothPlaces } from '../support/browser.ts';
import { Project } from '../support/hooked.ts';
import { bash } from '../support/model.ts';

const test = inBothPlaces();

const rulesOf = (project) => JSON.parse(project.steersman('rule', 'list', '--json').stdout).rules;

test('a rule is added once, listed once, edited with its conditions and removed', async ({ project, visit }) => {
  project.session('Hello');
  const { frame, tab, field, press, sees, row } = await visit();
  const text = `Check ${project.name} first.`;
  await tab('Rules');
  await field('Running a command').fill('git commit');
  await field('Until this has passed').fill('make check');
  await field('What the agent should do instead').fill(text);
  await tab('Lessons');
  await tab('Rules');
  await frame.getByRole('button', { name: 'Add the rule' }).dblclick();
  await sees('blocks git commit until make check has passed');
  assert.equal(rulesOf(project).length, 1);
  await tab('Lessons');
  assert.equal(await row(text).count(), 0);

  await tab('Rules');
  await press('Edit');
  await sees('Where it fired');
  await field('Only on the branch').fill('main\nrelease');
  await press('Save');
  await frame.locator('.markdown').waitFor();
  assert.deepEqual(
    rulesOf(project).map(({ require, branch }) => [require, branch]),
    [[['make check'], ['main', 'release']]],
  );
  await tab('Rules');
  await press('Remove');
  await sees('No rules yet');
  assert.deepEqual(rulesOf(project), []);
});

test('a command and a rule are tried as the command line tries them', async ({ world, project, visit }) => {
  await world.headless(`Install in ${project.name}`, [bash('echo left-pad'), 'Done.'], { cwd: project.cwd });
  const { tab, field, press, sees } = await visit();
  await tab('Rules');
  await field('The command or path to try').fill('git push --force');
  await press('Try');
  await sees('The guard would ask you first.');
  assert.equal(JSON.parse(project.steersman('guard', '--json', 'git push --force').stdout).verdict, 'ask');

  await field('Running a command').fill('echo');
  await press('Try on past sessions');
  await sees('it would have fired once in 1 session');
  await sees('echo left-pad');
  assert.deepEqual(rulesOf(project), []);
});

test('the chosen project stays when a session starts in another', async ({ world, project, visit }) => {
  const write = (place) =>
    place.session('Write').run(`touch ${place.name}.txt`, () => place.write(`${place.name}.txt`, '1'));
  write(project);
  const { frame, tab, sees } = await visit();
  await tab('Undo');
  write(new Project(world));
  for (const name of ['Rules', 'Runbook', 'Undo']) {
    await tab(name);
    assert.match(await frame.locator('.heading option:checked').innerText(), new RegExp(project.name), name);
  }
  await sees(`touch ${project.name}.txt`);
});

test('a runbook line that is removed stays gone', async ({ project, visit }) => {
  const stumble = () => {
    const session = project.session('Test it');
    session.fail('sh test.sh', 'error: CI is not set');
    session.run('CI=1 sh test.sh', undefined, '3 passed');
    session.stop();
  };
  stumble();
  const { tab, press, sees } = await visit();
  await tab('Runbook');
  await sees('CI=1 sh test.sh');
  await press('Remove');
  await sees('No runbook yet');
  stumble();
  await tab('Rules');
  await tab('Runbook');
  await sees('No runbook yet');
});
