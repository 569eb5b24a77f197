// The system's Chromium, and the two servers of the dashboard.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { request as send } from 'node:http';
import { createRequire } from 'node:module';
import { delimiter, join } from 'node:path';
import { repository, tarball } from './world.ts';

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
