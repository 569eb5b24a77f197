import { clearAlert, load } from './alerts.js';
import { ask } from './api.js';
import { appear, switches } from './appearance.js';
import { address, h, present, refresh, set } from './dom.js';
import { figures } from './figures.js';
import { helps } from './helps.js';
import { icon } from './icons.js';
import { lesson, lessons } from './lessons.js';
import { losses } from './losses.js';
import { overview } from './overview.js';
import { loadProjects } from './projects.js';
import { rules } from './rules.js';
import { runbook } from './runbook.js';
import { session, sessions } from './sessions.js';
import { proposals, skill, skills } from './skills.js';
import { snapshot, snapshots } from './snapshots.js';
import { t } from './words.js';
const FIRST = { draw: overview, tab: 'overview', isLive: true };
const VIEWS = new Map([
    ['helps', { draw: helps, tab: 'overview', isLive: true }],
    ['losses', { draw: losses, tab: 'overview', isLive: true }],
    ['figures', { draw: figures, tab: 'overview', isLive: true }],
    ['sessions', { draw: sessions, tab: 'sessions', isLive: true }],
    ['session', { draw: session, tab: 'sessions', isLive: true }],
    ['snapshots', { draw: snapshots, tab: 'snapshots', isLive: true }],
    ['snapshot', { draw: snapshot, tab: 'snapshots' }],
    ['rules', { draw: rules, tab: 'rules' }],
    ['rule', { draw: lesson, tab: 'rules' }],
    ['runbook', { draw: runbook, tab: 'runbook', isLive: true }],
    ['lessons', { draw: lessons, tab: 'lessons' }],
    ['lesson', { draw: lesson, tab: 'lessons' }],
    ['skills', { draw: skills, tab: 'skills' }],
    ['skill', { draw: skill, tab: 'skills' }],
    ['proposals', { draw: proposals, tab: 'proposals' }],
]);
const POLL_MS = 2000;
const STALE_MS = 30_000;
const FOCUSABLE = 'a, button, summary, input, select, textarea, [tabindex]';
const main = document.querySelector('main') ?? h('main');
let latest = 0;
let shown = '';
let isArriving = true;
function route() {
    const [name = '', details] = location.hash.slice(1).split('?');
    return [VIEWS.get(name) ?? FIRST, new URLSearchParams(details)];
}
async function show(isPoll = false) {
    const [view, details] = route();
    const turn = ++latest;
    const parts = await loadProjects()
        .then(() => view.draw(details))
        .catch((error) => {
        if (isArriving && turn === latest)
            main.replaceChildren();
        throw error;
    });
    const content = h('div', ...present(parts));
    const isInPlace = !isArriving;
    if (turn !== latest || (isInPlace && isPoll && content.innerHTML === shown))
        return;
    [shown, isArriving] = [content.innerHTML, false];
    if (isInPlace)
        swap(content);
    else
        arrive(content);
}
function swap(content) {
    const folds = new Map([...main.querySelectorAll('details')].map(({ id, open }) => [id, open]));
    const before = [...main.querySelectorAll(FOCUSABLE)];
    const focused = before.find((element) => element === document.activeElement);
    main.replaceChildren(content);
    for (const fold of main.querySelectorAll('details'))
        fold.open = folds.get(fold.id) ?? fold.open;
    if (focused)
        successor(focused, before).focus({ preventScroll: true });
}
function successor(control, before) {
    const twins = (all) => all.filter((other) => other.isEqualNode(control));
    const [earlier, now] = [twins(before), twins([...main.querySelectorAll(FOCUSABLE)])];
    const isInDoubt = control instanceof HTMLButtonElement && now.length !== earlier.length;
    return (!isInDoubt && now[earlier.indexOf(control)]) || main;
}
function arrive(content) {
    main.replaceChildren(content);
    document.title = `${main.querySelector('h1')?.textContent ?? ''} · Steersman`;
    scrollTo(0, 0);
    const sought = main.querySelector('.sought');
    (sought ?? main).focus({ preventScroll: true });
    sought?.scrollIntoView({ block: 'center' });
}
function drawHeader() {
    const tabs = [
        ['overview', t('page-overview')],
        ['sessions', t('page-sessions')],
        ['snapshots', t('page-undo')],
        ['rules', t('page-rules')],
        ['runbook', t('page-runbook')],
        ['lessons', t('page-lessons')],
        ['skills', t('page-skills')],
        ['proposals', t('page-proposals')],
    ];
    const tab = ([name, label]) => set(h('a', icon(name), label), { href: address(name), ariaCurrent: name === route()[0].tab ? 'page' : null });
    const parts = [h('strong', icon('helm'), 'Steersman'), h('nav', ...tabs.map(tab)), h('div.row', ...switches(redraw))];
    document.querySelector('header')?.replaceChildren(...parts);
}
function redraw() {
    drawHeader();
    refresh();
}
function navigate() {
    drawHeader();
    isArriving = true;
    clearAlert();
    return load(show);
}
async function keepUp(drawn) {
    let pulse = drawn;
    if (route()[0].isLive && !document.hidden && !document.querySelector('dialog, input:focus')) {
        await load(async () => {
            pulse = `${await ask('pulse', {})} ${Math.floor(Date.now() / STALE_MS)}`;
            if (pulse !== drawn && route()[0].isLive)
                await show(true);
        });
    }
    setTimeout(() => void keepUp(pulse), POLL_MS);
}
function ignoreSecondClick(event) {
    if (event.detail < 2 || !(event.target instanceof HTMLButtonElement))
        return;
    event.preventDefault();
    event.stopPropagation();
}
await load(() => appear(redraw));
addEventListener('click', ignoreSecondClick, { capture: true });
addEventListener('hashchange', () => void navigate());
addEventListener('refresh', () => void load(show));
await navigate();
setTimeout(() => void keepUp(''), POLL_MS);
