import { ask } from './api.js';
import { address, beside, card, chart, chartWidth, facts, h, heading, link, list, prose, set, time, } from './dom.js';
import { conclusion, total } from './figures.js';
import { daysOf, headline, HELPS, occasion, period } from './helps.js';
import { icon } from './icons.js';
import { lossRow } from './losses.js';
import { ago, t, term } from './words.js';
export async function overview(details) {
    const days = daysOf(details);
    const answer = await ask('overview', { days, width: chartWidth() });
    const { hosts, latest, report } = answer;
    const needs = needsOf(answer);
    const attention = needs.length > 0 && card(t('page-needs-you'), list(needs, ''));
    if (report.days.length === 0 && latest.length === 0 && hosts.every(({ at }) => !at))
        return welcome(attention);
    const quiet = t('page-overview-quiet');
    return [
        heading(t('page-overview-title'), facts(...hosts.map(lastHeard)), period('overview', days)),
        h('div.tiles', ...HELPS.map((help) => tile(help, report, days))),
        attention,
        latest.length > 0 &&
            chart(t('page-overview-day-by-day'), answer.chart, ...HELPS.map((help) => headline(help).title)),
        h('div.columns', card(t('page-lately'), list(latest.map(occasion), quiet)), worth(report, days)),
    ];
}
function tile(help, { helped }, days) {
    const { title, meaning, figure } = headline(help);
    const parts = [
        h('span.label', h(`span.${help}`, icon(help)), title),
        h('strong', helped[figure].toLocaleString()),
        h('span.muted', meaning),
    ];
    return set(h('a.card.tile', ...parts), { href: address('helps', { help, days: String(days) }) });
}
function lastHeard({ host, at, silence }) {
    const state = at ? t('page-last-heard', { time: ago(at) }) : t('page-overview-not-heard-yet');
    return h('span', h(silence ? 'span.warn' : 'span.good', '● '), `${host} ${state}`);
}
function worth(report, days) {
    const stepped = Object.values(report.helped).reduce((sum, count) => sum + count, 0);
    const sessions = total(report, 'sessions');
    const tokens = Math.round(total(report, 'characters') / 4 / Math.max(sessions, 1)).toLocaleString();
    const point = (label, text) => [h('dt', label), h('dd', ...prose(text))];
    return card(t('page-overview-worth-keeping'), h('dl', ...point(t('page-overview-what-you-got'), t('page-worth-helped', { count: stepped, sessions: t('page-session-count', { count: sessions }) })), ...point(t('page-overview-what-it-cost'), t('page-worth-tokens', { tokens })), ...point(t('page-figures-do-lessons-help'), conclusion(report.effect))), link(t('page-overview-see-the-figures'), 'figures', { days: String(days) }));
}
function needsOf({ losses, openLosses, hosts, problems, openProposals, report }) {
    const warning = (...children) => [beside('warning', 'warn', ...children)];
    const waiting = t('page-proposals-waiting', { count: openProposals });
    const all = t('page-losses-all', { count: openLosses });
    return [
        ...losses.map(lossRow),
        ...(openLosses > losses.length ? [[beside('warning', 'bad', link(all, 'losses'))]] : []),
        ...hosts.filter(({ silence }) => silence).map((heard) => warning(...silenceOf(heard))),
        ...problems.map(({ what, at }) => warning(...prose(what), facts(time(at)))),
        ...report.worstLessons.map(({ title, id: { path }, standing }) => warning(link(title, 'lesson', { path }), facts(t('page-overview-a-doubtful-lesson'), term(standing)))),
        ...report.regressedSkills.map((name) => warning(link(name, 'skill', { name }), facts(t('page-overview-skill-regressed')))),
        ...(openProposals > 0 ? [[beside('proposals', 'accent', link(waiting, 'proposals'))]] : []),
    ];
}
function silenceOf({ host, at, silence }) {
    const what = at ? t('page-host-gone-silent', { host, time: ago(at) }) : t('page-host-never-heard', { host });
    const advice = silence === 'sinceItsHooksChanged' ? t('page-host-hooks-changed') : t('page-host-ask-doctor');
    return [what, h('div.muted', ...prose(advice))];
}
function welcome(attention) {
    const step = (title, text) => h('li', h('strong', title), h('div.muted', ...prose(text)));
    const steps = h('ol.steps', step(t('page-welcome-connect'), t('page-welcome-connect-how')), step(t('page-welcome-work'), t('page-welcome-work-how')), step(t('page-welcome-learn'), t('page-welcome-learn-how')));
    const promise = (help) => h('div.card.tile', h('span.label', h(`span.${help}`, icon(help)), headline(help).title), h('span.muted', headline(help).meaning));
    return [
        heading(t('page-welcome-aboard'), t('page-welcome-about')),
        card(t('page-welcome-steps'), steps),
        attention,
        h('h2', t('page-overview-what-page-will-count')),
        h('div.tiles', ...HELPS.map(promise)),
    ];
}
