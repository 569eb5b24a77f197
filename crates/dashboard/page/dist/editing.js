import { tell } from './alerts.js';
import { ask, Collision } from './api.js';
import { button, changer, h, primary, refresh, set } from './dom.js';
import { discard, draft, keep, kept } from './drafts.js';
import { t } from './words.js';
export function remover(path, stamp) {
    return changer(t('page-remove'), async () => {
        await ask('archiveLesson', { path, stamp });
        tell(t('page-removed-to-archive'));
    });
}
export function beginEdit(path, editor, stamp) {
    keep(`${path} editor`, editor);
    keep(`${path} stamp`, draft(`${path} stamp`) ?? stamp);
}
export function cancelButton(path) {
    return button(t('page-cancel'), () => {
        discard(path);
        refresh();
    });
}
export async function saveEdit(path, theirs, save) {
    try {
        const { redacted } = await save(draft(`${path} stamp`) ?? '');
        if (redacted)
            tell(t('page-saved-redacted'));
        discard(path);
        refresh();
    }
    catch (error) {
        const current = error instanceof Collision && (await ask('lesson', { path }));
        if (!current || current.source === null)
            throw error;
        keep(`${path} stamp`, current.stamp);
        const advice = t('page-edit-collision');
        theirs.replaceChildren(h('p.warn', advice), h('pre', current.source));
    }
}
export function fileEditor(path, source) {
    const editor = kept(`${path} file`, set(h('textarea.file'), { value: source, ariaLabel: t('page-the-lesson') }));
    const theirs = set(h('div'), { role: 'status' });
    const save = () => saveEdit(path, theirs, (stamp) => ask('saveLesson', { path, text: editor.value, stamp }));
    return h('div', editor, h('div.row', primary(button(t('page-save'), save)), cancelButton(path)), theirs);
}
