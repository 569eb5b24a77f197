// The dialog that shows what an undo would do, and then does exactly that.

import { ask, Collision, type Plan, type Undo } from './api.ts';
import { button, type Child, h, present, primary, prose, refresh, set } from './dom.ts';
import { code } from './helps.ts';
import { t } from './words.ts';

/** A button that shows what an undo would do, and does it once the user agrees. */
export function undoButton(label: string, wish: Pick<Undo, 'root' | 'id'> & Partial<Undo>): HTMLButtonElement {
  const undo = { only: [], lost: false, all: false, ...wish };
  return button(label, async () => {
    const plan = await preview(undo);
    const dialog = set(h('dialog'), { ariaLabel: t('page-undo') });
    dialog.addEventListener('close', () => dialog.remove());
    document.body.append(dialog);
    dialog.showModal();
    showPreview(dialog, undo, plan, null);
  });
}

function preview(undo: Undo): Promise<Plan> {
  return ask('undo', { undo, shown: null });
}

function showPreview(dialog: HTMLDialogElement, undo: Undo, plan: Plan, notice: Child): void {
  const all = { ...undo, all: true };
  const widen = async (): Promise<void> => showPreview(dialog, all, await preview(all), null);
  const offer = plan.unsure.length > 0 && h('p', button(t('page-undo-include-unsure'), widen));
  const body = [notice, turnOf(plan), ...effects(plan, false), offer];
  if (!acts(plan)) {
    const leavesNothing = plan.skipped.length + plan.unsure.length === 0;
    const already = leavesNothing && h('p', t('page-undo-already-so'));
    fill(dialog, t('page-undo-nothing'), [...body, already], t('page-close'));
    return;
  }
  const go = button(t('page-go-ahead'), async () => {
    go.disabled = true;
    try {
      await carryOut(dialog, undo, plan);
    } catch (error) {
      // A failure is shown on the page, which the dialog would hide.
      dialog.close();
      throw error;
    }
  });
  const bounds = h('p.muted', t('page-undo-no-other-file-touched'));
  fill(dialog, question(plan), [...body, bounds], t('page-cancel'), primary(go));
}

async function carryOut(dialog: HTMLDialogElement, undo: Undo, shown: Plan): Promise<void> {
  try {
    showResult(dialog, await ask('undo', { undo, shown: shown.plan }));
  } catch (error) {
    if (!(error instanceof Collision)) throw error;
    const why = t('page-undo-files-changed-since-preview');
    showPreview(dialog, undo, await preview(undo), set(h('p.warn', why), { role: 'alert' }));
  }
}

function showResult(dialog: HTMLDialogElement, done: Plan): void {
  const wayBack = t('page-undo-way-back');
  dialog.addEventListener('close', refresh);
  fill(
    dialog,
    acts(done) ? t('page-done') : t('page-undo-nothing-was-changed'),
    [turnOf(done), ...effects(done, true), done.id && h('p.muted', wayBack)],
    t('page-close'),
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
  if (removed.length > 0) return t('page-undo-ask-remove');
  if (restored.length > 0) return t('page-undo-ask-restore');
  return t('page-undo-ask-refs');
}

function turnOf({ prompt }: Plan): Child {
  return prompt && h('p.muted', t('page-from-turn', { prompt }));
}

function effects({ restored, removed, refs, skipped, unsure, commitsSince }: Plan, isDone: boolean): Child[] {
  const group = (title: string, items: string[]): Child =>
    items.length > 0 && h('div', h('p', title), h('ul', ...items.map((item) => h('li', ...prose(item)))));
  return [
    group(isDone ? t('page-restored') : t('page-undo-will-restore'), restored.map(code)),
    group(isDone ? t('page-removed') : t('page-undo-will-remove'), removed.map(code)),
    group(isDone ? t('page-undo-back-in-git') : t('page-undo-will-bring-refs'), refs.map(code)),
    group(
      t('page-undo-skipped'),
      skipped.map(({ path, why }) => `${code(path)} · ${why}`),
    ),
    group(t('page-undo-unsure'), unsure.map(code)),
    commitsSince !== null && h('p.warn', t('page-undo-git-moved-since')),
  ];
}
