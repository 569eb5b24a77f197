// The dialog that shows what an undo would do, and then does exactly that.

import { ask, Collision, type Plan, type Skip } from './api.ts';
import { button, type Child, h, present, primary, prose, refresh, set } from './dom.ts';
import { code } from './helps.ts';
import { t } from './words.ts';

interface Undo {
  root: string;
  id: string;
  /** With no file named, all of them. */
  only: string[];
  /** Only the files that were lost in the call. */
  lost?: boolean;
}

/** A button that shows what an undo would do, and does it once the user agrees. */
export function undoButton(label: string, undo: Undo): HTMLButtonElement {
  return button(label, async () => {
    const plan = await ask('undo', undo);
    const dialog = set(h('dialog'), { ariaLabel: t('Undo', '撤销') });
    dialog.addEventListener('close', () => dialog.remove());
    document.body.append(dialog);
    dialog.showModal();
    showPreview(dialog, undo, plan, null);
  });
}

function showPreview(dialog: HTMLDialogElement, undo: Undo, plan: Plan, notice: Child): void {
  const body = [notice, turnOf(plan), ...effects(plan, false)];
  if (!acts(plan)) {
    const leavesNothing = plan.skipped.length + plan.unsure.length === 0;
    const already = leavesNothing && h('p', t('The files are already as they were.', '文件已经是原来的样子。'));
    fill(dialog, t('Nothing to take back', '没有可撤销的内容'), [...body, already], t('Close', '关闭'));
    return;
  }
  const go = button(t('Go ahead', '确认'), async () => {
    go.disabled = true;
    try {
      await carryOut(dialog, undo, plan);
    } catch (error) {
      // A failure is shown on the page, which the dialog would hide.
      dialog.close();
      throw error;
    }
  });
  const bounds = h('p.muted', t('No other file is touched.', '不会改动其他任何文件。'));
  fill(dialog, question(plan), [...body, bounds], t('Cancel', '取消'), primary(go));
}

async function carryOut(dialog: HTMLDialogElement, undo: Undo, shown: Plan): Promise<void> {
  try {
    showResult(dialog, await ask('undo', { ...undo, shown: shown.plan }));
  } catch (error) {
    if (!(error instanceof Collision)) throw error;
    const why = t(
      'Files have changed since the preview, so nothing was taken back. This is how it stands now.',
      '预览之后文件又有变动，因此没有撤销任何内容。以下是最新的预览。',
    );
    showPreview(dialog, undo, await ask('undo', undo), set(h('p.warn', why), { role: 'alert' }));
  }
}

function showResult(dialog: HTMLDialogElement, done: Plan): void {
  const wayBack = t(
    'This undo is listed under Undo, where it can be taken back too.',
    '这次撤销已列在“撤销”页中，同样可以撤回。',
  );
  dialog.addEventListener('close', refresh);
  fill(
    dialog,
    acts(done) ? t('Done', '已完成') : t('Nothing was changed', '没有任何改动'),
    [turnOf(done), ...effects(done, true), done.id && h('p.muted', wayBack)],
    t('Close', '关闭'),
  );
}

/** The focus goes to the button that closes, so that a key pressed twice agrees to nothing unread. */
function fill(dialog: HTMLDialogElement, title: string, body: Child[], closing: string, go?: Child): void {
  const close = button(closing, () => dialog.close());
  dialog.replaceChildren(h('h2', title), ...present(body), h('div.row', close, go));
  close.focus();
}

function acts({ restored, removed, refs }: Plan): boolean {
  return restored.length + removed.length + refs.length > 0;
}

function question({ restored, removed }: Plan): string {
  if (removed.length > 0) return t('This undo removes files. Go ahead?', '这次撤销会移除文件，要继续吗？');
  if (restored.length > 0) return t('Restore these files?', '要恢复这些文件吗？');
  return t('Bring these back?', '要找回这些内容吗？');
}

function turnOf({ prompt }: Plan): Child {
  return prompt && h('p.muted', t(`From the turn “${prompt}”`, `始于“${prompt}”这一轮`));
}

function effects({ restored, removed, refs, skipped, unsure, commitsSince }: Plan, isDone: boolean): Child[] {
  const group = (title: string, items: string[]): Child =>
    items.length > 0 && h('div', h('p', title), h('ul', ...items.map((item) => h('li', ...prose(item)))));
  return [
    group(
      isDone ? t('Restored:', '已恢复：') : t('These get their earlier content back:', '这些文件将恢复为之前的内容：'),
      restored.map(code),
    ),
    group(
      isDone
        ? t('Removed:', '已移除：')
        : t('These were not there before, and are removed:', '这些文件原本不存在，将被移除：'),
      removed.map(code),
    ),
    group(
      isDone
        ? t('Back in git:', '已在 Git 中找回：')
        : t('These branches and stashes come back:', '这些分支和储藏将被找回：'),
      refs.map(code),
    ),
    group(
      t('These stay as they are:', '这些保持不变：'),
      skipped.map(([path, { why, cause }]) => `${code(path)} · ${cause ?? whySkipped(why)}`),
    ),
    group(
      t(
        'These stay, since the changes may be yours. Each can be taken back by its own button:',
        '这些改动可能是你做的，因此保留。可以用各文件自己的按钮单独撤销：',
      ),
      unsure.map(code),
    ),
    commitsSince !== null &&
      h(
        'p.warn',
        t(
          'Git has moved since. Only files are put back, and commits stay.',
          'Git 此后有变动。只恢复文件，提交保持不变。',
        ),
      ),
  ];
}

function whySkipped(why: Skip): string {
  return {
    changedSince: t('someone else has changed it since', '此后有别人改动过'),
    partly: t('it goes back only as far as someone else’s edit', '只恢复到别人修改之后的状态'),
    checkedOut: t('a checkout, pull, merge or rebase brought it', '它来自检出、拉取、合并或变基'),
    notKept: t('its earlier content was not kept', '之前的内容没有保存'),
    tooLarge: t('it is too large to be kept', '太大，无法保存'),
    onlyCopy: t('it is the only copy of work of yours', '它是你的内容的唯一副本'),
    inUse: t('a running program has it open; stop that, and undo again', '有程序正在使用它；请先停止该程序，再撤销'),
    outside: t('it lies outside the working copy', '它不在工作副本内'),
    history: t('commits and checkouts are not taken back', '提交和检出不会被撤销'),
    failed: t('writing it failed', '写入失败'),
  }[why];
}
