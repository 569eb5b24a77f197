import { ask, Collision, type LessonEntry, type Source } from './api.ts';
import {
  badge,
  button,
  card,
  changer,
  type Child,
  choice,
  facts,
  field,
  form,
  h,
  heading,
  history,
  link,
  list,
  narrow,
  outcomes,
  pager,
  refresh,
  rendered,
  set,
} from './dom.ts';
import { projectName, projectOptions } from './projects.ts';
import { effect, firings } from './rules.ts';
import { t, term } from './words.ts';

export async function lessons(details: URLSearchParams): Promise<Child[]> {
  const [query, project, archived] = [
    details.get('query') ?? '',
    details.get('project') ?? '',
    details.get('archived') === 'true',
  ];
  const answer = await ask('lessons', { query, project, archived, page: Number(details.get('page')) });
  const words = field(t('Search lessons', '搜索经验'), query);
  const options: [string, string][] = [
    ['', t('All lessons', '全部经验')],
    ['*', t('For every project', '所有项目通用')],
    ...projectOptions(),
  ];
  const projects = choice(t('Project', '项目'), options, project);
  const old = set(h('input'), { type: 'checkbox', checked: archived });
  const filter = (): void =>
    narrow('lessons', { query: words.value, project: projects.value, archived: String(old.checked) });
  for (const control of [projects, old]) control.addEventListener('change', filter);

  const whenEmpty =
    query || project || archived
      ? t('No lesson matches.', '没有匹配的经验。')
      : t(
          'No lessons yet. They are learnt as the agent fixes errors. To start from past sessions, run `steersman learn`.',
          '还没有经验。智能体修复错误时会自动学习。要从过去的会话开始，请运行 `steersman learn`。',
        );
  return [
    heading(
      `${t('Lessons', '经验')} (${answer.total.toLocaleString()})`,
      t('Short notes that an agent is given when they apply.', '在适用时提供给智能体的简短笔记。'),
    ),
    form(filter, words, h('button', t('Search', '搜索')), projects, h('label', old, t(' Archived', ' 已归档'))),
    card(
      '',
      list(
        answer.rows.map((entry) => [h('div', link(entry.title, 'lesson', { path: entry.path }), about(entry))]),
        whenEmpty,
      ),
    ),
    pager(answer, 'lessons', details),
    rehearsal(project),
  ];
}

function about({ type, project }: LessonEntry): HTMLElement {
  return facts(term(type), projectName(project));
}

/** The box that shows what a prompt would recall in the chosen project. */
function rehearsal(project: string): HTMLElement {
  const [prompt, result] = [field(t('A prompt', '一条提问')), set(h('div'), { ariaLive: 'polite' })];
  const rehearse = async (): Promise<void> => {
    const { lessons: given, text } = await ask('recall', { prompt: prompt.value, project });
    const items = given.map(({ lesson: { name, path, origin }, why }) => [
      h('div', origin ? `${name} (${origin})` : link(name, 'lesson', { path }), facts(why)),
    ]);
    result.replaceChildren(
      list(items, t('Nothing would be recalled.', '不会召回任何经验。')),
      text ? h('pre', text) : '',
    );
  };
  return card(
    t('What would this prompt recall?', '这条提问会召回什么？'),
    form(rehearse, prompt, h('button', t('Try', '试一试'))),
    result,
  );
}

export async function lesson(details: URLSearchParams): Promise<Child[]> {
  const answer = await ask('lesson', { path: details.get('path') });
  const { path, source, rule } = answer;
  const text = card('', rendered(answer.html, 'markdown'));
  const controls = source
    ? [
        button(t('Edit', '编辑'), () => edit(text, path, source)),
        changer(t('Archive', '归档'), 'archiveLesson', { path }),
      ]
    : [badge('archived'), changer(t('Restore', '恢复'), 'restoreLesson', { path })];
  return [
    heading(
      answer.title,
      facts(
        rule ? h('span', badge(rule.action), ' ', effect(rule)) : term(answer.type),
        projectName(answer.project),
        answer.learnt && t('learnt automatically', '自动学到'),
        h('code', answer.name),
      ),
      ...controls,
    ),
    text,
    rule
      ? firings(rule.firings)
      : card(t('Has it helped?', '它有用吗？'), h('p', badge(answer.standing), ' ', outcomes(answer.record))),
    history(answer.versions, ({ number }) => [
      h('div.row', changer(t('Go back to this', '回到此版本'), 'restoreLesson', { path, version: number })),
    ]),
  ];
}

function edit(place: HTMLElement, path: string, { text, stamp: opened }: Source): void {
  const [editor, theirs] = [
    set(h('textarea'), { value: text, ariaLabel: t('The lesson', '经验内容') }),
    set(h('div'), { role: 'status' }),
  ];
  let stamp = opened;
  const save = async (): Promise<void> => {
    try {
      await ask('saveLesson', { path, text: editor.value, stamp });
      refresh();
    } catch (error) {
      const current = error instanceof Collision && (await ask('lesson', { path })).source;
      if (!current) throw error;
      // Now that the user has been shown the other text, saving again is their choice.
      stamp = current.stamp;
      const advice = t(
        'Not saved: this lesson was changed while you were editing. It now reads as below. Save again to replace that, which the history keeps.',
        '未保存：你编辑期间这条经验被改动过，现在的内容如下。再次保存将替换它，旧内容会留在历史中。',
      );
      theirs.replaceChildren(h('p.warn', advice), h('pre', current.text));
    }
  };
  place.replaceChildren(
    editor,
    h('div.row', button(t('Save', '保存'), save), button(t('Cancel', '取消'), refresh)),
    theirs,
  );
  editor.focus();
}
