// Calling the API, whose types are generated from `crates/dashboard/src/api.rs`.

import type { Answers, Call, Moment } from '../protocol.d.ts';
import { language } from './words.ts';

export type * from '../protocol.d.ts';
export type MomentOf<Kind extends Moment['kind']> = Extract<Moment, { kind: Kind }>;
type Details<Name> = Omit<Extract<Call, { call: Name }>, 'call'>;

/** What a change was based on has changed meanwhile. */
export class Collision extends Error {}

export async function ask<Name extends Call['call']>(call: Name, details: Details<Name>): Promise<Answers[Name]> {
  const response = await fetch('api', {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ call, language: language(), ...details }),
  });
  if (response.ok) return response.json();
  const { error }: { error: string } = await response.json().catch(() => ({ error: `HTTP ${response.status}` }));
  throw response.status === 409 ? new Collision(error) : new Error(error);
}
