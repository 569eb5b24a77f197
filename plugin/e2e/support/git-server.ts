// The repositories in a world's root over HTTP on loopback, since the hosts take no `file:` URL for a marketplace.

import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';

/** Returns the URL of the world's root. */
export async function serveRepositories(world) {
  const server = createServer(async (request, response) => {
    const [path, query = ''] = request.url.split('?');
    const env = {
      ...world.env,
      GIT_PROJECT_ROOT: world.root,
      GIT_HTTP_EXPORT_ALL: '1',
      PATH_INFO: path,
      QUERY_STRING: query,
      REQUEST_METHOD: request.method,
      CONTENT_TYPE: request.headers['content-type'] ?? '',
    };
    const { stdout } = spawnSync('git', ['http-backend'], { env, input: Buffer.concat(await request.toArray()) });
    const end = stdout.indexOf('\r\n\r\n');
    const [, type] = /^Content-Type: (.*)$/m.exec(stdout.subarray(0, end).toString()) ?? [];
    response.writeHead(type ? 200 : 404, { 'content-type': type ?? 'text/plain' }).end(stdout.subarray(end + 4));
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return `http://127.0.0.1:${server.address().port}`;
}
