import { ask } from './api.js';
import { badge, card, choice, facts, field, form, h, lines, link, list, present, prose, set, time, } from './dom.js';
import { kept } from './drafts.js';
import { projectOptions } from './projects.js';
import { t } from './words.js';
export function promptTrial(project) {
    const [prompt, result] = [kept('tried prompt', field(t('page-a-prompt'))), set(h('div'), { ariaLive: 'polite' })];
    const place = choice(t('page-prompt-project'), [...projectOptions(), ['', t('page-no-project')]], project);
    const rehearse = async () => {
        const answer = await ask('tryPrompt', { prompt: prompt.value, project: place.value });
        if (answer.kind === 'silent')
            return result.replaceChildren(...lines(t('page-nothing-recalled', answer)));
        const items = answer.lessons.map(({ id: { name, path, origin }, why }) => [
            h('div', origin ? `${name} (${origin})` : link(name, 'lesson', { path }), facts(why)),
        ]);
        result.replaceChildren(list(items, ''), h('pre', answer.message));
    };
    return card(t('page-prompt-trial'), form(rehearse, set(prompt, { required: true }), place, h('button', t('page-try'))), result);
}
export function callTrial(project) {
    const kind = kept('tried kind', choice(t('page-trials-kind-of-call'), [
        ['command', t('page-trigger-command')],
        ['write', t('page-trigger-write')],
        ['read', t('page-trigger-read')],
    ]));
    const words = kept('tried call', set(field(t('page-call-trial-field')), { required: true, spellcheck: false }));
    const result = set(h('div'), { ariaLive: 'polite' });
    const judge = async () => {
        const tried = {
            kind: ['write', 'read'].find((name) => name === kind.value) ?? 'command',
            text: words.value,
        };
        const judgement = await ask('judge', { project, tried });
        result.replaceChildren(h('p', badge(judgement.verdict === 'warn' ? 'remind' : judgement.verdict), ' ', verdictOf(judgement)), ...lines(judgement.account));
    };
    return card(t('page-call-trial'), form(judge, kind, words, h('button', t('page-try'))), result, h('p.muted', t('page-call-trial-harmless')));
}
function verdictOf({ verdict, isBuiltIn }) {
    return {
        allow: t('page-verdict-allow'),
        warn: t('page-verdict-warn'),
        ask: isBuiltIn ? t('page-verdict-guard') : t('page-verdict-ask'),
        block: t('page-verdict-block'),
    }[verdict];
}
export async function ruleTrial(project, terms) {
    const { effect, sessions, cutShort, fired, firings } = await ask('tryRule', { project, terms });
    const items = firings.map(({ at, call }) => [
        h('div', call ? h('code', call) : t('page-end-of-turn')),
        time(at),
    ]);
    const count = sessions === 0
        ? t('page-trial-no-sessions')
        : t('page-trial-count', { count: fired, sessions: t('page-session-count', { count: sessions }) });
    return present([
        h('p', ...prose(t('page-trial-effect', { effect }))),
        h('p', h('strong', count)),
        cutShort && h('p.muted', t('page-trial-cut-short')),
        items.length > 0 && list(items, ''),
    ]);
}
