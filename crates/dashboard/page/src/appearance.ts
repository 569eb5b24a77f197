// The language and the theme: DSH's inside its page, and otherwise the user's choice.

import { ask } from './api.ts';
import { button, type Child } from './dom.ts';
import { language, setLanguage, setWords, t } from './words.ts';

const root = document.documentElement;
/** Only a page of our own origin may frame this one. */
const host = window.frameElement?.ownerDocument.documentElement;

/** Sets both, and calls `redraw` whenever DSH changes its language. */
export async function appear(redraw: () => void): Promise<void> {
  setWords(await ask('words', {}));
  if (host) return follow(host, redraw);
  const theme = localStorage.getItem('steersman-theme');
  if (theme) root.dataset.theme = theme;
  const settings = await ask('settings', {});
  setLanguage(localStorage.getItem('steersman-language') ?? settings.language ?? navigator.language);
}

function follow(outer: HTMLElement, redraw: () => void): void {
  const copy = (): void => {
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

/** DSH has switches of its own. */
export function switches(redraw: () => void): Child[] {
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
