// Plain work that none of our code takes part in. Each is measured next to the figure that it stands beside.

import { readFileSync } from 'node:fs';
import { DatabaseSync } from 'node:sqlite';
import { lessonTexts, prompts } from './data.ts';
import { median, peakMegabytes, timed } from './harness.ts';
import { type Measure, megabytes, ms } from './table.ts';

/** Also the measure of the processor's speed, for figures that have no plain counterpart. */
export async function plainQuery(texts = lessonTexts(10_000), queries = prompts(40, texts)): Promise<Measure> {
  const plain = new DatabaseSync(':memory:');
  plain.exec('CREATE VIRTUAL TABLE texts USING fts5(text)');
  plain.prepare('INSERT INTO texts SELECT value FROM json_each(?)').run(JSON.stringify(texts));
  const search = plain.prepare('SELECT rowid FROM texts WHERE texts MATCH ? ORDER BY rank LIMIT 3');
  const times = await timed(queries, (query) => search.all(query.replaceAll(' ', ' OR ')));
  plain.close();
  return ms(`a plain FTS5 query of ${texts.length.toLocaleString('en')} lessons`, median(times));
}

/** Reads each of `files` and looks for a prompt's words in it. */
export async function scan(files: string[], queries: string[]): Promise<Measure> {
  const times = await timed(queries, (query) => {
    const terms = query.split(' ');
    return files
      .map((file) => readFileSync(file, 'utf8'))
      .map((text) => terms.filter((term) => text.includes(term)).length);
  });
  return ms("a scan of the lessons' files in Node", median(times));
}

export function idleNode(): Measure {
  return megabytes('`node -e 0`', peakMegabytes([process.execPath, '-e', '0']).megabytes);
}
