// What each call changed, and taking that back.

import { type Account, ask, type Touched } from './api.ts';
import {
  attempt,
  badge,
  card,
  type Child,
  choice,
  diff,
  facts,
  fold,
  h,
  heading,
  link,
  list,
  narrow,
  pager,
  primary,
  prose,
  time,
} from './dom.ts';
import { code, named } from './helps.ts';
import { shortly } from './projects.ts';
import { undoButton } from './undo.ts';
import { t } from './words.ts';

/** The differences of further files are fetched when they are unfolded. */
const UNFOLDED = 5;

export async function snapshots(details: URLSearchParams): Promise<Child[]> {
  const answer = await ask('snapshots', { root: details.get('root'), page: Number(details.get('page')) });
  const { root, copies } = answer;
  const picker = choice(
    t('Folder', '文件夹'),
    copies.map((copy) => [copy, shortly(copy)]),
    root,
  );
  picker.addEventListener('change', () => narrow('snapshots', { root: picker.value }));
  const items = answer.rows.map(({ account, count }) => {
    const names = account.files.map(({ path }) => path);
    const files = h('span', ...prose(named({ names, count })));
    const removes = account.files.some(({ how }) => how === 'removed');
    return [
      h('div', link(titleOf(account), 'snapshot', { root, id: account.id }), facts(files, time(account.at))),
      h(
        'div.row',
        removes && h('span.badge.removed', t('removed files', '删除了文件')),
        account.isUndone && badge('undone'),
      ),
    ];
  });
  const whenEmpty = answer.isOn
    ? t(
        'No snapshots yet. One is taken before each call that may change a file.',
        '还没有快照。每次可能改动文件的调用之前都会保存一个。',
      )
    : t('Snapshots are off. Set `snapshots.enabled` to have undo.', '快照已关闭。开启 `snapshots.enabled` 才能撤销。');
  return [
    heading(
      t('Undo', '撤销'),
      t(
        'A snapshot is taken before each change. Open one to see it, or to get a file back.',
        '每次改动前都会保存快照。打开一个即可查看改动或找回文件。',
      ),
      copies.length > 0 && picker,
    ),
    card('', list(items, whenEmpty)),
    pager(answer, 'snapshots', details),
  ];
}

function titleOf({ author, summary }: Account): string {
  return {
    agent: t(`The agent ran ${code(summary)}`, `智能体执行了 ${code(summary)}`),
    undo: t('You took changes back', '你撤销了改动'),
    outside: t('Changes by you or another program', '你或其他程序做的改动'),
  }[author];
}

export async function snapshot(details: URLSearchParams): Promise<Child[]> {
  const [root, id] = [details.get('root') ?? '', details.get('id') ?? ''];
  const answer = await ask('snapshot', { root, id, page: Number(details.get('page')) });
  const { at, session, isUndone, files } = answer.account;
  const about = facts(
    shortly(root),
    time(at),
    session && link(t('Its session', '所在会话'), 'session', { id: session }),
  );
  const all = undoButton(reachOf(answer.account), { root, id, only: [] });
  return [
    heading(titleOf(answer.account), about, isUndone && badge('undone'), all),
    ...files.map((file, number) => fileCard(root, id, file, number < UNFOLDED)),
    pager(answer, 'snapshot', details),
  ];
}

/** An undo by a snapshot goes on through what the same hand has done since in the same session. */
function reachOf({ author }: Account): string {
  return {
    agent: t('Undo this and the session’s later changes…', '撤销这次及该会话此后的改动…'),
    undo: t('Take back this undo and the session’s later ones…', '撤回这次及该会话此后的撤销…'),
    outside: t('Undo these changes…', '撤销这些改动…'),
  }[author];
}

function fileCard(root: string, id: string, { path, how, isUnsure }: Touched, open: boolean): HTMLElement {
  const content = h('div');
  const label = h('span', h('code', path), ' ', badge(how), ' ', isUnsure && badge('unsure'));
  const folder = fold(`file-${path}`, label, content);
  const load = async (): Promise<void> => {
    const difference = await ask('difference', { root, id, path });
    content.replaceChildren(
      difference.kind === 'text' ? diff(difference.patch) : h('p.muted', whyUnshown(difference.kind)),
    );
  };
  folder.addEventListener('toggle', () => void attempt(load), { once: true });
  folder.open = open;
  const action = {
    removed: t('Bring it back…', '找回…'),
    edited: t('Undo this edit…', '撤销这次修改…'),
    added: t('Remove it…', '移除…'),
  }[how];
  const undo = undoButton(action, { root, id, only: [path] });
  return h('section.card.file', how === 'removed' ? primary(undo) : undo, folder);
}

function whyUnshown(kind: 'secret' | 'opaque' | 'notKept'): string {
  return {
    secret: t(
      'This file holds secrets, so its content is never shown. Undo works on it all the same.',
      '这个文件含有机密，因此不显示内容，但撤销对它同样有效。',
    ),
    opaque: t('This file is not text, or is too large to show.', '这个文件不是文本，或者太大，无法显示。'),
    notKept: t('One of its versions was not kept.', '它的某个版本没有保存。'),
  }[kind];
}
