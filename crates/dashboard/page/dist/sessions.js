import { ask } from './api.js';
import { badge, card, chart, chartWidth, facts, h, link, list, pager, set } from './dom.js';
import { t, term, when } from './words.js';
export async function sessions(details) {
    const answer = await ask('sessions', { page: Number(details.get('page')) });
    const items = answer.rows.map((row) => [link(row.title || row.id, 'session', { id: row.id }), summary(row)]);
    const whenEmpty = t('No sessions yet. Start one in DSH, and it shows here as it runs.', '还没有会话。在 DSH 中开始一个，它会实时显示在这里。');
    return [h('h1', t('Sessions', '会话')), card('', list(items, whenEmpty)), pager(answer, 'sessions', details)];
}
export async function session(details) {
    const page = details.has('page') ? Number(details.get('page')) : null;
    const answer = await ask('session', { id: details.get('id'), page, width: chartWidth() });
    const entries = [
        ...answer.marks.map((mark) => ({ place: mark.before - 0.5, element: markEntry(mark) })),
        ...answer.calls.map((call) => ({ place: call.number, element: callEntry(call) })),
    ].toSorted((a, b) => a.place - b.place);
    const timeline = list(entries.map(({ element }) => [element]), t('No tool has been called yet.', '还没有调用任何工具。'));
    return [
        h('h1', answer.session.title),
        summary(answer.session),
        answer.calls.length > 1 &&
            chart(t('Failure estimate after each call', '每次调用后的失败率估计'), answer.chart, h('span.accent', '— pHat'), h('span.bad', t('● failure', '● 失败'))),
        card(t('Timeline', '时间线'), h('div.timeline', timeline)),
        pager(answer, 'session', details),
    ];
}
function summary({ project, seen, calls, failures, marks }) {
    return facts(project, when(seen), t(`calls: ${calls}`, `${calls} 次调用`), t(`failures: ${failures}`, `${failures} 次失败`), t(`marks: ${marks}`, `${marks} 个标记`));
}
function callEntry({ number, summary: text, outcome, error, pHat, mode }) {
    return h('div.call', h('span.muted', String(number)), h('code', text), h('span.muted', outcome !== 'success' && badge(outcome), ` ${pHat.toFixed(2)} `, h(`span.${mode}`, term(mode))), error && h('code.bad', error));
}
function markEntry({ id, kind, reason, text }) {
    return set(h('details', h('summary', badge(kind), ' ', term(reason)), h('pre', text)), { id: `mark-${id}` });
}
