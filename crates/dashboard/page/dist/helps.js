import { ask } from './api.js';
import { beside, card, facts, h, heading, link, list, pager, segments, time } from './dom.js';
import { projectName } from './projects.js';
import { t } from './words.js';
export const HELPS = ['stopped', 'restored', 'held', 'reused'];
export function headline(help) {
    const headlines = {
        stopped: {
            title: t('Mistakes stopped', '拦下的失误'),
            meaning: t('Calls that would have lost work or broken a rule', '会丢失工作或违反规则的调用'),
            figure: 'mistakesStopped',
        },
        restored: {
            title: t('Work brought back', '找回的工作'),
            meaning: t('Times that an undo restored your files', '通过撤销恢复文件的次数'),
            figure: 'workBroughtBack',
        },
        held: {
            title: t('False claims held', '拦下的不实说法'),
            meaning: t('Answers sent back because the record said otherwise', '与记录不符而被退回的回答'),
            figure: 'falseClaimsHeld',
        },
        reused: {
            title: t('Fixes reused', '复用的修复'),
            meaning: t('Errors that cleared after a lesson was given', '给出经验后消除的错误'),
            figure: 'fixesReused',
        },
    };
    return headlines[help];
}
export function daysOf(details) {
    return Number(details.get('days')) || 30;
}
export function period(view, days) {
    const options = [7, 30, 90].map((count) => [String(count), t(`${count} days`, `${count} 天`)]);
    return segments(view, 'days', options, String(days));
}
export function named({ names, count }) {
    const shown = names.slice(0, 4).map(code);
    const more = count - shown.length;
    return shown.join(t(', ', '、')) + (more > 0 ? t(` and ${more} more`, ` 等 ${count} 个文件`) : '');
}
export function code(text) {
    return `\`${text.replaceAll('`', '´')}\``;
}
export function gist(moment) {
    switch (moment.kind) {
        case 'answer':
            return t(`Stopped ${code(moment.call)}`, `拦下了 ${code(moment.call)}`);
        case 'claim':
            return moment.claim
                ? t(`Held the claim “${moment.claim}”`, `拦下了说法“${moment.claim}”`)
                : t('Held a claim that the record denied', '拦下了与记录不符的说法');
        case 'reused':
            return moment.fix
                ? t(`A known error cleared with ${code(moment.fix)}`, `已知错误通过 ${code(moment.fix)} 消除`)
                : t('A known error cleared after its lesson', '已知错误在给出经验后消除');
        case 'undone':
            return moment.restored.count > 0
                ? t(`Brought back ${named(moment.restored)}`, `找回了 ${named(moment.restored)}`)
                : t(`An undo removed ${named(moment.removed)}`, `撤销移除了 ${named(moment.removed)}`);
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
    ];
}
export async function helps(details) {
    const [help, days] = [HELPS.find((name) => name === details.get('help')) ?? 'stopped', daysOf(details)];
    const answer = await ask('helps', { help, days, page: Number(details.get('page')) });
    const { title, meaning } = headline(help);
    return [
        heading(`${title} (${answer.total.toLocaleString()})`, meaning),
        card('', list(answer.rows.map(occasion), t(`None in the last ${days} days.`, `最近 ${days} 天没有。`))),
        pager(answer, 'helps', details),
    ];
}
