import { badge, beside, h, prose } from './dom.js';
import { named } from './helps.js';
import { t } from './words.js';
export function receipt({ changed, files, checks, git, concerns }) {
    const unlisted = changed.count - files.length;
    const element = beside('receipt', 'muted', h('strong', t('page-receipt')), changed.count === 0 && h('p', t('page-receipt-unchanged')), ...files.map(fileLine), unlisted > 0 &&
        h('p', ...prose(files.length > 0
            ? t('page-receipt-more-files', { count: unlisted })
            : t('page-changed-files', { files: named(changed) }))), ...checks.map(checkLine), ...(git ? gitLines(git) : []), ...concerns.map((concern) => h('p.warn', ...prose(concern))));
    element.classList.add('receipt');
    return element;
}
function fileLine({ path, change, added, removed }) {
    return h('p', badge(change), ' ', h('code', path), added + removed > 0 && h('span.muted', ` +${added} −${removed}`));
}
function checkLine({ command, kind, outcome, fresh, partial, tally }) {
    const remarks = [kind === 'test' && tally && t('page-receipt-tally', tally), !fresh && t('page-receipt-stale')];
    return h('p', badge(outcome), ' ', h('code', command), ' ', partial && badge('partial'), ...remarks.map((remark) => remark && h('span.muted', ` · ${remark}`)));
}
function gitLines({ commits, unpushed, uncommitted, usersFiles }) {
    const files = (names) => ({ files: named({ names, count: names.length }) });
    return [
        ...commits.map(({ id, subject }) => h('p', h('span.badge', t('page-receipt-committed')), ' ', h('code', id), ' ', subject)),
        unpushed > 0 && h('p.muted', t('page-receipt-unpushed', { count: unpushed })),
        usersFiles.length > 0 && h('p.muted', ...prose(t('page-receipt-users-files', files(usersFiles)))),
        uncommitted.length > 0 && h('p.muted', ...prose(t('page-receipt-uncommitted', files(uncommitted)))),
    ];
}
