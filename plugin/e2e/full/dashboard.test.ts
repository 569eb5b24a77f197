import assert from 'node:assert/strict';
import { createServer } from 'node:http';
import { after, before, test } from 'node:test';
import { dshWeb, launch, standalone, status } from '../support/browser.ts';
import { bash, call } from '../support/model.ts';
import { listening } from '../support/openviking.ts';
import { setTheStage, story } from '../support/story.ts';
import { hosts, World } from '../support/world.ts';

const HOSTILE = '# Deploy\n\nUse **staging** first. <script>top.pwned = 1</script> <img src=x onerror="top.pwned = 1">';
let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

async function worldOf(host, context) {
  const world = await World.create(host);
  context.after(() => world.close());
  return world;
}

/** Each way in gives the frame that holds the dashboard. */
const entrances = {
  async standalone(world, page) {
    await page.goto(await standalone(world));
    return page;
  },
  async "in DSH's Settings"(world, page) {
    await page.goto(await dshWeb(world));
    await page.addLocatorHandler(page.getByRole('button', { name: /^(Continue|Configure later)$/ }), (found) =>
      found.click(),
    );
    await page.getByRole('button', { name: 'Settings' }).click();
    await page.getByRole('button', { name: 'Steersman' }).click();
    return page.frameLocator('iframe[title=Steersman]');
  },
};

async function propose(world) {
  const content = JSON.stringify({
    skill: 'ship',
    vote: 'patch',
    reason: 'It lacks a check.',
    body: 'Run make, then check.',
  });
  const model = createServer((_, response) =>
    response.end(JSON.stringify({ choices: [{ message: { content } }] })),
  ).unref();
  world.write(
    'home/steersman/config.yaml',
    JSON.stringify({ llm: { url: `http://127.0.0.1:${await listening(model)}`, model: 'm' } }),
  );
  await world.run('review');
}

for (const [where, enter] of Object.entries(entrances)) {
  void test(`every view and every change works ${where}`, { timeout: 240_000 }, async (context) => {
    const world = await worldOf(hosts[0], context);
    const page = await browser.newPage({ locale: 'en-US' });
    context.after(() => page.close());
    const outside = [];
    page.on('request', (request) => request.url().startsWith('http://127.0.0.1') || outside.push(request.url()));
    const frame = await enter(world, page);
    const sees = (text) => frame.getByText(text).first().waitFor();
    const press = (name) => frame.getByRole('button', { name, exact: true }).first().click();
    const follow = (name) => frame.getByRole('link', { name }).first().click();

    await sees('No prompt has reached Steersman yet');
    for (const view of ['Sessions', 'Lessons', 'Skills', 'Proposals']) {
      await follow(view);
      await sees(`No ${view.toLowerCase()}`);
    }

    setTheStage(world);
    const dsh = await world.start();
    for (const { prompt, replies } of story) await (await dsh.session()).prompt(prompt, replies);
    await follow('Overview');
    await frame.getByRole('img', { name: 'Errors by day' }).waitFor();
    await sees('error cleared 1×');

    const session = await dsh.session();
    await session.prompt('Write it down', [
      bash('./migrate'),
      call('skill_manage', { action: 'create', name: 'ship', description: 'Ship it', body: 'Run make.' }),
    ]);
    await follow('Sessions');
    await follow('Write it down');
    await frame.locator('summary').first().press('Enter');
    await session.prompt('More', [
      bash('echo arrives-live'),
      call('skill_manage', { action: 'patch', name: 'ship', find: 'make', replace: 'just' }),
    ]);
    await sees('echo arrives-live');
    await sees('What worked: `APP_ENV=dev ./migrate`');

    world.steersman('remember', 'patterns', 'deploy', HOSTILE);
    await follow('Lessons');
    await frame.getByLabel('A prompt').fill('Deploy to staging');
    await press('Try');
    await sees('<lesson name="deploy"');
    await frame.getByLabel('Project').selectOption({ index: 2 });
    await sees('Lessons (1)');
    await sees('./migrate');
    await follow('Lessons');
    await sees('Lessons (2)');
    await frame.getByLabel('Search lessons').fill('staging');
    await press('Search');
    await sees('Lessons (1)');
    await follow('Deploy');
    await sees('<script>top.pwned');
    assert.equal(await frame.locator('.markdown strong').innerText(), 'staging');

    await press('Edit');
    await frame.getByLabel('The lesson').fill('My edit.');
    world.steersman('remember', 'patterns', 'deploy', 'Their edit.');
    await press('Save');
    await sees('Their edit.');
    await press('Save');
    await frame.locator('.markdown').getByText('My edit.').waitFor();
    await press('Archive');
    await press('Restore');
    await frame.getByRole('button', { name: 'Edit' }).waitFor();
    assert.equal(world.read('home/steersman/lessons/patterns/mem_deploy.md'), 'My edit.\n');

    await follow('Skills');
    await sees('days until stale: 30');
    await follow('ship');
    await press('Changes since');
    await sees('+Run just.');
    await press('Roll back');
    await sees('rolled-back');
    for (const action of ['Pin', 'Unpin', 'Archive', 'Restore']) await press(action);
    await sees('days until stale');
    assert.match(world.read('home/skills/ship/SKILL.md'), /Run make\./);

    await propose(world);
    await follow('Proposals');
    await press('Accept');
    await sees('accepted');
    assert.match(world.read('home/skills/ship/SKILL.md'), /then check/);

    await press('中文');
    await sees('已接受');
    await press('浅色 / 深色');
    assert.equal(await frame.locator('html').getAttribute('data-theme'), 'dark');
    assert.deepEqual([await page.evaluate(() => window.pwned), outside], [undefined, []]);
  });
}

void test('a long list is paged, and fits a narrow window', async (context) => {
  const world = await worldOf(hosts[0], context);
  for (let n = 1000; n < 1120; n++)
    world.write(`home/steersman/lessons/patterns/mem_${n}.md`, `Lesson ${n} ${'x'.repeat(200)}`);
  const page = await browser.newPage({ locale: 'en-US', viewport: { width: 340, height: 700 } });
  await page.goto(`${await standalone(world)}#lessons`);
  await page.getByRole('link', { name: 'Next' }).click();
  await page.getByText('Lesson 1050').waitFor();
  assert.deepEqual(
    [await page.locator('li').count(), await page.evaluate(() => document.documentElement.scrollWidth)],
    [50, 340],
  );
});

void test('another site, another host name and a missing token are refused', async (context) => {
  const [old, current] = [await worldOf(hosts[0], context), await worldOf(hosts[1], context)];
  const address = await standalone(old);
  assert.equal(await status(new URL('/api', address)), 401);

  const login = await dshWeb(current);
  const cookie = (await fetch(login, { redirect: 'manual' })).headers.get('set-cookie').split(';')[0];
  assert.equal(await status(new URL('/steersman/api', login)), 401);
  assert.match(await (await fetch(new URL('/steersman/', login), { headers: { cookie } })).text(), /<title>Steersman/);

  for (const api of [`${address}api`, new URL('/steersman/api', await dshWeb(old)), new URL('/steersman/api', login)]) {
    const headers = [{}, { origin: 'http://evil.test' }, { host: 'evil.test' }, { 'content-type': 'text/plain' }];
    assert.deepEqual(await Promise.all(headers.map((more) => status(api, { cookie, ...more }))), [200, 403, 403, 403]);
  }
});
