// A real OpenViking server on loopback, with keys, and with hashed words standing in for its embedding model.

import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';

const DIMENSION = 256;
const ROOT_KEY = 'dummy-root-key';

function embedding(text) {
  const vector = Array(DIMENSION).fill(0.001);
  for (const word of text.toLowerCase().match(/\w{4,}/g) ?? []) vector[createHash('md5').update(word).digest()[0]] += 1;
  const length = Math.hypot(...vector);
  return vector.map((value) => value / length);
}

export async function listening(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server.address().port;
}

/** Waits for `condition` to give something other than false. */
export async function eventually(what, condition) {
  for (const start = Date.now(); Date.now() - start < 120_000; await pause(300)) {
    const value = await condition();
    if (value) return value;
  }
  throw new Error(`gave up waiting for ${what}`);
}

export class OpenViking {
  #folder = mkdtempSync(join(tmpdir(), 'openviking-'));
  #embedder = createServer(async (request, response) => {
    const { input } = JSON.parse(Buffer.concat(await request.toArray()).toString());
    const data = [input].flat().map((text, index) => ({ object: 'embedding', index, embedding: embedding(text) }));
    response.setHeader('content-type', 'application/json');
    response.end(JSON.stringify({ object: 'list', model: 'mock', data, usage: { prompt_tokens: 1, total_tokens: 1 } }));
  });

  static async create() {
    const server = new OpenViking();
    const probe = createServer();
    const port = await listening(probe);
    probe.close();
    const api_base = `http://127.0.0.1:${await listening(server.#embedder)}/v1`;
    const config = {
      storage: { workspace: './data' },
      server: { host: '127.0.0.1', port, root_api_key: ROOT_KEY },
      embedding: { dense: { provider: 'openai', api_base, api_key: 'dummy', model: 'mock', dimension: DIMENSION } },
    };
    writeFileSync(join(server.#folder, 'ov.conf'), JSON.stringify(config));
    server.url = `http://127.0.0.1:${port}`;
    await server.start();
    const alice = await server.post(ROOT_KEY, 'admin/accounts', { account_id: 'team', admin_user_id: 'alice' });
    const bob = await server.post(ROOT_KEY, 'admin/accounts/team/users', { user_id: 'bob', role: 'user' });
    server.keys = { alice: alice.user_key, bob: bob.user_key };
    return server;
  }

  async start() {
    const env = { PATH: process.env.PATH, HOME: this.#folder, LITELLM_LOCAL_MODEL_COST_MAP: 'True' };
    this.child = spawn(process.env.OPENVIKING_SERVER, ['--config', 'ov.conf'], {
      cwd: this.#folder,
      env,
      stdio: 'ignore',
    });
    await eventually('OpenViking to start', () =>
      fetch(`${this.url}/health`).then(
        ({ ok }) => ok,
        () => false,
      ),
    );
  }

  async post(key, route, body) {
    const headers = { 'content-type': 'application/json', 'x-api-key': key, 'x-openviking-actor-peer': 'dsh' };
    const answer = await (
      await fetch(`${this.url}/api/v1/${route}`, { method: 'POST', headers, body: JSON.stringify(body) })
    ).json();
    if (answer.status !== 'ok') throw new Error(JSON.stringify(answer));
    return answer.result;
  }

  async stop() {
    this.child.kill('SIGTERM');
    await once(this.child, 'close');
  }

  async close() {
    await this.stop();
    this.#embedder.close().closeAllConnections();
    rmSync(this.#folder, { recursive: true, force: true });
  }
}
