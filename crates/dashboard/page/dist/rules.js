import { tell } from './alerts.js';
import { ask } from './api.js';
import { address, badge, beside, button, card, choice, facts, h, heading, link, list, pager, prose, refresh, time, } from './dom.js';
import { discard, kept } from './drafts.js';
import { beginEdit, remover } from './editing.js';
import { code } from './helps.js';
import { chosenProject, projectName, projectPicker } from './projects.js';
import { BLANK, labelled, ruleForm } from './rule-form.js';
import { callTrial } from './trials.js';
import { t } from './words.js';
export function reachOf({ project, isInRepository }) {
    return isInRepository ? t('page-in-repository-of', { project: projectName(project) }) : projectName(project);
}
export async function rules(details) {
    const project = chosenProject(details);
    const answer = await ask('rules', { project, page: Number(details.get('page')) });
    const items = answer.list.rows.map(({ id, text, action, effect, fired, stamp }) => {
        const record = fired > 0 ? t('page-rule-fired', { count: fired }) : t('page-rules-has-not-fired');
        const about = facts(h('span', ...prose(effect)), reachOf(id), project && record);
        const edit = button(t('page-edit'), () => {
            beginEdit(id.path, 'form', stamp);
            location.hash = address('rule', { path: id.path });
        });
        return [
            h('div', link(text, 'rule', { path: id.path }), about),
            h('div.row', badge(action), edit, remover(id.path, stamp)),
        ];
    });
    const broken = answer.broken.map(({ path, problem }) => [beside('warning', 'warn', h('code', path), facts(problem))]);
    return [
        heading(t('page-rules'), t('page-rules-about'), projectPicker('rules', project, ['', t('page-every-project')])),
        Boolean(project) && !answer.hasFolder && h('p.warn', t('page-rules-no-folder')),
        broken.length > 0 && card(t('page-not-enforced'), list(broken, '')),
        card('', list(items, t('page-rules-none'))),
        pager(answer.list, 'rules', details),
        h('div.columns', adding(project, answer.hasFolder), callTrial(project)),
    ];
}
export function firings(rows) {
    const item = ({ mark, at, session, title, call }) => [
        h('div', link(call ? code(call) : t('page-a-call'), 'session', { id: session, mark: String(mark) }), facts(title, time(at))),
    ];
    return card(t('page-rules-where-it-fired'), list(rows.map(item), t('page-rules-not-fired-yet')));
}
function adding(project, hasFolder) {
    const reaches = [];
    if (project)
        reaches.push(['project', t('page-reach-project')]);
    if (hasFolder)
        reaches.push(['repository', t('page-reach-repository')]);
    reaches.push(['everywhere', t('page-reach-everywhere')]);
    const where = kept(`new-rule reach in ${project}`, choice('', reaches));
    const save = async (terms, text) => {
        const reach = reaches[where.selectedIndex]?.[0] ?? 'project';
        const { redacted } = await ask('addRule', { project, reach, terms, text });
        if (redacted)
            tell(t('page-saved-redacted'));
        discard('new-rule');
        refresh();
    };
    const form = {
        group: 'new-rule',
        project: hasFolder ? project : '',
        terms: BLANK,
        text: '',
        label: t('page-rules-add-the-rule'),
        save,
    };
    return card(t('page-rules-add-a-rule'), ruleForm(form, labelled(t('page-rule-reach'), where)));
}
