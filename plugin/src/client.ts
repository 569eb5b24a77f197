// Runs in DSH's web page, as a plain script. It adds a section to Settings that frames the dashboard.

interface Slots {
  inject(slot: string, register: () => unknown): unknown;
  register(entry: { name: string; id: string; order: number; label(): string }, component: () => unknown): unknown;
}

type Require = (name: 'react') => { createElement(tag: string, properties: object): unknown };

declare const window: Record<
  '__ModuleLoader__',
  { load(plugin: { id: string; factory(require: Require): object }): void }
>;

window['__ModuleLoader__'].load({
  id: 'dsh-steersman',
  factory: (require) => ({
    inject: ['slots'],
    apply({ slots }: { slots: Slots }): void {
      const style = { width: '100%', height: '100%', minHeight: '70vh', border: 0 };
      const frame = (): unknown =>
        require('react').createElement('iframe', { src: '/steersman/', title: 'Steersman', style });
      const entry = { name: 'settings.section', id: 'steersman', order: 90, label: () => 'Steersman' };
      slots.inject(entry.name, () => slots.register(entry, frame));
    },
  }),
});
