import { ask, Collision } from './api.js';
import { button, h, present, primary, prose, refresh, set } from './dom.js';
import { code } from './helps.js';
import { t } from './words.js';
export function undoButton(label, wish) {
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
function preview(undo) {
    return ask('undo', { undo, shown: null });
}
function showPreview(dialog, undo, plan, notice) {
    const all = { ...undo, all: true };
    const widen = async () => showPreview(dialog, all, await preview(all), null);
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
        }
        catch (error) {
            dialog.close();
            throw error;
        }
    });
    const bounds = h('p.muted', t('page-undo-no-other-file-touched'));
    fill(dialog, question(plan), [...body, bounds], t('page-cancel'), primary(go));
}
async function carryOut(dialog, undo, shown) {
    try {
        showResult(dialog, await ask('undo', { undo, shown: shown.plan }));
    }
    catch (error) {
        if (!(error instanceof Collision))
            throw error;
        const why = t('page-undo-files-changed-since-preview');
        showPreview(dialog, undo, await preview(undo), set(h('p.warn', why), { role: 'alert' }));
    }
}
function showResult(dialog, done) {
    const wayBack = t('page-undo-way-back');
    dialog.addEventListener('close', refresh);
    fill(dialog, acts(done) ? t('page-done') : t('page-undo-nothing-was-changed'), [turnOf(done), ...effects(done, true), done.id && h('p.muted', wayBack)], t('page-close'));
}
function fill(dialog, title, body, closing, go) {
    const close = button(closing, () => dialog.close());
    dialog.replaceChildren(h('h2', title), ...present(body), h('div.row', close, go));
    close.focus();
}
function acts({ restored, removed, refs }) {
    return restored.length + removed.length + refs.length > 0;
}
function question({ restored, removed }) {
    if (removed.length > 0)
        return t('page-undo-ask-remove');
    if (restored.length > 0)
        return t('page-undo-ask-restore');
    return t('page-undo-ask-refs');
}
function turnOf({ prompt }) {
    return prompt && h('p.muted', t('page-from-turn', { prompt }));
}
function effects({ restored, removed, refs, skipped, unsure, commitsSince }, isDone) {
    const group = (title, items) => items.length > 0 && h('div', h('p', title), h('ul', ...items.map((item) => h('li', ...prose(item)))));
    return [
        group(isDone ? t('page-restored') : t('page-undo-will-restore'), restored.map(code)),
        group(isDone ? t('page-removed') : t('page-undo-will-remove'), removed.map(code)),
        group(isDone ? t('page-undo-back-in-git') : t('page-undo-will-bring-refs'), refs.map(code)),
        group(t('page-undo-skipped'), skipped.map(({ path, why }) => `${code(path)} · ${why}`)),
        group(t('page-undo-unsure'), unsure.map(code)),
        commitsSince !== null && h('p.warn', t('page-undo-git-moved-since')),
    ];
}
