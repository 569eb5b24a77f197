import { ask } from './api.js';
import { button } from './dom.js';
import { language, setLanguage, setWords, t } from './words.js';
const root = document.documentElement;
const host = window.frameElement?.ownerDocument.documentElement;
export async function appear(redraw) {
    setWords(await ask('words', {}));
    if (host)
        return follow(host, redraw);
    const theme = localStorage.getItem('steersman-theme');
    if (theme)
        root.dataset.theme = theme;
    const settings = await ask('settings', {});
    setLanguage(localStorage.getItem('steersman-language') ?? settings.language ?? navigator.language);
}
function follow(outer, redraw) {
    const copy = () => {
        root.dataset.theme = outer.style.colorScheme;
        setLanguage(outer.lang);
    };
    root.classList.add('embedded');
    copy();
    const watcher = new MutationObserver(() => {
        copy();
        redraw();
    });
    watcher.observe(outer, { attributeFilter: ['lang', 'style'] });
    addEventListener('pagehide', () => watcher.disconnect());
}
export function switches(redraw) {
    const other = button(t('page-other-language'), () => {
        setLanguage(language() === 'en' ? 'zh' : 'en');
        localStorage.setItem('steersman-language', language());
        redraw();
        document.querySelector('button')?.focus();
    });
    const theme = button(t('page-light-dark'), () => {
        const present = root.dataset.theme ?? (matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light');
        root.dataset.theme = present === 'dark' ? 'light' : 'dark';
        localStorage.setItem('steersman-theme', root.dataset.theme);
    });
    return host ? [] : [other, theme];
}
