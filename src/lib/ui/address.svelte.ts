/**
 * The page's state lives in its address, as `#anchor&name=value`. A browser never sends the
 * fragment, which may come from a private run. The query only ever names published runs.
 */
import { afterNavigate, beforeNavigate, goto } from '$app/navigation';
import { page } from '$app/state';
import { onMount } from 'svelte';
import { on } from 'svelte/events';
import { parametersIn, parametersText, textsOf, valueOf } from './codec.ts';
import type { Field, Parameters } from './codec.ts';

/** Browsers refuse to rewrite the address as often as a slider moves. */
const WRITE_DELAY_MS = 150;

const IN_QUERY = ['id', 'ids', 'machine'];

export const fragment = (anchor: string, parameters: Parameters): string =>
  `#${[anchor, parametersText(parameters)].filter(Boolean).join('&')}`;

function parse({ pathname: path, search, hash }: Location | HTMLAnchorElement) {
  const [, anchor = '', state = ''] = hash.match(/^#(?:([^&=]*)(?:&|$))?(.*)/) ?? [];
  const runs = Object.entries(parametersIn(search)).filter(([name]) => IN_QUERY.includes(name));
  return { path, anchor, parameters: { ...Object.fromEntries(runs), ...parametersIn(state) } };
}

class Address {
  #at: ReturnType<typeof parse> | null = $state.raw(null);
  #timer: ReturnType<typeof setTimeout> | undefined;
  /** Our own changes are already shown; reading them back late would undo fast typing. */
  #pushing = 0;
  /** The anchor that the reader was sent to, until it has been drawn. */
  #sought = '';

  /** A prerendered page has no address, so this is null until the page is live. */
  get parameters(): Parameters | null {
    return this.#at && this.#at.path === page.url.pathname ? this.#at.parameters : null;
  }

  /** Leaves other parameters as they are. `replace` keeps it out of the history, as while typing. */
  change(changes: Parameters, replace = false): void {
    const { anchor, parameters } = this.#at ?? parse(location);
    this.#go(anchor, { ...parameters, ...changes }, replace);
  }

  /** Scrolls to the anchor of the link that was followed, if it is there yet. */
  reveal(): void {
    const target = this.#sought && document.getElementById(this.#sought);
    if (!target) return;
    this.#sought = '';
    target.scrollIntoView();
    target.tabIndex = -1;
    target.focus({ preventScroll: true });
  }

  /** For the root layout. */
  follow(): void {
    beforeNavigate(({ type }) => this.#settle(type !== 'popstate'));
    afterNavigate(({ type }) => {
      const [visit] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
      this.#read(type === 'enter' ? visit?.type === 'navigate' : type !== 'popstate');
    });
    onMount(() => on(document, 'click', (event) => this.#onclick(event), { capture: true }));
    onMount(() =>
      on(window, 'popstate', ({ state }) => {
        this.#settle(false);
        // An entry without a state is new: the reader has pasted a link over this one.
        if (location.pathname === this.#at?.path) this.#read(!state);
      })
    );
  }

  #read(isArrival: boolean): void {
    if (this.#pushing > 0) return;
    this.#at = parse(location);
    this.#sought = isArrival ? this.#at.anchor : '';
    this.reveal();
  }

  get #href(): string {
    const { path, anchor, parameters } = this.#at ?? parse(location);
    return path + fragment(anchor, parameters).replace(/^#$/, '');
  }

  /** Ends the wait before a write. The router's replaceState would forget the fragment on Back. */
  #settle(write: boolean): void {
    if (this.#timer && write)
      History.prototype.replaceState.call(history, history.state, '', this.#href);
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  async #go(anchor: string, parameters: Parameters, replace: boolean): Promise<void> {
    if (!replace) this.#settle(true);
    this.#at = { path: location.pathname, anchor, parameters };
    if (replace) return void (this.#timer ??= setTimeout(() => this.#settle(true), WRITE_DELAY_MS));
    this.#pushing++;
    await goto(this.#href, { keepFocus: true, noScroll: true }).finally(() => this.#pushing--);
  }

  /** Within a page, a link to an anchor keeps the state, which the browser's own jump would drop. */
  async #onclick(event: MouseEvent): Promise<void> {
    this.#settle(true);
    const link = (event.target as Element).closest('a');
    if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey)
      return;
    const isHere = link.origin === location.origin && link.pathname === location.pathname;
    if (!isHere || !link.hash || !(link.hash + location.hash).includes('=')) return;
    event.preventDefault();
    const { anchor, parameters } = parse(link);
    const staysPut = link.closest('[data-sveltekit-noscroll]');
    await this.#go(anchor, { ...(anchor && this.parameters), ...parameters }, false);
    this.#sought = anchor;
    if (anchor) this.reveal();
    else if (!staysPut) scrollTo(0, 0);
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
