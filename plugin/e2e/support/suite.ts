import { test } from 'node:test';
import { hosts, World } from './world.ts';

/** Runs one behaviour in each supported DSH. `sandbox` marks one that needs DSH to run sandboxed commands. */
export function inBothHosts(title, body, { sandbox = false, install = true } = {}) {
  for (const host of hosts) {
    const skip = sandbox && !host.sandboxes && 'this DSH needs a working bwrap to run shell commands';
    void test(`${title} (DSH ${host.version})`, { skip, timeout: 240_000 }, async (context) => {
      const world = await World.create(host, { install });
      context.after(() => world.close());
      await body(world);
    });
  }
}
