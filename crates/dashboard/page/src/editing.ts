// Changing a lesson or a rule. An open editor is a draft, so it is there again when the user comes back.

import { tell } from './alerts.ts';
import { ask, Collision, type Edited } from './api.ts';
import { button, changer, h, primary, refresh, set } from './dom.ts';
import { discard, draft, keep, kept } from './drafts.ts';
import { t } from './words.ts';

export function remover(path: string, stamp: string): HTMLElement {
  return changer(t('page-remove'), async () => {
    await ask('archiveLesson', { path, stamp });
    tell(t('page-removed-to-archive'));
  });
}

/** Notes which editor is open, and which state it began from. */
export function beginEdit(path: string, editor: 'file' | 'form', stamp: string): void {
  keep(`${path} editor`, editor);
  keep(`${path} stamp`, draft(`${path} stamp`) ?? stamp);
}

export function cancelButton(path: string): HTMLElement {
  return button(t('page-cancel'), () => {
    discard(path);
    refresh();
  });
}

/** If the lesson has changed meanwhile, nothing is saved, and its new text is shown in `theirs`. */
export async function saveEdit(
  path: string,
  theirs: HTMLElement,
  save: (stamp: string) => Promise<Edited>,
): Promise<void> {
  try {
    const { redacted } = await save(draft(`${path} stamp`) ?? '');
    if (redacted) tell(t('page-saved-redacted'));
    discard(path);
    refresh();
  } catch (error) {
    const current = error instanceof Collision && (await ask('lesson', { path }));
    if (!current || current.source === null) throw error;
    // Now that the user has been shown the other text, saving again is their choice.
    keep(`${path} stamp`, current.stamp);
    const advice = t('page-edit-collision');
    theirs.replaceChildren(h('p.warn', advice), h('pre', current.source));
  }
}

export function fileEditor(path: string, source: string): HTMLElement {
  const editor = kept(`${path} file`, set(h('textarea.file'), { value: source, ariaLabel: t('page-the-lesson') }));
  const theirs = set(h('div'), { role: 'status' });
  const save = (): Promise<void> =>
    saveEdit(path, theirs, (stamp) => ask('saveLesson', { path, text: editor.value, stamp }));
  return h('div', editor, h('div.row', primary(button(t('page-save'), save)), cancelButton(path)), theirs);
}
