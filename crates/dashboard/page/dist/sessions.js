import { ask } from './api.js';
import { badge, beside, card, chart, chartWidth, choice, facts, field, form, narrow, fold, h, heading, link, list, pager, segments, set, table, time, } from './dom.js';
import { headline, HELPS } from './helps.js';
import { icon } from './icons.js';
import { projectName, projectOptions } from './projects.js';
import { size, titleOf, turns } from './story.js';
import { t, term } from './words.js';
export async function sessions(details) {
    const filter = ['wrong', 'running'].find((name) => name === details.get('filter')) ?? 'all';
    const [project, query] = [details.get('project') ?? '', details.get('query') ?? ''];
    const { list: answer, all, wrong, running, } = await ask('sessions', { filter, project: project || null, query, page: Number(details.get('page')) });
    const words = field(t('page-search-prompts'), query);
    const projects = choice(t('page-project'), [['', t('page-all-projects')], ...projectOptions()], project);
    const search = () => narrow('sessions', { filter, project: projects.value, query: words.value });
    projects.addEventListener('change', search);
    const filters = [
        ['all', `${t('page-all')} ${all.toLocaleString()}`],
        ['wrong', `${t('page-went-wrong')} ${wrong.toLocaleString()}`],
        ['running', `${t('page-running')} ${running.toLocaleString()}`],
    ];
    const families = Map.groupBy(answer.rows, ({ parent }) => parent);
    const item = (row) => {
        const below = (families.get(row.id) ?? []).map((subagent) => beside('subagent', 'muted', way(subagent), facts(size(subagent))));
        return [h('div', way(row), about(row), ...below), signs(row)];
    };
    const whenEmpty = {
        all: t('page-sessions-none'),
        wrong: t('page-sessions-none-wrong'),
        running: t('page-sessions-none-running'),
    }[filter];
    return [
        heading(t('page-sessions'), t('page-sessions-about'), segments('sessions', 'filter', filters, filter, { project, query })),
        form(search, words, h('button', t('page-search')), projects),
        card('', list((families.get(null) ?? []).map(item), project || query ? t('page-no-session-matches') : whenEmpty)),
        pager(answer, 'sessions', details),
    ];
}
export async function session(details) {
    const [page = null, moment = null, mark = null] = ['page', 'moment', 'mark'].map((name) => details.has(name) ? Number(details.get(name)) : null);
    const answer = await ask('session', {
        id: details.get('id') ?? '',
        spot: { page, moment, mark },
        width: chartWidth(),
    });
    const { parent } = answer.session;
    return [
        parent ? link(t('page-session-parent'), 'session', { id: parent }) : null,
        heading(titleOf(answer.session), about(answer.session), signs(answer.session)),
        ...turns(answer, moment ? `moment-${moment}` : `mark-${mark}`),
        pager(answer, 'session', details),
        answer.calls.length > 0 && controlLoop(answer.chart, answer.calls),
    ];
}
function way(row) {
    return link(titleOf(row), 'session', { id: row.id });
}
function about(row) {
    return facts(projectName(row.project), row.host, time(row.seen), size(row));
}
function signs({ helps, isRunning, wentWrong }) {
    const symbols = HELPS.filter((help) => helps.includes(help)).map((help) => {
        const { title } = headline(help);
        return set(h(`span.symbol.${help}`, icon(help)), { title, role: 'img', ariaLabel: title });
    });
    return h('div.row', ...symbols, wentWrong && badge('wrong'), isRunning && badge('running'));
}
function controlLoop(svg, calls) {
    const rows = calls.map(({ number, summary, outcome, pHat, mode }) => [
        String(number),
        h('code', summary),
        term(outcome),
        pHat.toFixed(2),
        term(mode),
    ]);
    return fold('control', t('page-technical-details'), chart(t('page-control-chart'), svg), card('', table(['#', t('page-call'), t('page-outcome'), t('page-control-estimate'), t('page-mode')], rows)));
}
