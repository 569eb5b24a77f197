import assert from 'node:assert/strict';
import { inBothHosts } from './support/suite.ts';

inBothHosts('a correction brings one invitation to save it', async (world) => {
  const session = await (await world.start()).session();
  const correction = 'No. Never run yarn in this repo.';
  assert.match((await session.prompt(correction)).requests[0].news, /may state a lasting preference/);
  assert.deepEqual((await session.prompt(correction)).said, []);
});

inBothHosts('a lesson that DSH has loaded from AGENTS.md is not given again', async (world) => {
  world.steersman('remember', 'preferences', 'indent', 'Indent with three spaces.');
  world.steersman('remember', 'preferences', 'tone', 'Answer tersely.');
  world.write('app/AGENTS.md', '# Style\r\n\r\n- **Indent** with three spaces\r\n');
  const [request] = (await world.headless('Hello')).requests;
  assert.equal(request.text.match(/three spaces/g).length, 1);
  assert.match(request.text, /Answer tersely/);
});
