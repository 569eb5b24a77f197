import { ask } from './api.js';
import { choice, narrow } from './dom.js';
import { t } from './words.js';
let known = [];
export async function loadProjects() {
    known = await ask('projects');
}
export function shortly(location) {
    const parts = location.split(/[/\\]/).filter(Boolean);
    const isFolder = /^(?:\/|\w:)/.test(location);
    return isFolder && parts.length > 2 ? `…/${parts.slice(-2).join('/')}` : location;
}
export function projectName(key) {
    if (!key)
        return t('every project', '所有项目');
    const location = known.find((project) => project.key === key)?.location;
    return location ? shortly(location) : key.replace(/-[\da-f]{8}$/, '');
}
export function projectOptions() {
    return known.map(({ key }) => [key, projectName(key)]);
}
export function chosenProject(details) {
    return details.get('project') ?? known[0]?.key ?? '';
}
export function projectPicker(view, chosen, ...more) {
    const picker = choice(t('Project', '项目'), [...projectOptions(), ...more], chosen);
    picker.addEventListener('change', () => narrow(view, { project: picker.value }));
    return picker;
}
