import { ask } from './api.js';
import { attempt, button, h, link, present, refresh } from './dom.js';
import { lesson, lessons } from './lessons.js';
import { overview } from './overview.js';
import { session, sessions } from './sessions.js';
import { proposals, skill, skills } from './skills.js';
import { setLanguage, t } from './words.js';
const VIEWS = new Map(Object.entries({ overview, sessions, session, lessons, lesson, skills, skill, proposals }));
const LIVE = new Set(['sessions', 'session']);
const POLL_MS = 2000;
const FOCUSABLE = 'a, button, summary, input, select';
const main = document.querySelector('main') ?? h('main');
let latest = 0;
let shown = '';
function route() {
    const [view = '', details] = location.hash.slice(1).split('?');
    return [VIEWS.has(view) ? view : 'overview', new URLSearchParams(details)];
}
async function show(inPlace) {
    const [view, details] = route();
    const turn = ++latest;
    const content = h('div', ...present((await VIEWS.get(view)?.(details)) ?? []));
    if (turn !== latest || (inPlace && LIVE.has(view) && content.innerHTML === shown))
        return;
    shown = content.innerHTML;
    const unfolded = new Set([...main.querySelectorAll('details[open]')].map(({ id }) => id));
    const focused = [...main.querySelectorAll(FOCUSABLE)].findIndex((element) => element === document.activeElement);
    main.replaceChildren(content);
    if (!inPlace)
        return main.focus({ preventScroll: true });
    for (const fold of main.querySelectorAll('details'))
        fold.open = unfolded.has(fold.id);
    main.querySelectorAll(FOCUSABLE)[focused]?.focus({ preventScroll: true });
}
function drawHeader() {
    const tabs = {
        overview: t('Overview', '概览'),
        sessions: t('Sessions', '会话'),
        lessons: t('Lessons', '经验'),
        skills: t('Skills', '技能'),
        proposals: t('Proposals', '提案'),
    };
    const tab = ([view, label]) => {
        const anchor = link(label, view);
        if (view.startsWith(route()[0]))
            anchor.ariaCurrent = 'page';
        return anchor;
    };
    const language = button(t('中文', 'English'), () => {
        localStorage.setItem('steersman-language', t('zh', 'en'));
        setLanguage(t('zh', 'en'));
        drawHeader();
        document.querySelector('button')?.focus();
        refresh();
    });
    const theme = button(t('Light / dark', '浅色 / 深色'), () => {
        const isDark = (document.documentElement.dataset.theme ?? (matchMedia('(prefers-color-scheme: dark)').matches && 'dark')) ===
            'dark';
        localStorage.setItem('steersman-theme', (document.documentElement.dataset.theme = isDark ? 'light' : 'dark'));
    });
    document
        .querySelector('header')
        ?.replaceChildren(h('strong', 'Steersman'), h('nav', ...Object.entries(tabs).map(tab)), language, theme);
}
function navigate() {
    drawHeader();
    scrollTo(0, 0);
    return attempt(() => show(false));
}
const theme = localStorage.getItem('steersman-theme');
if (theme)
    document.documentElement.dataset.theme = theme;
const configured = await ask('settings').then(({ language }) => language, () => 'auto');
setLanguage(localStorage.getItem('steersman-language') ?? (configured === 'auto' ? navigator.language : configured));
addEventListener('hashchange', () => void navigate());
addEventListener('refresh', () => void attempt(() => show(true)));
await navigate();
setInterval(() => LIVE.has(route()[0]) && !document.hidden && refresh(), POLL_MS);
