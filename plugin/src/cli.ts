#!/usr/bin/env node
// The package's `steersman` command. It only starts the binary for this machine, which hooks call without it.

import { spawn } from 'node:child_process';
import { constants } from 'node:os';
import { binary } from './binary.ts';

const child = spawn(binary, process.argv.slice(2), { stdio: 'inherit' });
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.on(signal, () => child.kill(signal));

child.on('error', (error) => {
  console.error(`steersman: this package has no binary that runs on ${process.platform}-${process.arch}.`);
  console.error(`Build one with \`cargo install\`, as the README says. (${error.message})`);
  process.exit(1);
});
child.on('exit', (code, signal) => process.exit(signal ? 128 + constants.signals[signal] : code));
