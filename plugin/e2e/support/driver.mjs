// A DSH plugin that stands in for the person at the keyboard. It takes the place of the one-shot headless runner, so
// that a test can hold several turns and sessions in one process, resume, type slash commands and answer approvals.

import { randomUUID } from 'node:crypto';
import { createServer } from 'node:http';

export const name = 'driver';
export const inject = ['agents', 'agentDefaultModel', 'sessions', 'commands'];

export function apply(ctx) {
  const agents = new Map();
  const events = new Map();
  const approvals = { answer: undefined, asked: [] };
  const keep = ({ agent }) => {
    agents.set(agent.session.header.id, agent);
    return agent.session.header.id;
  };
  const agentOptions = () => {
    const { provider, model } = ctx.agentDefaultModel.currentSelection();
    return { provider, model };
  };
  const settle = async (id) => {
    await agents.get(id).whenIdle();
    await ctx.sessions.flush(agents.get(id).session);
    return events.get(id)?.splice(0) ?? [];
  };

  ctx.on('session/event', ({ header }, event) => {
    if (!events.has(header.id)) events.set(header.id, []);
    events.get(header.id).push(event);
  });
  ctx.on('approval/request', (request, next) => {
    if (!approvals.answer) return next();
    approvals.asked.push(request.reason);
    return Promise.resolve(approvals.answer);
  });

  const methods = {
    create: async (cwd) =>
      keep(
        await ctx.agents.create({ sessionId: `session-${randomUUID()}`, meta: { cwd }, agentOptions: agentOptions() }),
      ),
    resume: async (resumeSessionId) => keep(await ctx.agents.resume({ resumeSessionId, agentOptions: agentOptions() })),
    async prompt(id, text) {
      await agents.get(id).whenIdle();
      agents
        .get(id)
        .followup({ id: randomUUID(), role: 'user', content: [{ type: 'text', text }], source: { kind: 'user' } });
      return settle(id);
    },
    async command(id, line) {
      const done = await ctx.commands.execute(agents.get(id), line, [], new AbortController().signal);
      await settle(id);
      return done?.result ?? null;
    },
    /** The names of the skills that DSH has loaded for a session. */
    async skills(id) {
      const agent = agents.get(id);
      const loaded = await ctx.get('skills').list({ cwd: agent.session.header.cwd, scope: agent });
      return loaded.map((skill) => skill.name);
    },
    interrupt: (id) => agents.get(id).cancel({ kind: 'user' }),
    approve(answer) {
      approvals.answer = answer;
      return approvals.asked.splice(0);
    },
  };

  const server = createServer(async (request, response) => {
    try {
      const [method, ...args] = JSON.parse(Buffer.concat(await request.toArray()).toString());
      response.end(JSON.stringify({ result: await methods[method](...args) }));
    } catch (error) {
      response.end(JSON.stringify({ error: error.stack }));
    }
  });
  ctx.effect(() => () => server.close().closeAllConnections());
  const listen = () => server.listen(0, '127.0.0.1', () => console.log(`driver listens on ${server.address().port}.`));
  void Promise.resolve(ctx.get('loader')?.await()).then(listen);
}
