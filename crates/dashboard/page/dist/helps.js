import { ask } from './api.js';
import { badge, beside, card, facts, h, heading, link, list, pager, segments, time } from './dom.js';
import { projectName } from './projects.js';
import { t } from './words.js';
export const HELPS = ['stopped', 'restored', 'held', 'reused'];
export function headline(help) {
    const headlines = {
        stopped: {
            title: t('page-mistakes-stopped'),
            meaning: t('page-mistakes-stopped-meaning'),
            figure: 'mistakesStopped',
        },
        restored: {
            title: t('page-work-brought-back'),
            meaning: t('page-work-brought-back-meaning'),
            figure: 'workBroughtBack',
        },
        held: {
            title: t('page-false-claims-held'),
            meaning: t('page-false-claims-held-meaning'),
            figure: 'falseClaimsHeld',
        },
        reused: {
            title: t('page-fixes-reused'),
            meaning: t('page-fixes-reused-meaning'),
            figure: 'fixesReused',
        },
    };
    return headlines[help];
}
export function daysOf(details) {
    return Number(details.get('days')) || 30;
}
export function period(view, days) {
    const options = [7, 30, 90].map((count) => [String(count), t('page-day-count', { count })]);
    return segments(view, 'days', options, String(days));
}
export function named({ names, count }) {
    const shown = names.slice(0, 4).map(code);
    const files = shown.join(t('page-comma'));
    return count > shown.length ? t('page-files-and-more', { files, count: count - shown.length }) : files;
}
export function code(text) {
    return `\`${text.replaceAll('`', '´')}\``;
}
export function gist(moment) {
    switch (moment.kind) {
        case 'answer':
            return t('page-stopped', { call: code(moment.call) });
        case 'claim':
            return moment.claim ? t('page-helps-held-the-claim', { claim: moment.claim }) : t('page-helps-held-a-claim');
        case 'reused':
            return moment.fix
                ? t('page-helps-cleared-with-fix', { fix: code(moment.fix) })
                : t('page-helps-cleared-after-lesson');
        case 'undone':
            if (moment.isRedo)
                return t('page-undo-taken-back');
            return moment.restored.count > 0
                ? t('page-brought-back', { restored: named(moment.restored) })
                : t('page-helps-an-undo-removed', { removed: named(moment.removed) });
        default:
            return '';
    }
}
export function occasion({ id, at, help, moment, session, title, project }) {
    const way = !session && moment.kind === 'undone'
        ? link(gist(moment), 'snapshot', { root: moment.root, id: moment.snapshot })
        : link(gist(moment), 'session', { id: session ?? '', moment: String(id) });
    return [
        beside(help ?? 'dot', help ?? 'muted', way, h('div.clipped', facts(time(at), project && projectName(project), title))),
        moment.kind === 'undone' && moment.isTakenBack && badge('undone'),
    ];
}
export async function helps(details) {
    const [help, days] = [HELPS.find((name) => name === details.get('help')) ?? 'stopped', daysOf(details)];
    const answer = await ask('helps', { help, days, page: Number(details.get('page')) });
    const { title, meaning } = headline(help);
    return [
        heading(`${title} (${answer.total.toLocaleString()})`, meaning),
        card('', list(answer.rows.map(occasion), t('page-helps-none', { days }))),
        pager(answer, 'helps', details),
    ];
}
