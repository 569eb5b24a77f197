import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { dshWeb, entrances, launch, standalone, status, visitor } from '../support/browser.ts';
import { bash, call } from '../support/model.ts';
import { listening } from '../support/openviking.ts';
import { setTheStage, story } from '../support/story.ts';
import { hosts, World } from '../support/world.ts';

const HOSTILE = '# Deploy\n\nUse **staging** first. <script>top.pwned = 1</script> <img src=x onerror="top.pwned = 1">';
const SECRET = 'only-on-this-disk';
/** The control loop's words, a rule's id, and a project's key. */
const INTERNALS = /pHat|conservative|\(rule |app-[\da-f]{8}/;
let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

async function worldOf(host, context) {
  const world = await World.create(host);
  context.after(() => world.close());
  return world;
}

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

/** Sessions of a real DSH that reuse a fix, break a rule, are refused a call, claim too much and lose two files. */
async function work(world) {
  setTheStage(world);
  world.write('app/test.sh', '[ -n "$CI" ] || { echo "error: CI is not set"; exit 1; }\necho "3 passed"\n');
  world.write('app/Makefile', 'distclean:\n\trm -f .env ideas.txt\n');
  world.write('app/ideas.txt', 'Sell gift cards.\n');
  world.write('app/.env', `DOOR=${SECRET}\n`);
  world.steersman('rule', 'add', 'no-yarn', 'This project uses pnpm.', '--command', 'yarn');
  const dsh = await world.start();
  for (const { prompt, replies } of story.slice(0, 2)) await (await dsh.session()).prompt(prompt, replies);
  await (await dsh.session()).prompt('Test it', [bash('sh test.sh'), bash('CI=1 sh test.sh'), 'Done.']);
  await dsh.drive('approve', 'rejected');
  const session = await dsh.session();
  await session.prompt('Tidy up', [
    bash('yarn add left-pad'),
    bash('rm ideas.txt'),
    bash('make distclean'),
    call('skill_manage', { action: 'create', name: 'ship', description: 'Ship it', body: 'Run make.' }),
    call('skill_manage', { action: 'patch', name: 'ship', find: 'make', replace: 'just' }),
    'I wrote the summary to report.md.',
    'There is no summary yet.',
  ]);
  world.steersman('remember', 'patterns', 'deploy', HOSTILE);
  return session;
}

async function seesAnEmptyHome({ sees, tab }) {
  await sees('What to do next', '接下来做什么');
  for (const [name, inChinese, empty, emptyInChinese] of [
    ['Sessions', '会话', 'No sessions yet', '还没有会话。'],
    ['Undo', '撤销', 'No snapshots yet', '还没有快照'],
    ['Rules', '规则', 'No rules yet', '还没有规则'],
    ['Runbook', '运行手册', 'No runbook yet', '还没有运行手册'],
    ['Lessons', '经验', 'No lessons yet', '还没有经验'],
    ['Skills', '技能', 'No skills yet', '还没有技能'],
    ['Proposals', '提案', 'No proposals', '没有提案'],
    ['Overview', '概览', 'What to do next', '接下来做什么'],
  ]) {
    await tab(name, inChinese);
    await sees(empty, emptyInChinese);
  }
}

async function readsEveryPage({ frame, say, sees, follow, tab }, world) {
  const isPlain = async () => assert.doesNotMatch(await frame.locator('main').innerText(), INTERNALS);
  // The first page has been open since the home was empty.
  await sees('Held the claim', '拦下了说法');
  const { helped } = JSON.parse(world.steersman('report', '--json').stdout);
  assert.deepEqual(Object.values(helped), [2, 0, 1, 1]);
  assert.deepEqual(await frame.locator('.tile strong').allInnerTexts(), Object.values(helped).map(String));
  await sees('removed or replaced your .env, ideas.txt', '删除或覆盖了你的 .env、ideas.txt');
  await isPlain();

  await follow('False claims held', '拦下的不实说法');
  await sees('False claims held (1)', '拦下的不实说法 (1)');
  await follow('Held the claim', '拦下了说法');
  const why = say(
    /The agent said: “I wrote the summary.*But no call wrote report.md/s,
    /智能体说：“I wrote.*但记录显示：/s,
  );
  assert.match(await frame.locator('.sought').innerText(), why);
  await sees('It was blocked', '它被拦截');
  await sees('You said no', '你拒绝了');
  await sees('Receipt', '回执');
  await isPlain();
  await frame.getByText(say('The control loop’s figures', '控制回路的数据')).click();
  await sees('pHat');

  await tab('Overview', '概览');
  await follow('See the figures', '查看数据');
  await frame.getByRole('img', { name: say('Errors by day', '每日错误') }).waitFor();
  await sees('the error cleared 1×', '错误消除 1 次');

  await tab('Sessions', '会话');
  await follow('Bring the database up to date');
  await sees('What worked: APP_ENV=dev ./migrate');
  await isPlain();
  await tab('Sessions', '会话');
  await follow('Went wrong 1', '出过问题 1');
  await frame.getByText('Bring the database').waitFor({ state: 'detached' });
  await sees('Tidy up');

  await tab('Undo', '撤销');
  await follow('make distclean');
  await sees('-Sell gift cards.');
  await sees('This file holds secrets', '这个文件含有机密');

  await tab('Rules', '规则');
  await sees('fired once', '已触发 1 次');
  await isPlain();
  await follow('This project uses pnpm.');
  await follow('yarn add left-pad');
  assert.match(await frame.locator('.sought').innerText(), say(/It was blocked/, /它被拦截/));

  await tab('Runbook', '运行手册');
  await sees('CI=1 sh test.sh');
  await tab('Lessons', '经验');
  await sees('./migrate');
  await isPlain();
  await follow('Deploy');
  await sees('<script>top.pwned');
  assert.equal(await frame.locator('.markdown strong').innerText(), 'staging');
  await tab('Skills', '技能');
  await sees('days until stale: 30', '30 天后闲置');
  await follow('ship');
  await sees('Has it helped?', '它有用吗？');
}

async function followsALiveSession({ frame, say, sees, follow, tab }, session) {
  await tab('Sessions', '会话');
  await follow('Tidy up');
  await frame.getByText(say('The exact message', '消息原文')).last().press('Enter');
  await session.prompt('More', [bash('echo arrives-live')]);
  await sees('echo arrives-live');
  await sees('this turn cannot end yet');
}

async function bringsAFileBackByKeyboard({ page, frame, say, sees, tab }, world) {
  const reach = async (name) => {
    const focused = frame.locator(':is(a, button):focus', { hasText: name });
    for (let presses = 0; presses < 30 && (await focused.count()) === 0; presses++) await page.keyboard.press('Tab');
    await focused.waitFor();
    await page.keyboard.press('Enter');
  };
  await tab('Overview', '概览');
  await reach(say('Bring it back', '找回…'));
  await sees('These get their earlier content back', '这些文件将恢复为之前的内容');
  assert.ok(!existsSync(join(world.cwd, 'ideas.txt')), 'nothing happens before the user agrees');
  await reach(say('Go ahead', '确认'));
  await sees('Restored:', '已恢复：');
  await reach(say('Close', '关闭'));
  await sees('Brought back .env, ideas.txt', '找回了 .env、ideas.txt');
  assert.deepEqual([world.read('app/ideas.txt'), world.read('app/.env')], ['Sell gift cards.\n', `DOOR=${SECRET}\n`]);
  // The button has gone, and the focus must not land on whatever took its place.
  await frame.locator('main:focus').waitFor();
  await reach(say('Brought back .env', '找回了 .env'));
  await sees('That is back as it was.', '已恢复原样。');
}

async function addsARule({ sees, press, field, tab }, world) {
  await tab('Rules', '规则');
  await field('Writing to', '写入文件').fill('gen/**');
  await field('What the agent should do instead', '智能体应该怎么做').fill('Edit the schema.');
  await press('Add the rule', '添加规则');
  await sees('has not fired', '尚未触发');
  assert.match(world.steersman('rule', 'list').stdout, /gen\/\*\*/);
  const tried = field('The command or path to try', '要试的命令或路径');
  await tried.fill('echo yarn');
  await press('Try', '试一试');
  await sees('No rule applies', '没有规则适用');
  await field('Kind of call', '调用类型').selectOption('write');
  await tried.fill('gen/api.ts');
  await press('Try', '试一试');
  await sees('A rule would block it.', '规则会拦截它。');

  await field('Running a command', '执行命令').fill('git push');
  await field('Only on the branch', '仅限分支').fill('origin/main');
  await field('What the agent should do instead', '智能体应该怎么做').fill('Open a pull request.');
  await press('Add the rule', '添加规则');
  await sees('name the branch without its remote');
  await field('Only on the branch', '仅限分支').fill('main');
  await press('Add the rule', '添加规则');
  await sees('blocks git push on the branch main', '拦截 git push，分支为 main');
}

async function editsALesson({ frame, say, sees, press, follow, field, tab }, world) {
  await tab('Lessons', '经验');
  await field('A prompt', '一条提问').fill('Deploy to staging');
  await press('Try', '试一试');
  await sees('<lesson name="deploy"');
  await field('Project', '项目').selectOption('*');
  await sees('Lessons (1)', '经验 (1)');
  await field('Search lessons', '搜索经验').fill('zebra');
  await press('Search', '搜索');
  await sees('No lesson matches', '没有匹配的经验');
  await field('Search lessons', '搜索经验').fill('staging');
  await press('Search', '搜索');
  await follow('Deploy');
  await press('Edit', '编辑');
  await field('The lesson', '经验内容').fill('My edit.');
  world.steersman('remember', 'patterns', 'deploy', 'Their edit.');
  await press('Save', '保存');
  await sees('Their edit.');
  await press('Save', '保存');
  await frame.locator('.markdown').getByText('My edit.').waitFor();
  await press('Archive', '归档');
  await press('Restore', '恢复');
  await frame.getByRole('button', { name: say('Edit', '编辑') }).waitFor();
  assert.equal(world.read('home/steersman/lessons/patterns/mem_deploy.md'), 'My edit.\n');
}

async function looksAfterASkill({ sees, press, follow, tab }, world) {
  await tab('Skills', '技能');
  await follow('ship');
  await press('Changes since', '此后的改动');
  await sees('+Run just.');
  await press('Roll back', '回滚');
  await sees('rolled back', '已回滚');
  await press('Pin', '固定');
  await press('Unpin', '取消固定');
  await press('Archive', '归档');
  await press('Restore', '恢复');
  await sees('days until stale', '天后闲置');
  assert.match(world.read('home/skills/ship/SKILL.md'), /Run make\./);

  await propose(world);
  await tab('Overview', '概览');
  await follow('1 proposal to accept or reject', '1 个提案等你决定');
  await press('Accept', '接受');
  await sees('accepted', '已接受');
  assert.match(world.read('home/skills/ship/SKILL.md'), /then check/);
}

/** By its own switches, or by DSH's. */
async function changesTheLook({ page, frame, press }) {
  if (frame === page) {
    await press('Light / dark');
    await press('中文');
    await frame.locator('html[data-theme=dark][lang=zh-CN]').getByText('已接受').waitFor();
  } else {
    await page.emulateMedia({ colorScheme: 'dark' });
    await frame.locator('html[data-theme=dark]').waitFor();
  }
}

for (const [where, { serve, open, changesIn }] of Object.entries(entrances)) {
  void test(`every page in both languages, and every change, works ${where}`, { timeout: 360_000 }, async (context) => {
    const world = await worldOf(hosts[0], context);
    const address = await serve(world);
    const visitors = {};
    for (const locale of ['en-US', 'zh-CN']) {
      visitors[locale] = await visitor(browser, address, open, locale, context);
      await seesAnEmptyHome(visitors[locale]);
    }
    const session = await work(world);
    for (const reader of Object.values(visitors)) await readsEveryPage(reader, world);

    const user = visitors[changesIn];
    await followsALiveSession(user, session);
    for (const change of [bringsAFileBackByKeyboard, addsARule, editsALesson, looksAfterASkill])
      await change(user, world);
    await changesTheLook(user);
    for (const { page, outside, served } of Object.values(visitors)) {
      assert.deepEqual([await page.evaluate(() => window.pwned), outside], [undefined, []]);
      const answers = (await Promise.all(served)).join('');
      assert.ok(answers.includes('Sell gift cards') && !answers.includes(SECRET));
    }
    if (user.frame === user.page) await fitsANarrowWindow(user);
  });
}

async function fitsANarrowWindow({ page }) {
  await page.setViewportSize({ width: 340, height: 700 });
  for (const tab of await page.locator('nav a').all()) {
    await tab.click();
    await page.locator('main:focus').waitFor();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 340, page.url());
  }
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
