import { attempt } from './alerts.js';
import { ask } from './api.js';
import { badge, card, choice, diff, facts, fold, h, heading, link, list, narrow, pager, primary, prose, time, } from './dom.js';
import { code, named } from './helps.js';
import { draft, keep } from './drafts.js';
import { chosenProject, shortly } from './projects.js';
import { undoButton } from './undo.js';
import { t } from './words.js';
const UNFOLDED = 5;
export async function snapshots(details) {
    const project = chosenProject(details);
    const answer = await ask('snapshots', {
        root: details.get('root') ?? draft(`root of ${project}`),
        project,
        page: Number(details.get('page')),
    });
    const { root, copies } = answer;
    keep(`root of ${project}`, root);
    const picker = choice(t('page-folder'), copies.map((copy) => [copy, shortly(copy, copies)]), root);
    picker.addEventListener('change', () => narrow('snapshots', { root: picker.value }));
    const turns = [...Map.groupBy(answer.list.rows, ({ account }) => account.turn).values()];
    const whenEmpty = answer.isOn ? t('page-snapshots-none') : t('page-snapshots-off');
    return [
        heading(t('page-undo'), t('page-snapshots-about'), copies.length > 0 && picker),
        turns.length === 0 && card('', list([], whenEmpty)),
        ...turns.map((rows) => turnCard(root, rows)),
        pager(answer.list, 'snapshots', details),
    ];
}
function turnCard(root, rows) {
    const item = ({ account, names, count, removes, hasUnsure }) => [
        h('div', link(titleOf(account), 'snapshot', { root, id: account.id }), facts(count > 0 && h('span', ...prose(named({ names, count }))), time(account.at))),
        h('div.row', hasUnsure && badge('unsure'), removes && h('span.badge.removed', t('page-removed-files')), account.isUndone && badge('undone')),
    ];
    const first = rows[0]?.account;
    const top = first?.author === 'agent' &&
        h('div.heading.prompt', h('p', first.prompt || t('page-turn-without-prompt')), rows.some(({ account }) => !account.isUndone) && undoButton(t('page-undo-from-turn'), { root, id: first.turn }));
    return card('', top, list(rows.map(item), ''));
}
function titleOf({ author, summary }) {
    return {
        agent: t('page-author-agent', { summary: code(summary) }),
        undo: t('page-author-undo'),
        outside: t('page-author-outside'),
    }[author];
}
export async function snapshot(details) {
    const [root, id] = [details.get('root') ?? '', details.get('id') ?? ''];
    const answer = await ask('snapshot', { root, id, page: Number(details.get('page')) });
    const { at, session, isUndone, prompt, author } = answer.account;
    const about = facts(author === 'agent' && prompt && t('page-from-turn', { prompt }), shortly(root), time(at), session && link(t('page-its-session'), 'session', { id: session }));
    const all = undoButton(reachOf(answer.account), { root, id });
    return [
        heading(titleOf(answer.account), about, isUndone && badge('undone'), all),
        ...answer.files.rows.map((file, number) => fileCard(root, id, file, number < UNFOLDED)),
        pager(answer.files, 'snapshot', details),
    ];
}
function reachOf({ author }) {
    return {
        agent: t('page-undo-from-call'),
        undo: t('page-undo-from-undo'),
        outside: t('page-snapshots-undo-these-changes'),
    }[author];
}
function fileCard(root, id, { path, how, isUnsure }, open) {
    const content = h('div');
    const label = h('span', h('code', path), ' ', badge(how), ' ', isUnsure && badge('unsure'));
    const folder = fold(`file-${path}`, label, content);
    const load = async () => {
        const difference = await ask('difference', { root, id, path });
        content.replaceChildren(difference.kind === 'text' ? diff(difference.patch) : h('p.muted', whyUnshown(difference.kind)));
    };
    folder.addEventListener('toggle', () => void attempt(load), { once: true });
    folder.open = open;
    const action = {
        removed: t('page-bring-back'),
        edited: t('page-snapshots-undo-this-edit'),
        added: t('page-remove-it'),
    }[how];
    const undo = undoButton(action, { root, id, only: [path] });
    return h('section.card.file', how === 'removed' ? primary(undo) : undo, folder);
}
function whyUnshown(kind) {
    return {
        secret: t('page-diff-secret'),
        opaque: t('page-diff-opaque'),
        notKept: t('page-diff-not-kept'),
    }[kind];
}
