import { afterNavigate, goto } from '$app/navigation';

/** The address's query as state. A prerendered page has none, so it is null until the page is live. */
export class Query {
  search: string | null = $state(null);

  /** Our own changes are already shown; applying them again late would undo fast typing. */
  #pending = 0;

  constructor() {
    afterNavigate(() => {
      if (this.#pending === 0) this.search = location.search;
    });
  }

  get(name: string): string | null {
    // eslint-disable-next-line svelte/prefer-svelte-reactivity -- read once and thrown away
    return new URLSearchParams(this.search ?? '').get(name);
  }

  async go(search: string, replaceState = false): Promise<void> {
    this.search = search;
    this.#pending++;
    await goto(location.pathname + search, { replaceState, keepFocus: true, noScroll: true });
    this.#pending--;
  }
}
