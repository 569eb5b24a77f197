// The dashboard's route on DSH's web server, which gives a plugin's routes no protection of its own.

import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Adapter } from './adapter.ts';

const PATH = '/steersman';
const PAGE_MS = 20_000;
const MAX_BODY_BYTES = 1 << 19;
const HEADERS = ['host', 'origin', 'content-type'];
const LOOPBACK = /^(?:::1$|(?:::ffff:)?127\.)/;

export function serveDashboard(adapter: Adapter): void {
  const handler = async (request: IncomingMessage, response: ServerResponse): Promise<void> => {
    await adapter.safely('serving the dashboard', () => serve(adapter, request, response));
    if (!response.headersSent) response.writeHead(503).end('Steersman is not answering.');
  };
  adapter.ctx.inject(['webServer'], (ctx) => {
    void adapter.safely('adding the dashboard', () =>
      ctx.effect(() => ctx.webServer.register({ kind: 'prefix', path: PATH, handler })),
    );
  });
}

async function serve({ ctx, engine }: Adapter, incoming: IncomingMessage, outgoing: ServerResponse): Promise<void> {
  const connection = ctx.get('connection');
  const rejection = connection?.requestRejection?.(incoming);
  if (rejection) return void outgoing.writeHead(rejection).end();
  const path = new URL(incoming.url ?? '', 'http://host').pathname.slice(PATH.length);
  if (path === '') return void outgoing.writeHead(308, { location: `${PATH}/` }).end();
  // The length must be stated, so that nothing larger is ever read. A missing one is NaN, which fails the comparison.
  const length = incoming.method === 'POST' ? Number(incoming.headers['content-length']) : 0;
  if (!(length <= MAX_BODY_BYTES)) return void outgoing.writeHead(413).end();

  const request = {
    method: incoming.method ?? '',
    path: path.slice(1),
    headers: Object.fromEntries(
      HEADERS.flatMap((name) => (name in incoming.headers ? [[name, String(incoming.headers[name])]] : [])),
    ),
    body: length > 0 ? Buffer.concat(await incoming.toArray()).toString() : '',
    local: LOOPBACK.test(incoming.socket.remoteAddress ?? ''),
    vouched: connection?.requestRejection !== undefined,
  };
  const answer = await engine.ask({ id: 'dashboard', cwd: '', parent: null }, { kind: 'page', request }, PAGE_MS);
  const response = answer?.page;
  if (response) outgoing.writeHead(response.status, response.headers.flat()).end(response.body);
}
