import { ask } from './api.js';
import { beside, card, changer, facts, h, heading, link, list, pager, primary, prose, time, } from './dom.js';
import { code, named } from './helps.js';
import { projectName } from './projects.js';
import { undoButton } from './undo.js';
import { t } from './words.js';
export function lossTitle(call, files) {
    return t('page-loss-title', { call: code(call), files: named(files) });
}
export function lossState({ loss }) {
    if (loss?.state === 'open') {
        const files = named(loss.files);
        return loss.canComeBack ? t('page-loss-open', { files }) : t('page-loss-unkept', { files });
    }
    const states = {
        back: t('page-loss-back'),
        rewritten: t('page-loss-rewritten'),
        gone: t('page-loss-gone'),
    };
    return loss ? states[loss.state] : '';
}
export function rescue({ root, snapshot, loss }) {
    const canHelp = loss?.state === 'open' && loss.canComeBack;
    return canHelp && primary(undoButton(t('page-bring-back'), { root, id: snapshot, lost: true }));
}
export function lossRow({ id, at, moment, session, title, project }) {
    if (moment.kind !== 'changed' || moment.loss?.state !== 'open')
        return [];
    const { call, root, snapshot, loss } = moment;
    const origin = session && link(title || t('page-its-session'), 'session', { id: session, moment: String(id) });
    const about = facts(origin, project && projectName(project), time(at), !loss.canComeBack && h('span', ...prose(lossState(moment))));
    const dismiss = changer(t('page-dismiss'), () => ask('dismissLoss', { root, snapshot }));
    return [
        beside('warning', 'bad', ...prose(lossTitle(call, loss.files)), about),
        h('div.row', dismiss, rescue(moment)),
    ];
}
export async function losses(details) {
    const answer = await ask('losses', { page: Number(details.get('page')) });
    return [
        heading(t('page-losses-title'), t('page-losses-about')),
        card('', list(answer.rows.map(lossRow), t('page-losses-none'))),
        pager(answer, 'losses', details),
    ];
}
