// The two lines at the top of the page: how the user's last action went, and whether the view can be had.

import { Collision } from './api.ts';
import { t } from './words.ts';

function describe(error: unknown): string {
  if (error instanceof Collision) return t('page-outdated');
  const lost = t('page-no-answer-from-server');
  return error instanceof Error && !(error instanceof TypeError) ? error.message : lost;
}

/** It stays until the user closes it, acts again or goes elsewhere. */
export function tell(text: string, tone: 'bad' | 'good' = 'good'): void {
  const line = Object.assign(document.createElement('span'), { textContent: text, className: tone });
  const close = Object.assign(document.createElement('button'), { textContent: t('page-close') });
  close.addEventListener('click', clearAlert);
  document.querySelector('#alert')?.replaceChildren(line, close);
}

export function clearAlert(): void {
  document.querySelector('#alert')?.replaceChildren();
}

/** Does what the user has asked for, and tells of its failure. */
export async function attempt(work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    tell(describe(error), 'bad');
  }
}

/** Fetches for the view. A failure shows until a later fetch works. */
export async function load(work: () => unknown): Promise<void> {
  const outage = document.querySelector('#outage');
  try {
    await work();
    outage?.replaceChildren();
  } catch (error) {
    outage?.replaceChildren(describe(error));
  }
}
