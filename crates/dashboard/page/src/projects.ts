// Projects under the names that people know them by.

import { ask, type Project } from './api.ts';
import { choice, narrow } from './dom.ts';
import { draft, keep } from './drafts.ts';
import { t } from './words.ts';

let known: Project[] = [];

export async function loadProjects(): Promise<void> {
  known = await ask('projects', {});
  // The first project to be seen stays chosen, wherever sessions start later.
  if (known[0] && !known.some(({ key }) => key === draft('project'))) keep('project', known[0].key);
}

/** As much of the end of a folder as tells it from the `others`. A remote is shown whole. */
export function shortly(location: string, others = known.map((project) => project.location ?? '')): string {
  const end = (path: string, length: number): string => path.split(/[/\\]/).filter(Boolean).slice(-length).join('/');
  let length = 2;
  const isShared = (other: string): boolean => other !== location && end(other, length) === end(location, length);
  while (length < location.length && others.some(isShared)) length++;
  const isFolder = /^(?:\/|\w:)/.test(location);
  return isFolder && end(location, length) !== end(location, length + 1) ? `…/${end(location, length)}` : location;
}

/** Where no session has told more, a key still begins with the name of the folder or the remote. */
export function projectName(key: string | null): string {
  if (!key) return t('page-for-every-project');
  const location = known.find((project) => project.key === key)?.location;
  if (location) return shortly(location);
  const stem = (text: string): string => text.replace(/-[\da-f]{8}$/, '');
  return known.some((other) => other.key !== key && stem(other.key) === stem(key)) ? key : stem(key);
}

export function projectOptions(): [string, string][] {
  return known.map(({ key }) => [key, projectName(key)]);
}

/** The project that `details` name, and else the one that was last chosen. */
export function chosenProject(details: URLSearchParams): string {
  return details.get('project') ?? draft('project') ?? '';
}

export function projectPicker(view: string, chosen: string, ...more: [string, string][]): HTMLElement {
  const picker = choice(t('page-project'), [...projectOptions(), ...more], chosen);
  picker.addEventListener('change', () => {
    if (picker.value) keep('project', picker.value);
    narrow(view, { project: picker.value });
  });
  return picker;
}
