import { ask } from './api.js';
import { button } from './dom.js';
import { setLanguage, t } from './words.js';
const root = document.documentElement;
const host = window.frameElement?.ownerDocument.documentElement;
export async function appear(redraw) {
    if (host)
        return follow(host, redraw);
    const theme = localStorage.getItem('steersman-theme');
    if (theme)
        root.dataset.theme = theme;
    const { language } = await ask('settings').catch(() => ({ language: 'auto' }));
    setLanguage(localStorage.getItem('steersman-language') ?? (language === 'auto' ? navigator.language : language));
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
    const language = button(t('中文', 'English'), () => {
        localStorage.setItem('steersman-language', t('zh', 'en'));
        setLanguage(t('zh', 'en'));
        redraw();
        document.querySelector('button')?.focus();
    });
    const theme = button(t('Light / dark', '浅色 / 深色'), () => {
        const present = root.dataset.theme ?? (matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light');
        root.dataset.theme = present === 'dark' ? 'light' : 'dark';
        localStorage.setItem('steersman-theme', root.dataset.theme);
    });
    return host ? [] : [language, theme];
}
