/**
 * The page's state lives in its address, as `#anchor&name=value`. A browser never sends the
 * fragment, so it may hold what comes from a private run. See docs/links.md.
 */
import { afterNavigate, disableScrollHandling, goto, onNavigate } from '$app/navigation';
import { navigating, page } from '$app/state';
import { onMount } from 'svelte';
import { on } from 'svelte/events';
import { parametersIn, parametersText, textsOf, valueOf } from './codec.ts';
import type { Field, Parameters } from './codec.ts';
import { landOn, release } from './landing.ts';

/** Browsers refuse to rewrite the address as often as a slider moves. */
const BETWEEN_WRITES_MS = 150;

/** The query may only name published runs. */
const IN_QUERY = ['id', 'ids', 'machine'];

export const fragment = (anchor: string, parameters: Parameters): string =>
  `#${[anchor, parametersText(parameters)].filter(Boolean).join('&')}`;

function parse({ pathname: path, search, hash }: Location | HTMLAnchorElement) {
  const [, anchor = '', state = ''] = hash.match(/^#(?:([^&=]*)(?:&|$))?(.*)/) ?? [];
  const runs = Object.entries(parametersIn(search)).filter(([name]) => IN_QUERY.includes(name));
  return { path, anchor, parameters: { ...Object.fromEntries(runs), ...parametersIn(state) } };
}

class Address {
  /** Changes show here at once, and reach the router a little later. */
  #at: ReturnType<typeof parse> | null = $state.raw(null);
  #isUnwritten = false;
  #isWriting = false;

  /** A prerendered page has no address, so this is null until the page is live. */
  get parameters(): Parameters | null {
    return this.#at && this.#at.path === page.url.pathname ? this.#at.parameters : null;
  }

  /** Leaves other parameters as they are. With `replace`, Back does not stop at the change. */
  change(changes: Parameters, replace = false): void {
    const at = this.#at ?? parse(location);
    this.#at = { ...at, parameters: { ...at.parameters, ...changes } };
    release();
    void (replace ? this.#writeSoon() : this.#write(false));
  }

  /** The root layout calls this once. */
  follow(): void {
    onNavigate(({ type }) => {
      if (type === 'goto') disableScrollHandling();
    });
    afterNavigate(({ type }) => {
      const [visit] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
      if (type === 'enter') this.#read(visit?.type === 'navigate');
      else if (type !== 'goto') this.#read(type !== 'popstate');
    });
    onMount(() => on(document, 'click', (event) => this.#onclick(event), { capture: true }));
    onMount(() => on(window, 'wheel', release));
    // The router does not report a link that is pasted over this one. Such an entry has no state.
    onMount(() =>
      on(window, 'popstate', ({ state }) => {
        if (location.pathname === this.#at?.path) this.#read(!state);
      })
    );
  }

  /** After Back or a reload the reader keeps their place. After a link they land on its anchor. */
  #read(isByLink: boolean): void {
    this.#at = parse(location);
    this.#isUnwritten = false;
    landOn(isByLink ? this.#at.anchor : '');
  }

  async #write(replaceState: boolean): Promise<void> {
    this.#isUnwritten = false;
    // A write would cancel the navigation that the reader has begun.
    if (!this.#at || (navigating.type ?? 'goto') !== 'goto') return;
    const { path, anchor, parameters } = this.#at;
    const href = path + fragment(anchor, parameters).replace(/^#$/, '');
    await goto(href, { replaceState, keepFocus: true });
  }

  async #writeSoon(): Promise<void> {
    this.#isUnwritten = true;
    if (this.#isWriting) return;
    this.#isWriting = true;
    // Changes that are made together are written together.
    await Promise.resolve();
    while (this.#isUnwritten) {
      void this.#write(true);
      await new Promise((resolve) => setTimeout(resolve, BETWEEN_WRITES_MS));
    }
    this.#isWriting = false;
  }

  /** Within a page, a link to an anchor keeps the state, which the browser's own jump would drop. */
  async #onclick(event: MouseEvent): Promise<void> {
    const link = (event.target as Element).closest('a');
    if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey)
      return;
    const isHere = link.origin === location.origin && link.pathname === location.pathname;
    if (isHere && link.hash) event.preventDefault();
    if (this.#isUnwritten) await this.#write(true);
    if (!isHere || !link.hash) return;

    const { path, anchor, parameters } = parse(link);
    // A link with parameters resets the other controls of the figure that it leads to.
    const isKept = (name: string) => !(link.hash.includes('=') && name.startsWith(`${anchor}.`));
    const kept = Object.entries(this.parameters ?? {}).filter(([name]) => anchor && isKept(name));
    this.#at = { path, anchor, parameters: { ...Object.fromEntries(kept), ...parameters } };
    await this.#write(link.href === location.href);
    if (!anchor) scrollTo(0, 0);
    landOn(anchor);
  }
}

export const address = new Address();

/**
 * One of a figure's controls, kept in the address. Name it `figure.control`, after the figure's
 * anchor, and that figure's link carries it; a name without a dot is in every link of the page.
 */
export function control<Value>(name: string, field: Field<Value>): { value: Value } {
  const value = $derived(valueOf(field, address.parameters?.[name] ?? []));
  return {
    get value() {
      return value;
    },
    set value(next) {
      if (next !== value) address.change({ [name]: textsOf(field, next) }, true);
    }
  };
}

/**
 * A text box for something that lives in the address: use `bind:value={box.value}`. It shows what
 * the reader typed, until Back, a link or another control changes what `shown` returns.
 */
export function textBox(shown: () => string, take: (typed: string) => void): { value: string } {
  let last: { typed: string; shown: string } | null = $state.raw(null);
  return {
    get value() {
      return last?.shown === shown() ? last.typed : shown();
    },
    set value(typed) {
      take(typed);
      last = { typed, shown: shown() };
    }
  };
}
