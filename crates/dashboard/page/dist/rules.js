import { ask } from './api.js';
import { badge, beside, card, choice, facts, field, form, h, heading, link, list, pager, primary, prose, refresh, set, time, } from './dom.js';
import { code } from './helps.js';
import { chosenProject, projectName, projectPicker } from './projects.js';
import { counted, t } from './words.js';
export async function rules(details) {
    const project = chosenProject(details);
    const answer = await ask('rules', { project, page: Number(details.get('page')) });
    const items = answer.rows.map((rule) => {
        const fired = rule.fired > 0 ? t('fired ', '已触发 ') + counted(rule.fired, 'time', '次') : t('has not fired', '尚未触发');
        const about = facts(triggers(rule), projectName(rule.project), project && fired);
        return [h('div', link(rule.text, 'rule', { path: rule.path }), about), badge(rule.action)];
    });
    const broken = answer.broken.map(({ path, problem }) => [beside('warning', 'warn', h('code', path), facts(problem))]);
    return [
        heading(t('Rules', '规则'), t('What an agent must keep to. Each call is checked before it runs.', '智能体必须遵守的约定。每次调用执行前都会检查。'), projectPicker('rules', project, ['', t('Every project', '所有项目')])),
        broken.length > 0 && card(t('Not enforced', '未生效'), list(broken, '')),
        card('', list(items, t('No rules yet. Add one below.', '还没有规则。可以在下面添加。'))),
        pager(answer, 'rules', details),
        h('div.columns', adding(project), trying(project)),
    ];
}
export function triggers({ commands, paths }) {
    return h('span', ...prose([...commands, ...paths].map(code).join(', ')));
}
export function firings(rows) {
    const item = ({ mark, at, session, title, call }) => [
        h('div', link(call ? code(call) : t('A call', '一次调用'), 'session', { id: session, mark: String(mark) }), facts(title, time(at))),
    ];
    return card(t('Where it fired', '触发记录'), list(rows.map(item), t('It has not fired yet.', '尚未触发。')));
}
function trigger(kindLabel, label, examplePath) {
    const kind = choice(kindLabel, [
        ['command', t('Running a command', '执行命令')],
        ['path', t('Writing to', '写入文件')],
    ]);
    const words = set(field(label), { required: true, placeholder: 'npm install', spellcheck: false });
    kind.addEventListener('change', () => set(words, { placeholder: kind.value === 'path' ? examplePath : 'npm install' }));
    return [kind, words];
}
function adding(project) {
    const [kind, words] = trigger(t('Kind of rule', '规则类型'), t('The command or path of the rule', '规则的命令或路径'), 'src/generated/**');
    const action = choice(t('What happens', '处理方式'), [
        ['block', t('Block it', '拦截')],
        ['ask', t('Ask me first', '先问我')],
        ['remind', t('Only remind the agent', '只提醒智能体')],
    ]);
    const text = set(field(t('What the agent should do instead', '智能体应该怎么做')), { required: true });
    const add = async () => {
        await ask('addRule', { project, trigger: { [kind.value]: words.value }, action: action.value, text: text.value });
        refresh();
    };
    const submit = primary(h('button', t('Add the rule', '添加规则')));
    return card(t('Add a rule', '添加规则'), form(add, h('div.row', kind, words), h('div.row', text), h('div.row', action, submit)));
}
function trying(project) {
    const [kind, words] = trigger(t('Kind of call', '调用类型'), t('The command or path to try', '要试的命令或路径'), 'src/generated/api.ts');
    const result = set(h('div'), { ariaLive: 'polite' });
    const judge = async () => {
        const verdicts = await ask('tryRules', { project, trigger: { [kind.value]: words.value } });
        const lines = verdicts.map(({ action, text }) => h('p', badge(action), ' ', ...prose(text)));
        result.replaceChildren(...(lines.length > 0 ? lines : [h('p.good', t('No rule applies.', '没有规则适用。'))]));
    };
    return card(t('Try a command or a path', '试一条命令或一个路径'), form(judge, kind, words, h('button', t('Try', '试一试'))), result, h('p.muted', t('Nothing is run or written.', '不会真的执行或写入。')));
}
