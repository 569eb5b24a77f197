// The rules in force in a project: adding one, trying a call against them, and where each has fired.

import { ask, type Firing, type Terms } from './api.ts';
import {
  badge,
  beside,
  card,
  type Child,
  choice,
  facts,
  field,
  form,
  h,
  heading,
  link,
  list,
  pager,
  primary,
  prose,
  refresh,
  set,
  time,
} from './dom.ts';
import { code } from './helps.ts';
import { chosenProject, projectName, projectPicker } from './projects.ts';
import { counted, t } from './words.ts';

export async function rules(details: URLSearchParams): Promise<Child[]> {
  const project = chosenProject(details);
  const answer = await ask('rules', { project, page: Number(details.get('page')) });
  const items = answer.rows.map((rule) => {
    const fired =
      rule.fired > 0 ? t('fired ', '已触发 ') + counted(rule.fired, 'time', '次') : t('has not fired', '尚未触发');
    const about = facts(effect(rule), projectName(rule.project), project && fired);
    return [h('div', link(rule.text, 'rule', { path: rule.path }), about), badge(rule.action)];
  });
  const broken = answer.broken.map(({ path, problem }) => [beside('warning', 'warn', h('code', path), facts(problem))]);
  return [
    heading(
      t('Rules', '规则'),
      t(
        'What an agent must keep to. Each call is checked before it runs.',
        '智能体必须遵守的约定。每次调用执行前都会检查。',
      ),
      projectPicker('rules', project, ['', t('Every project', '所有项目')]),
    ),
    broken.length > 0 && card(t('Not enforced', '未生效'), list(broken, '')),
    card('', list(items, t('No rules yet. Add one below.', '还没有规则。可以在下面添加。'))),
    pager(answer, 'rules', details),
    h('div.columns', adding(project), trying(project)),
  ];
}

export function effect(terms: Terms): HTMLElement {
  return h('span', ...prose(t(...terms.effect)));
}

export function firings(rows: Firing[]): HTMLElement {
  const item = ({ mark, at, session, title, call }: Firing): Child[] => [
    h(
      'div',
      link(call ? code(call) : t('A call', '一次调用'), 'session', { id: session, mark: String(mark) }),
      facts(title, time(at)),
    ),
  ];
  return card(t('Where it fired', '触发记录'), list(rows.map(item), t('It has not fired yet.', '尚未触发。')));
}

/** A key of a rule, with its label and an example of its value. One without an example is a switch. */
interface Key {
  key: string;
  label: string;
  example?: string;
}

const triggers = (): Key[] => [
  { key: 'command', label: t('Running a command', '执行命令'), example: 'npm install' },
  { key: 'path', label: t('Writing to', '写入文件'), example: 'src/generated/**' },
  { key: 'read', label: t('Reading', '读取文件'), example: '.env*' },
  { key: 'finish', label: t('Ending a turn that changed code', '结束改动了代码的一轮') },
];

/** Each with the triggers that it goes with. */
const conditions = (): (Key & { on: string[] })[] => [
  {
    key: 'require',
    on: ['command', 'finish'],
    label: t('Until this has passed', '直到此命令通过'),
    example: 'make check',
  },
  { key: 'branch', on: ['command', 'path'], label: t('Only on the branch', '仅限分支'), example: 'main' },
  {
    key: 'matches',
    on: ['command'],
    label: t('Only if its text matches', '仅当命令文本匹配'),
    example: 'Co-Authored-By',
  },
  {
    key: 'message',
    on: ['command'],
    label: t('Unless the commit message matches', '除非提交信息匹配'),
    example: '^(feat|fix): ',
  },
  { key: 'adds', on: ['path'], label: t('Only if an added line matches', '仅当新增的行匹配'), example: '@ts-ignore' },
  { key: 'with', on: ['path'], label: t('Unless this changes too', '除非此文件也改动'), example: 'CHANGELOG.md' },
  { key: 'new', on: ['path'], label: t('Only if the file is new', '仅当文件是新建的') },
];

/** A choice among `keys`, and the field for the value of the chosen one. */
function trigger(keys: Key[], kindLabel: string, label: string): [HTMLSelectElement, HTMLInputElement] {
  const kind = choice(
    kindLabel,
    keys.map((each): [string, string] => [each.key, each.label]),
  );
  const words = set(field(label), { spellcheck: false });
  const follow = (): void => {
    const example = keys.find(({ key }) => key === kind.value)?.example;
    set(words, { placeholder: example ?? '', required: example !== undefined, disabled: example === undefined });
  };
  kind.addEventListener('change', follow);
  follow();
  return [kind, words];
}

function valueOf(input: HTMLInputElement): string | boolean {
  return input.type === 'checkbox' ? input.checked : input.disabled || input.value;
}

function adding(project: string): HTMLElement {
  const [kind, words] = trigger(
    triggers(),
    t('Kind of rule', '规则类型'),
    t('The command or path of the rule', '规则的命令或路径'),
  );
  const fields = conditions().map(({ key, on, label, example }) => {
    const input = set(field(label), example ? { placeholder: example, spellcheck: false } : { type: 'checkbox' });
    return { key, on, input, row: h('label.row', label, input) };
  });
  const fitting = (): typeof fields => fields.filter(({ on }) => on.includes(kind.value));
  const rows = h('div');
  const follow = (): void => rows.replaceChildren(...fitting().map(({ row }) => row));
  kind.addEventListener('change', follow);
  follow();
  const action = choice(t('What happens', '处理方式'), [
    ['block', t('Block it', '拦截')],
    ['ask', t('Ask me first', '先问我')],
    ['remind', t('Only remind the agent', '只提醒智能体')],
  ]);
  const text = set(field(t('What the agent should do instead', '智能体应该怎么做')), { required: true });
  const add = async (): Promise<void> => {
    const given = Object.fromEntries(fitting().map(({ key, input }) => [key, valueOf(input)]));
    const when = { ...given, [kind.value]: valueOf(words), action: action.value };
    await ask('addRule', { project, when, text: text.value });
    refresh();
  };
  const submit = primary(h('button', t('Add the rule', '添加规则')));
  const optional = h('details', h('summary', t('Conditions', '条件')), rows);
  return card(
    t('Add a rule', '添加规则'),
    form(add, h('div.row', kind, words), h('div.row', optional), h('div.row', text), h('div.row', action, submit)),
  );
}

function trying(project: string): HTMLElement {
  const examples: Record<string, string> = { command: 'npm install', path: 'src/api.ts: // @ts-ignore', read: '.env' };
  const calls = triggers().flatMap(({ key, label }) => (examples[key] ? [{ key, label, example: examples[key] }] : []));
  const [kind, words] = trigger(
    calls,
    t('Kind of call', '调用类型'),
    t('The command or path to try', '要试的命令或路径'),
  );
  const result = set(h('div'), { ariaLive: 'polite' });
  const judge = async (): Promise<void> => {
    const verdicts = await ask('tryRules', { project, trigger: { [kind.value]: words.value } });
    const lines = verdicts.map(({ action, text }) => h('p', badge(action), ' ', ...prose(text)));
    result.replaceChildren(...(lines.length > 0 ? lines : [h('p.good', t('No rule applies.', '没有规则适用。'))]));
  };
  return card(
    t('Try a command or a path', '试一条命令或一个路径'),
    form(judge, kind, words, h('button', t('Try', '试一试'))),
    result,
    h('p.muted', t('Nothing is run or written.', '不会真的执行或写入。')),
  );
}
