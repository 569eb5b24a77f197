// What has been typed or chosen, and not saved. It lasts as long as the tab, through links, reloads and redraws.

const PREFIX = 'steersman ';

export function draft(key: string): string | null {
  return sessionStorage.getItem(PREFIX + key);
}

export function keep(key: string, value: string): string {
  sessionStorage.setItem(PREFIX + key, value);
  return value;
}

/** Forgets each draft whose key is `group`, a space and a name. */
export function discard(group: string): void {
  for (const key of Object.keys(sessionStorage))
    if (key.startsWith(`${PREFIX}${group} `)) sessionStorage.removeItem(key);
}

/** Gives a control its draft, and keeps what is entered from now on. */
export function kept<Control extends HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement>(
  key: string,
  control: Control,
): Control {
  const box = control instanceof HTMLInputElement && control.type === 'checkbox' ? control : null;
  const earlier = draft(key);
  if (earlier !== null && box) box.checked = earlier === 'true';
  else if (earlier !== null) control.value = earlier;
  control.addEventListener('input', () => keep(key, box ? String(box.checked) : control.value));
  return control;
}
