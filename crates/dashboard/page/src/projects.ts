// Projects under the names that people know them by.

import { ask, type Project } from './api.ts';
import { choice, narrow } from './dom.ts';
import { t } from './words.ts';

let known: Project[] = [];

export async function loadProjects(): Promise<void> {
  known = await ask('projects');
}

/** The end of a folder or a remote, which is the part that tells it from others. */
export function shortly(location: string): string {
  const parts = location.split(/[/\\]/).filter(Boolean);
  const isFolder = /^(?:\/|\w:)/.test(location);
  return isFolder && parts.length > 2 ? `…/${parts.slice(-2).join('/')}` : location;
}

/** Where no session has told more, a key still begins with the name of the folder or the remote. */
export function projectName(key: string | null): string {
  if (!key) return t('every project', '所有项目');
  const location = known.find((project) => project.key === key)?.location;
  return location ? shortly(location) : key.replace(/-[\da-f]{8}$/, '');
}

export function projectOptions(): [string, string][] {
  return known.map(({ key }) => [key, projectName(key)]);
}

/** The project that `details` name, and else the one that was last worked in. */
export function chosenProject(details: URLSearchParams): string {
  return details.get('project') ?? known[0]?.key ?? '';
}

export function projectPicker(view: string, chosen: string, ...more: [string, string][]): HTMLElement {
  const picker = choice(t('Project', '项目'), [...projectOptions(), ...more], chosen);
  picker.addEventListener('change', () => narrow(view, { project: picker.value }));
  return picker;
}
