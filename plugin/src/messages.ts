// Messages in DSH's own shape. One wrong field here makes a session's log unloadable, so they are built nowhere else.

import { randomUUID } from 'node:crypto';
import type { Block, Message, Session } from './dsh.ts';
import type { Notice } from './protocol.ts';

const PLUGIN = 'dsh-steersman';
/** From this log format on, a plugin is named in the source's kind. Each format rejects the other spelling. */
const NAMED_KIND_SINCE = 4;

export function notice(session: Session, { text, summary }: Notice): Message {
  const origin =
    session.header.version >= NAMED_KIND_SINCE ? { kind: `plugin:${PLUGIN}` } : { kind: 'plugin', plugin: PLUGIN };
  return {
    id: randomUUID(),
    role: 'user',
    content: [{ type: 'text', text }],
    source: { ...origin, form: 'notice', summary },
  };
}

export function isOurs({ source }: Message): boolean {
  return source?.plugin === PLUGIN || source?.kind === `plugin:${PLUGIN}`;
}

export function textOf({ content }: { content: Block[] }): string {
  return content.flatMap((block) => (block.type === 'text' && block.text ? [block.text] : [])).join('\n');
}
