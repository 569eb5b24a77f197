// The system's Chromium, and the two servers of the dashboard.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { request as send } from 'node:http';
import { createRequire } from 'node:module';
import { delimiter, join } from 'node:path';
import { after, before, test } from 'node:test';
import { Project } from './hooked.ts';
import { hosts, repository, tarball, World } from './world.ts';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];
const QUIET = ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'];

export function launch() {
  const { chromium } = createRequire(join(repository, 'target/tools/'))('playwright-core');
  const places = process.env.PATH.split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? places.find((place) => existsSync(place));
  if (!executablePath) throw new Error('these tests need Chromium: install it, or set CHROMIUM to its path');
  return chromium.launch({ executablePath, args: QUIET });
}

/** Starts a server, which the world stops, and returns the address that it prints. */
async function serving(world, command, args) {
  const child = spawn(command, args, { env: world.env, cwd: world.cwd });
  const closed = once(child, 'close');
  world.own({ stop: () => (child.kill(), closed) });
  let said = '';
  return new Promise((found, failed) => {
    void closed.then(() => failed(new Error(`the server ended: ${said}`)));
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (chunk) => {
        const address = /http:\/\/127\.0\.0\.1:\d+\S*(?=\s)/.exec((said += chunk));
        if (address) found(address[0]);
      });
    }
  });
}

export const standalone = (world) => serving(world, world.binary, ['ui', '--no-open']);

export function dshWeb(world) {
  world.plugin('add', tarball, '--profile', 'web');
  const patch = world.write('web.yml', JSON.stringify(world.host.quiet.map((id) => ({ id, disabled: true }))));
  return serving(world, world.host.command, ['--profile', 'web', '--patch', patch, '--no-open', '--port', '0']);
}

/** The status of a call of the API. Unlike `fetch`, this may set Host. */
export async function status(url, headers = {}) {
  const body = JSON.stringify({ call: 'settings' });
  const options = {
    method: 'POST',
    headers: { 'content-type': 'application/json', 'content-length': body.length, ...headers },
  };
  const [response] = await once(send(url, options).end(body), 'response');
  return response.resume().statusCode;
}

/** Each way in starts its server, and opens a page up to the frame that holds the dashboard. */
export const entrances = {
  standalone: {
    serve: standalone,
    open: (page) => page,
    changesIn: 'en-US',
  },
  "in DSH's Settings": {
    serve: dshWeb,
    async open(page) {
      const greeting = page.getByRole('button', { name: /^(Continue|Configure later|继续|稍后配置)$/ });
      await page.addLocatorHandler(greeting, (found) => found.click());
      await page.getByRole('button', { name: /^(Settings|设置)$/ }).click();
      await page.getByRole('button', { name: 'Steersman' }).click();
      return page.frameLocator('iframe[title=Steersman]');
    },
    changesIn: 'zh-CN',
  },
};

/** A person in front of the page. Each of their steps takes its words in English and in Chinese. */
export async function visitor(browser, address, open, locale, context) {
  const page = await browser.newPage({ locale });
  context.after(() => page.close());
  page.setDefaultTimeout(20_000);
  const [outside, served] = [[], []];
  page.on('request', (request) => request.url().startsWith('http://127.0.0.1') || outside.push(request.url()));
  page.on('response', (response) => response.url().endsWith('/api') && served.push(response.text().catch(() => '')));
  await page.goto(address);
  const frame = await open(page);
  const say = (english, chinese = english) => (locale === 'zh-CN' ? chinese : english);
  return {
    page,
    frame,
    outside,
    served,
    say,
    sees: (...words) =>
      frame
        .getByText(say(...words))
        .filter({ visible: true })
        .first()
        .waitFor(),
    press: (...words) =>
      frame
        .getByRole('button', { name: say(...words), exact: true })
        .first()
        .click(),
    follow: (...words) =>
      frame
        .locator('main')
        .getByRole('link', { name: say(...words) })
        .first()
        .click(),
    row: (text) => frame.locator('main li', { hasText: text }),
    field: (...words) => frame.getByLabel(say(...words), { exact: true }),
    async tab(...words) {
      await frame
        .locator('nav')
        .getByRole('link', { name: say(...words) })
        .click();
      await frame.locator('main:focus').waitFor();
    },
  };
}

/** Gives a test file one home with both servers, and returns a `test` that runs in front of each. */
export function inBothPlaces() {
  let browser, world;
  const addresses = {};
  before(async () => {
    [browser, world] = await Promise.all([launch(), World.create(hosts[0])]);
    for (const [where, { serve }] of Object.entries(entrances)) addresses[where] = await serve(world);
  });
  after(() => Promise.all([browser.close(), world.close()]));
  return (title, body) => {
    for (const [where, { open }] of Object.entries(entrances)) {
      void test(`${title}, ${where}`, { timeout: 120_000 }, (context) =>
        body({
          world,
          project: new Project(world),
          visit: () => visitor(browser, addresses[where], open, 'en-US', context),
        }),
      );
    }
  };
}
