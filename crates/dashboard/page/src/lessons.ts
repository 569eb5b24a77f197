import { ask, type LessonPage, type LessonRow, type Terms, type Version } from './api.ts';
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
  diff,
  prose,
  rendered,
  set,
} from './dom.ts';
import { draft } from './drafts.ts';
import { beginEdit, cancelButton, fileEditor, saveEdit } from './editing.ts';
import { chosenProject, projectOptions } from './projects.ts';
import { ruleForm } from './rule-form.ts';
import { firings, reachOf } from './rules.ts';
import { promptTrial } from './trials.ts';
import { t, term } from './words.ts';

export async function lessons(details: URLSearchParams): Promise<Child[]> {
  const [query, project, archived] = [
    details.get('query') ?? '',
    details.get('project') ?? '',
    details.get('archived') === 'true',
  ];
  const answer = await ask('lessons', { query, project, archived, page: Number(details.get('page')) });
  const words = field(t('page-search-lessons'), query);
  const options: [string, string][] = [
    ['', t('page-all-lessons')],
    ['*', t('page-lessons-for-every-project')],
    ...projectOptions(),
  ];
  const projects = choice(t('page-project'), options, project);
  const old = set(h('input'), { type: 'checkbox', checked: archived });
  const filter = (): void =>
    narrow('lessons', { query: words.value, project: projects.value, archived: String(old.checked) });
  for (const control of [projects, old]) control.addEventListener('change', filter);

  const whenEmpty = query || project || archived ? t('page-lessons-no-lesson-matches') : t('page-lessons-none');
  return [
    heading(`${t('page-lessons')} (${answer.total.toLocaleString()})`, t('page-lessons-about')),
    form(filter, words, h('button', t('page-search')), projects, h('label', old, ' ', t('page-archived'))),
    card('', list(answer.rows.map(row), whenEmpty)),
    pager(answer, 'lessons', details),
    promptTrial(project && project !== '*' ? project : chosenProject(new URLSearchParams())),
  ];
}

function row({ id, title, isWithheld }: LessonRow): Child[] {
  return [
    h('div', link(title, 'lesson', { path: id.path }), facts(term(id.kind), reachOf(id))),
    isWithheld && badge('withheld'),
  ];
}

export async function lesson(details: URLSearchParams): Promise<Child[]> {
  const answer = await ask('lesson', { path: details.get('path') ?? '' });
  const { source, stamp, rule, doubt } = answer;
  const { id, title, learnt, standing, record } = answer.lesson;
  const { path } = id;
  const text = card('', editorOf(answer) ?? rendered(answer.html, 'markdown'));
  const editButton = (label: string, editor: 'file' | 'form'): HTMLElement =>
    button(label, () => {
      beginEdit(path, editor, stamp);
      text.replaceChildren(editorOf(answer) ?? '');
      text.querySelector('textarea')?.focus();
    });
  const controls =
    source === null
      ? [badge('archived'), changer(t('page-restore'), () => ask('restoreLesson', { path, version: null, stamp }))]
      : [
          editButton(t('page-edit'), rule ? 'form' : 'file'),
          rule && editButton(t('page-edit-file'), 'file'),
          changer(rule ? t('page-remove') : t('page-archive'), () => ask('archiveLesson', { path, stamp })),
        ];
  const kind = rule ? h('span', ...prose(rule.effect)) : term(id.kind);
  return [
    heading(title, facts(kind, reachOf(id), learnt && t('page-learnt-automatically'), h('code', id.name)), ...controls),
    doubt && h('p.warn', t('page-withheld-since', { why: t(`page-doubt-${doubt}`) })),
    text,
    rule
      ? firings(rule.firings)
      : card(t('page-lessons-has-it-helped'), h('p', badge(standing), ' ', outcomes(record))),
    history(answer.versions, (version) => versionControls(path, stamp, version)),
  ];
}

/** The editor that the user has open on it, if any. */
function editorOf({ lesson: { id }, source, rule }: LessonPage): HTMLElement | null {
  const [{ path }, editor] = [id, draft(`${id.path} editor`)];
  if (source === null || !editor) return null;
  if (editor === 'file' || !rule) return fileEditor(path, source);
  const theirs = set(h('div'), { role: 'status' });
  const save = (terms: Terms, text: string): Promise<void> =>
    saveEdit(path, theirs, (stamp) => ask('saveRule', { path, terms, text, stamp }));
  const project = id.project ?? chosenProject(new URLSearchParams());
  return h(
    'div',
    ruleForm({ ...rule, group: path, project, label: t('page-save'), save }, null, cancelButton(path)),
    theirs,
  );
}

function versionControls(path: string, stamp: string, { number: version }: Version): Child[] {
  const place = h('div');
  const show = button(t('page-show-version'), async () => {
    const { html, patch } = await ask('earlierLesson', { path, version });
    place.replaceChildren(rendered(html, 'markdown'), h('div.muted', t('page-changes-since')), diff(patch));
  });
  return [
    h(
      'div.row',
      show,
      changer(t('page-lessons-go-back'), () => ask('restoreLesson', { path, version, stamp })),
    ),
    place,
  ];
}
