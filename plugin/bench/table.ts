// The results, as one Markdown table. Each row is printed as soon as it is known.

export interface Measure {
  what: string;
  value: number;
  unit: 'ms' | 'MB';
}

export const ms = (what: string, value: number): Measure => ({ what, value, unit: 'ms' });
export const megabytes = (what: string, value: number): Measure => ({ what, value, unit: 'MB' });

const rounded = (value: number): string => value.toLocaleString('en', { maximumSignificantDigits: 3 });

function amount({ value, unit }: Measure): string {
  return unit === 'ms' && value >= 1000 ? `${rounded(value / 1000)} s` : `${rounded(value)} ${unit}`;
}

export function showHeading(): void {
  console.log('| figure | result | baseline | ratio | target | met |\n|---|---|---|---|---|---|');
}

/** `target` is the greatest ratio of `figure` to `baseline` that meets it. */
export function show(figure: Measure, baseline: Measure, target?: number): void {
  const ratio = figure.value / baseline.value;
  const verdict = target === undefined ? ['', ''] : [`≤ ${rounded(target)}`, ratio <= target ? 'yes' : '**no**'];
  const cells = [figure.what, amount(figure), `${baseline.what}: ${amount(baseline)}`, rounded(ratio), ...verdict];
  console.log(`| ${cells.join(' | ')} |`);
}
