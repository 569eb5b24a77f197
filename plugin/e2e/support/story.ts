// The demo's story: the first session stumbles and recovers, the second is told the fix, and the third is told before.

import { chmodSync } from 'node:fs';
import { bash } from './model.ts';

const stumble = bash('./migrate');
const fix = bash('APP_ENV=dev ./migrate');

export const story = [
  {
    title: 'The agent stumbles, and finds the fix.',
    prompt: 'Apply the migrations.',
    replies: [stumble, bash('./migrate --verbose'), bash('cat migrate'), fix, 'The migrations are applied.'],
  },
  {
    title: 'It makes the same mistake, and is told the fix.',
    prompt: 'Bring the database up to date.',
    replies: [stumble, fix, 'The database is up to date.'],
  },
  {
    title: 'The error has recurred, so it is told before it starts.',
    prompt: 'Add the new column.',
    replies: [fix, 'The column is there.'],
  },
];

export function setTheStage(world) {
  const script =
    '#!/bin/sh\n[ -n "$APP_ENV" ] || { echo "error: no environment is selected"; exit 1; }\necho "3 applied"\n';
  chmodSync(world.write('app/migrate', script), 0o755);
}
