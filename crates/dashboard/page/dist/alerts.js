import { Collision } from './api.js';
import { t } from './words.js';
function describe(error) {
    if (error instanceof Collision)
        return t('page-outdated');
    const lost = t('page-no-answer-from-server');
    return error instanceof Error && !(error instanceof TypeError) ? error.message : lost;
}
export function tell(text, tone = 'good') {
    const line = Object.assign(document.createElement('span'), { textContent: text, className: tone });
    const close = Object.assign(document.createElement('button'), { textContent: t('page-close') });
    close.addEventListener('click', clearAlert);
    document.querySelector('#alert')?.replaceChildren(line, close);
}
export function clearAlert() {
    document.querySelector('#alert')?.replaceChildren();
}
export async function attempt(work) {
    try {
        await work();
    }
    catch (error) {
        tell(describe(error), 'bad');
    }
}
export async function load(work) {
    const outage = document.querySelector('#outage');
    try {
        await work();
        outage?.replaceChildren();
    }
    catch (error) {
        outage?.replaceChildren(describe(error));
    }
}
