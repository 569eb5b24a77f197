// A scripted language model on loopback. It speaks both protocols that DSH uses, and keeps every request.

import { once } from 'node:events';
import { createServer } from 'node:http';

export const call = (tool, args = {}) => ({ tool, args });
export const bash = (command, more = {}) => call('bash', { command, description: 'Run a command', ...more });

const flatten = (content) =>
  typeof content === 'string'
    ? content
    : (content ?? []).map((block) => block.text ?? flatten(block.content)).join('\n');

/** One request, in the same shape for both protocols. */
function read(body, headers) {
  const system = body.system ?? body.messages.find((message) => message.role === 'system')?.content;
  const messages = body.messages.filter((message) => message.role !== 'system');
  const lastAnswer = messages.findLastIndex((message) => message.role === 'assistant');
  const text = (some) => some.map((message) => flatten(message.content)).join('\n');
  return {
    body,
    system: flatten(system),
    tools: (body.tools ?? []).map((tool) => tool.function ?? tool),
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
  return [
    {
      type: 'message_start',
      message: { id, type: 'message', role: 'assistant', model: 'scripted', content: [], usage },
    },
    { type: 'content_block_start', index: 0, content_block: block },
    { type: 'content_block_delta', index: 0, delta },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: reply.tool ? 'tool_use' : 'end_turn' }, usage },
    { type: 'message_stop' },
  ]
    .map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`)
    .join('');
}

export class Model {
  #scripts = [];
  #calls = 0;
  #server = createServer(async (request, response) => {
    const seen = read(JSON.parse(Buffer.concat(await request.toArray()).toString()), request.headers);
    const reply = await this.#reply(seen);
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end((request.url.endsWith('/messages') ? messageStream : chatCompletion)(reply, `call_${++this.#calls}`));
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
    if (request.tools.length === 0) return 'A title';
    const script = this.#scripts.findLast(({ prompt }) => request.text.includes(prompt)) ?? this.#scripts.at(-1);
    script.requests.push(request);
    const reply = script.replies.shift() ?? 'Done.';
    return typeof reply === 'function' ? reply(request) : reply;
  }
}
