/** An answer that follows its question. The last one stays until the next has arrived whole. */
export class Fetched<Value> {
  value: Value | null = $state.raw(null);
  failed = $state(false);
  #attempts = $state(0);

  /** Asks again whenever state that `ask` read before its first await changes. Null asks nothing. */
  constructor(ask: () => Promise<Value> | null) {
    $effect(() => {
      void this.#attempts;
      let current = true;
      ask()?.then(
        (value) => current && ([this.value, this.failed] = [value, false]),
        () => (this.failed ||= current)
      );
      return () => (current = false);
    });
  }

  retry = () => this.#attempts++;
}
