import { badge, beside, facts, fold, h, link, prose, time } from './dom.js';
import { named } from './helps.js';
import { icon } from './icons.js';
import { remark, report } from './remarks.js';
import { t } from './words.js';
const FOLDED_FROM = 4;
export function titleOf({ title, parent }) {
    return title || (parent ? t('page-a-subagent') : t('page-story-session-without-prompt'));
}
export function size({ calls, failures }) {
    return failures > 0
        ? t('page-calls-with-failures', { count: calls, failures })
        : t('page-call-count', { count: calls });
}
export function turns(story, sought) {
    const entries = entriesOf(story).toSorted(({ place: a }, { place: b }) => a[0] - b[0] || a[1] - b[1] || a[2] - b[2]);
    const found = entries.find(({ anchors }) => anchors.includes(sought))?.element;
    found?.classList.add('sought');
    found?.setAttribute('tabindex', '-1');
    return split(entries, ({ role }) => role === 'prompt').map((turn) => h('section.card.turn', ...folded(turn)));
}
function split(entries, begins) {
    const starts = entries.flatMap((entry, at) => (at === 0 || begins(entry, entries[at - 1] ?? entry) ? [at] : []));
    return starts.map((start, at) => entries.slice(start, starts[at + 1]));
}
function folded(turn) {
    return split(turn, (entry, previous) => entry.role !== 'uneventful' || previous.role !== 'uneventful').flatMap((run) => {
        const elements = run.map(({ element }) => element);
        const label = t('page-uneventful-calls', { count: run.length });
        return run.length < FOLDED_FROM ? elements : [fold(`calls-${run[0]?.place[0]}`, label, ...elements)];
    });
}
function entriesOf(story) {
    const { calls, marks, moments, subagents } = story;
    const told = new Set();
    const after = (before, mark) => Math.max(before, ...marks.filter(({ id }) => id <= mark).map((earlier) => earlier.before));
    const ofMark = (mark) => {
        const twins = marks.filter((other) => other === mark ||
            (mark.call !== null && other.call === mark.call && other.account === mark.account && isObjection(other, story)));
        if (twins[0] !== mark)
            return [];
        const own = moments.filter((placed) => belongsTo(placed, mark, story));
        for (const placed of own)
            told.add(placed);
        const element = remark(mark, own.map(({ moment }) => moment), isObjection(mark, story) ? outcomeOf(mark, own, story) : undefined);
        const anchors = [...twins.map(({ id }) => `mark-${id}`), ...own.map(({ id }) => `moment-${id}`)];
        const before = mark.call === null ? after(mark.before, mark.id) : mark.before;
        return element ? [{ place: [before, mark.id, 0], element, anchors }] : [];
    };
    const ofMoment = (placed) => {
        const { id, at, mark, moment } = placed;
        const before = ['changed', 'reused', 'answer'].includes(moment.kind) ? placed.before : after(placed.before, mark);
        const shared = { place: [before, mark, id], anchors: [`moment-${id}`] };
        if (moment.kind === 'prompt' && moment.text)
            return [{ ...shared, role: 'prompt', element: prompt(moment.text, at, story.session) }];
        const element = told.has(placed) ? null : report(moment);
        return element ? [{ ...shared, element }] : [];
    };
    const ofCall = (call) => {
        const change = moments.find(({ before, moment }) => before === call.number + 1 && moment.kind === 'changed')?.moment;
        const isUneventful = !change && ['success', 'unknown'].includes(call.outcome);
        const element = callLine(call, change?.kind === 'changed' ? change : undefined);
        return { place: [call.number, Infinity, 0], element, anchors: [], ...(isUneventful && { role: 'uneventful' }) };
    };
    const ofSubagent = (subagent) => {
        const earlier = moments.findLast(({ at }) => Date.parse(at) <= Date.parse(subagent.started));
        if (!earlier)
            return [];
        return [{ place: [earlier.before, Number.MAX_SAFE_INTEGER, 0], element: subagentLine(subagent), anchors: [] }];
    };
    return [
        ...marks.flatMap(ofMark),
        ...moments.flatMap(ofMoment),
        ...calls.map(ofCall),
        ...subagents.flatMap(ofSubagent),
    ];
}
function isObjection({ kind, call, before, isForTheModel }, { moments }) {
    const isBlock = (placed) => placed.before === before && placed.moment.kind === 'answer' && placed.moment.answer === 'blocked';
    return kind === 'ask' || (kind === 'rule' && call !== null && (!isForTheModel || moments.some(isBlock)));
}
function belongsTo({ before, mark: after, moment }, mark, story) {
    if (moment.kind === 'claim')
        return after === mark.id;
    return moment.kind === 'answer' && before === mark.before && isObjection(mark, story);
}
function outcomeOf(mark, own, { session, calls, moments }) {
    const answer = own.map(({ moment }) => moment).findLast((moment) => moment.kind === 'answer')?.answer;
    if (answer)
        return answer;
    const call = calls.find(({ number }) => number === mark.call);
    if (call)
        return call.outcome === 'refusal' ? 'notGranted' : 'approved';
    const hasNextTurn = moments.some((placed) => placed.moment.kind === 'prompt' && placed.mark >= mark.id);
    return session.isRunning && !hasNextTurn ? 'open' : 'dropped';
}
function prompt(text, at, { parent }) {
    return h('div.prompt', facts(parent ? t('page-its-task') : t('page-you-asked'), time(at)), h('p', text));
}
function callLine({ summary, outcome, error }, change) {
    const signs = { success: 'success', failure: 'failure', refusal: 'stopped', unknown: 'dot', pending: 'dot' };
    const files = change
        ? [
            ...prose(t('page-changed-files', { files: named(change.files) })),
            ' · ',
            link(t('page-remarks-see-the-changes'), 'snapshot', { root: change.root, id: change.snapshot }),
        ]
        : [];
    return h('div.call', h(`span.${outcome}`, icon(signs[outcome])), h('div', h('code', summary), error && h('div.bad', error), files.length > 0 && h('div.muted', ...files)), outcome !== 'success' && outcome !== 'unknown' && badge(outcome));
}
function subagentLine(subagent) {
    const way = link(titleOf(subagent), 'session', { id: subagent.id });
    return beside('subagent', 'muted', way, facts(t('page-story-handed-subagent'), size(subagent), subagent.wentWrong && badge('wrong')));
}
