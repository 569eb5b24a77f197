import { ask } from './api.js';
import { attempt, badge, button, card, choice, diff, facts, fold, h, heading, link, list, narrow, pager, present, primary, prose, refresh, set, time, } from './dom.js';
import { code, named } from './helps.js';
import { shortly } from './projects.js';
import { t } from './words.js';
const UNFOLDED = 5;
export async function snapshots(details) {
    const answer = await ask('snapshots', { root: details.get('root'), page: Number(details.get('page')) });
    const { root, copies } = answer;
    const picker = choice(t('Folder', '文件夹'), copies.map((copy) => [copy, shortly(copy)]), root);
    picker.addEventListener('change', () => narrow('snapshots', { root: picker.value }));
    const items = answer.rows.map(({ account, count }) => {
        const names = account.files.map(({ path }) => path);
        const files = h('span', ...prose(named({ names, count })));
        const removes = account.files.some(({ how }) => how === 'removed');
        return [
            h('div', link(titleOf(account), 'snapshot', { root, id: account.id }), facts(files, time(account.at))),
            h('div.row', removes && h('span.badge.removed', t('removed files', '删除了文件')), account.isUndone && badge('undone')),
        ];
    });
    const whenEmpty = answer.isOn
        ? t('No snapshots yet. One is taken before each call that may change a file.', '还没有快照。每次可能改动文件的调用之前都会保存一个。')
        : t('Snapshots are off. Set `snapshots.enabled` to have undo.', '快照已关闭。开启 `snapshots.enabled` 才能撤销。');
    return [
        heading(t('Undo', '撤销'), t('A snapshot is taken before each change. Open one to see it, or to get a file back.', '每次改动前都会保存快照。打开一个即可查看改动或找回文件。'), copies.length > 0 && picker),
        card('', list(items, whenEmpty)),
        pager(answer, 'snapshots', details),
    ];
}
function titleOf({ author, summary }) {
    return {
        agent: t(`The agent ran ${code(summary)}`, `智能体执行了 ${code(summary)}`),
        undo: t('You took changes back', '你撤销了改动'),
        outside: t('Changes by you or another program', '你或其他程序做的改动'),
    }[author];
}
export async function snapshot(details) {
    const [root, id] = [details.get('root') ?? '', details.get('id') ?? ''];
    const answer = await ask('snapshot', { root, id, page: Number(details.get('page')) });
    const { at, session, isUndone, files } = answer.account;
    const about = facts(shortly(root), time(at), session && link(t('Its session', '所在会话'), 'session', { id: session }));
    const all = undoButton(t('Undo this and all later changes…', '撤销这次及此后的全部改动…'), { root, id, only: [] });
    return [
        heading(titleOf(answer.account), about, isUndone && badge('undone'), all),
        ...files.map((file, number) => fileCard(root, id, file, number < UNFOLDED)),
        pager(answer, 'snapshot', details),
    ];
}
function fileCard(root, id, { path, how }, open) {
    const content = h('div');
    const folder = fold(`file-${path}`, h('span', h('code', path), ' ', badge(how)), content);
    const load = async () => {
        const difference = await ask('difference', { root, id, path });
        content.replaceChildren(difference.kind === 'text' ? diff(difference.patch) : h('p.muted', whyUnshown(difference.kind)));
    };
    folder.addEventListener('toggle', () => void attempt(load), { once: true });
    folder.open = open;
    const label = {
        removed: t('Bring it back…', '找回…'),
        edited: t('Undo this edit…', '撤销这次修改…'),
        added: t('Remove it…', '移除…'),
    }[how];
    const undo = undoButton(label, { root, id, only: [path] });
    return h('section.card.file', how === 'removed' ? primary(undo) : undo, folder);
}
function whyUnshown(kind) {
    return {
        secret: t('This file holds secrets, so its content is never shown. Undo works on it all the same.', '这个文件含有机密，因此不显示内容，但撤销对它同样有效。'),
        opaque: t('This file is not text, or is too large to show.', '这个文件不是文本，或者太大，无法显示。'),
        notKept: t('One of its versions was not kept.', '它的某个版本没有保存。'),
    }[kind];
}
export function undoButton(label, undo) {
    return button(label, async () => confirm(undo, await ask('undo', { ...undo, preview: true })));
}
function confirm(undo, plan) {
    const dialog = set(h('dialog'), { ariaLabel: t('Undo', '撤销') });
    const fill = (title, body, ...controls) => {
        dialog.replaceChildren(h('h2', title), ...present(body), h('div.row', ...controls));
        dialog.querySelector('button')?.focus();
    };
    const close = (label) => button(label, () => dialog.close());
    const go = primary(button(t('Go ahead', '确认'), () => carryOut()));
    const carryOut = async () => {
        go.disabled = true;
        const done = await ask('undo', { ...undo, preview: false }).catch((error) => {
            dialog.close();
            throw error;
        });
        const way = done.id &&
            h('p.muted', t('This undo is listed under Undo, where it can be taken back too.', '这次撤销已列在“撤销”页中，同样可以撤回。'));
        dialog.addEventListener('close', refresh);
        fill(done.id ? t('Done', '已完成') : t('Nothing was changed', '没有任何改动'), [...effects(done, true), way], close(t('Close', '关闭')));
    };
    dialog.addEventListener('close', () => dialog.remove());
    document.body.append(dialog);
    dialog.showModal();
    if (plan.restored.length + plan.removed.length > 0) {
        const question = plan.removed.length > 0
            ? t('This undo removes files. Go ahead?', '这次撤销会移除文件，要继续吗？')
            : t('Restore these files?', '要恢复这些文件吗？');
        const bounds = h('p.muted', t('No other file is touched.', '不会改动其他任何文件。'));
        fill(question, [...effects(plan, false), bounds], close(t('Cancel', '取消')), go);
    }
    else {
        const already = plan.skipped.length === 0 && h('p', t('The files are already as they were.', '文件已经是原来的样子。'));
        fill(t('Nothing to take back', '没有可撤销的内容'), [already, ...effects(plan, false)], close(t('Close', '关闭')));
    }
}
function effects({ restored, removed, skipped, commitsSince }, isDone) {
    const group = (title, files) => files.length > 0 && h('div', h('p', title), h('ul', ...files.map((file) => h('li', ...prose(file)))));
    return [
        group(isDone ? t('Restored:', '已恢复：') : t('These get their earlier content back:', '这些文件将恢复为之前的内容：'), restored.map(code)),
        group(isDone
            ? t('Removed:', '已移除：')
            : t('These were not there before, and are removed:', '这些文件原本不存在，将被移除：'), removed.map(code)),
        group(t('These stay as they are:', '这些文件保持不变：'), skipped.map(([path, { why, cause }]) => `${code(path)} · ${cause ?? whySkipped(why)}`)),
        commitsSince !== null &&
            h('p.warn', t('Git has moved since. Only files are put back, and commits stay.', 'Git 此后有变动。只恢复文件，提交保持不变。')),
    ];
}
function whySkipped(why) {
    return {
        changedSince: t('someone else has changed it since', '此后有别人改动过'),
        notKept: t('its earlier content was not kept', '之前的内容没有保存'),
        tooLarge: t('it is too large to be kept', '太大，无法保存'),
        onlyCopy: t('it is the only copy', '这是唯一的副本'),
        failed: t('writing it failed', '写入失败'),
    }[why];
}
