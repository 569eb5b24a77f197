// A scripted language model on loopback. It speaks the three protocols that the hosts use, and keeps every request.

import { once } from 'node:events';
import { createServer } from 'node:http';

export const call = (tool, args = {}) => ({ tool, args });
export const bash = (command, more = {}) => call('bash', { command, description: 'Run a command', ...more });

const flatten = (content) =>
  typeof content === 'string'
    ? content
    : (content ?? []).map((block) => block.text ?? flatten(block.content)).join('\n');

/** An item of the Responses protocol, where calls and their results are no messages. */
const asMessage = (item) => ({
  role: item.role ?? (item.type.endsWith('_output') ? 'tool' : 'assistant'),
  content: item.content ?? item.output,
});

/** One request, in the same shape for every protocol. */
function read(body, headers) {
  const all = body.messages ?? body.input.map(asMessage);
  const opening = all[0]?.role === 'system' ? all[0] : undefined;
  const system = body.system ?? body.instructions ?? opening?.content;
  const messages = all.filter((message) => message !== opening);
  const lastAnswer = messages.findLastIndex((message) => message.role === 'assistant');
  const text = (some) => some.map((message) => flatten(message.content)).join('\n');
  return {
    body,
    system: flatten(system),
    tools: (body.tools ?? body.input?.find((item) => item.tools)?.tools ?? []).map((tool) => tool.function ?? tool),
    /** The whole conversation. */
    text: text(messages),
    /** What has come in since the model last spoke. */
    news: text(messages.slice(lastAnswer + 1)),
    isCompaction: 'x-deepseek-harness-compact' in headers,
  };
}

function chatCompletion(reply, id) {
  const delta = reply.tool
    ? {
        tool_calls: [
          { index: 0, id, type: 'function', function: { name: reply.tool, arguments: JSON.stringify(reply.args) } },
        ],
      }
    : { content: reply };
  const end = {
    choices: [{ index: 0, delta: {}, finish_reason: reply.tool ? 'tool_calls' : 'stop' }],
    usage: { prompt_tokens: 10, completion_tokens: 10 },
  };
  const chunks = [{ choices: [{ index: 0, delta: { role: 'assistant', ...delta } }] }, end].map((chunk) =>
    JSON.stringify(chunk),
  );
  return [...chunks, '[DONE]'].map((data) => `data: ${data}\n\n`).join('');
}

const namedEvents = (events) =>
  events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join('');

function messageStream(reply, id) {
  const usage = { input_tokens: 10, output_tokens: 10 };
  const [block, delta] = reply.tool
    ? [
        { type: 'tool_use', id, name: reply.tool, input: {} },
        { type: 'input_json_delta', partial_json: JSON.stringify(reply.args) },
      ]
    : [
        { type: 'text', text: '' },
        { type: 'text_delta', text: reply },
      ];
  return namedEvents([
    {
      type: 'message_start',
      message: { id, type: 'message', role: 'assistant', model: 'scripted', content: [], usage },
    },
    { type: 'content_block_start', index: 0, content_block: block },
    { type: 'content_block_delta', index: 0, delta },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: reply.tool ? 'tool_use' : 'end_turn' }, usage },
    { type: 'message_stop' },
  ]);
}

function responseItem(reply, id) {
  if (!reply.tool) return { type: 'message', role: 'assistant', id, content: [{ type: 'output_text', text: reply }] };
  const named = { call_id: id, name: reply.tool, namespace: reply.namespace };
  return typeof reply.args === 'string'
    ? { type: 'custom_tool_call', ...named, input: reply.args }
    : { type: 'function_call', ...named, arguments: JSON.stringify(reply.args) };
}

function responseStream(reply, id) {
  const usage = { input_tokens: 10, output_tokens: 10, total_tokens: 20 };
  return namedEvents([
    { type: 'response.created', response: { id } },
    { type: 'response.output_item.done', item: responseItem(reply, id) },
    { type: 'response.completed', response: { id, usage } },
  ]);
}

const protocols = { completions: chatCompletion, messages: messageStream, responses: responseStream };

export class Model {
  #scripts = [];
  #calls = 0;
  #server = createServer(async (request, response) => {
    const stream = protocols[request.url.split('?')[0].split('/').at(-1)];
    if (!stream) return void response.writeHead(404).end();
    const seen = read(JSON.parse(Buffer.concat(await request.toArray()).toString()), request.headers);
    const reply = await this.#reply(seen);
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(stream(reply, `call_${++this.#calls}`));
  });

  async start() {
    await once(this.#server.listen(0, '127.0.0.1').unref(), 'listening');
    return `http://127.0.0.1:${this.#server.address().port}`;
  }

  stop() {
    this.#server.close().closeAllConnections();
  }

  /**
   * Plays `replies` in the conversation that holds `prompt`, and returns the list that its requests are added to.
   * A reply is a text, a `call`, or a function from the request to either.
   */
  script(prompt, replies) {
    const script = { prompt, replies: [...replies], requests: [] };
    this.#scripts.push(script);
    return script.requests;
  }

  async #reply(request) {
    if (request.isCompaction) return 'The work so far was summarised.';
    if (request.tools.length === 0 || request.news.includes('Do not answer the request.')) return 'A title';
    const script = this.#scripts.findLast(({ prompt }) => request.text.includes(prompt)) ?? this.#scripts.at(-1);
    script.requests.push(request);
    const reply = script.replies.shift() ?? 'Done.';
    return typeof reply === 'function' ? reply(request) : reply;
  }
}
