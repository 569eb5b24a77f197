import assert from 'node:assert/strict';
import { chmodSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { inBothPlaces } from '../support/browser.ts';
import { call } from '../support/model.ts';

const test = inBothPlaces();

/** Writes a lesson by hand, and returns its file and a way to open its page. */
function handWritten({ world, project, visit }, text) {
  const file = world.write(
    `home/steersman/lessons/patterns/mem_${project.name}.md`,
    `# About ${project.name}\n\n${text}\n`,
  );
  world.steersman('index');
  const open = async () => {
    const user = await visit();
    await user.tab('Lessons');
    await user.follow(`About ${project.name}`);
    await user.sees('Has it helped?');
    return user;
  };
  return { file, open, read: () => readFileSync(file, 'utf8') };
}

async function replace({ frame, press, field }, old, text) {
  await press('Edit');
  await field('The lesson').fill((await field('The lesson').inputValue()).replace(old, text));
  await press('Save');
  await frame.locator('.markdown').waitFor();
}

test('a prompt gets what `recall` says, with its reason', async ({ project, visit }) => {
  project.write('.steersman/lessons/patterns/mem_quokka.md', 'Rebuild the quokka ledger with `make quokka-ledger`.');
  project.session('Hello');
  const { tab, field, press, sees } = await visit();
  await tab('Lessons');
  await field('A prompt').fill('Rebuild the quokka ledger');
  await press('Try');
  await sees('<lesson name="quokka"');
  await field('A prompt').fill('Paint the zeppelin hangar');
  await press('Try');
  await sees(project.steersman('recall', 'Paint the zeppelin hangar').stdout.trim());
});

test('an edit changes only the typo, and stays in a history that can be read', async (stage) => {
  const lesson = handWritten(stage, 'On stagnig, DB_PASSWORD=hunter2hunter2 works.');
  const [user, typed] = [await lesson.open(), lesson.read()];
  await replace(user, 'stagnig', 'staging');
  assert.equal(lesson.read(), typed.replace('stagnig', 'staging'));

  writeFileSync(lesson.file, `# About ${stage.project.name}\n\nFrom an editor.\n`);
  await user.tab('Lessons');
  await user.follow(`About ${stage.project.name}`);
  await user.row('edited by hand').getByRole('button', { name: 'Show' }).click();
  await user.sees('-On staging, DB_PASSWORD=[redacted] works.');
  await user.sees('+From an editor.');
  assert.ok(!(await Promise.all(user.served)).join('').includes('hunter2'));
});

test('a draft outlasts a link and a change of language', async (stage) => {
  const { page, frame, press, field, tab, follow } = await handWritten(stage, 'First.').open();
  await press('Edit');
  await field('The lesson').fill('Half a thought');
  await tab('Lessons');
  await follow(`About ${stage.project.name}`);
  if (frame === page) await press('中文');
  else await page.evaluate(() => (document.documentElement.lang = 'zh-CN'));
  assert.equal(await field('经验内容').inputValue(), 'Half a thought');
});

test('Archive and Restore act once, on what was shown, and the archive is searched by its text', async (stage) => {
  const lesson = handWritten(stage, `The ${stage.project.name}wombat needs feeding.`);
  const { frame, tab, field, press, follow, sees } = await lesson.open();
  await frame.getByRole('button', { name: 'Archive' }).dblclick({ delay: 150 });
  await sees('Restore');
  await tab('Lessons');
  await field('Search lessons').fill(`${stage.project.name}wombat feeding`);
  await frame.getByLabel('Archived').check();
  await follow(`About ${stage.project.name}`);
  await sees('Restore');

  stage.world.steersman('lesson', 'restore', stage.project.name);
  stage.world.steersman('lesson', 'edit', stage.project.name, '--text', `Newer words on ${stage.project.name}.`);
  await press('Restore');
  await sees('This has changed since it was shown');
  await sees('Newer words');
  assert.match(lesson.read(), /Newer words/);
});

test('a project’s skill is listed, and a rollback keeps its pin and its script’s mode', async ({
  world,
  project,
  visit,
}) => {
  const name = `ship-${project.name}`;
  const manage = (action, more) => call('skill_manage', { action, name, ...more });
  const create = manage('create', { description: 'Ship it', body: 'Run make.', scope: 'project' });
  const dsh = await world.start();
  await dsh.drive('approve', 'allowed-once');
  await (await dsh.session(project.cwd)).prompt(`Write ${name} down`, [create, 'Done.']);
  const script = project.write(`.agents/skills/${name}/ship.sh`, 'make\n');
  chmodSync(script, 0o755);
  project.steersman('skill', 'history', name);
  rmSync(script);
  const { tab, follow, press, sees, row } = await visit();
  await tab('Skills');
  await follow(name);
  await press('Pin');
  await sees('Unpin');
  await row('#2').getByRole('button', { name: 'Roll back' }).click();
  await sees('rolled back');
  assert.match(project.read(`.agents/skills/${name}/SKILL.md`), /pinned: true/);
  assert.ok(statSync(script).mode & 0o100);
});
