import { ask } from './api.js';
import { choice, narrow } from './dom.js';
import { draft, keep } from './drafts.js';
import { t } from './words.js';
let known = [];
export async function loadProjects() {
    known = await ask('projects', {});
    if (known[0] && !known.some(({ key }) => key === draft('project')))
        keep('project', known[0].key);
}
export function shortly(location, others = known.map((project) => project.location ?? '')) {
    const end = (path, length) => path.split(/[/\\]/).filter(Boolean).slice(-length).join('/');
    let length = 2;
    const isShared = (other) => other !== location && end(other, length) === end(location, length);
    while (length < location.length && others.some(isShared))
        length++;
    const isFolder = /^(?:\/|\w:)/.test(location);
    return isFolder && end(location, length) !== end(location, length + 1) ? `…/${end(location, length)}` : location;
}
export function projectName(key) {
    if (!key)
        return t('page-for-every-project');
    const location = known.find((project) => project.key === key)?.location;
    if (location)
        return shortly(location);
    const stem = (text) => text.replace(/-[\da-f]{8}$/, '');
    return known.some((other) => other.key !== key && stem(other.key) === stem(key)) ? key : stem(key);
}
export function projectOptions() {
    return known.map(({ key }) => [key, projectName(key)]);
}
export function chosenProject(details) {
    return details.get('project') ?? draft('project') ?? '';
}
export function projectPicker(view, chosen, ...more) {
    const picker = choice(t('page-project'), [...projectOptions(), ...more], chosen);
    picker.addEventListener('change', () => {
        if (picker.value)
            keep('project', picker.value);
        narrow(view, { project: picker.value });
    });
    return picker;
}
