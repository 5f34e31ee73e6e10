/** What an address names. The last answer stays until the next has arrived whole. */
export class Fetched<Value> {
  value: Value | null = $state.raw(null);
  failed = $state(false);
  #attempts = $state(0);

  /** `key` is null until the address is known. */
  constructor(key: () => string | null, fetchBy: (key: string) => Promise<Value>) {
    const wanted = $derived(key());
    $effect(() => {
      void this.#attempts;
      if (wanted === null) return;
      let current = true;
      fetchBy(wanted).then(
        (value) => current && ([this.value, this.failed] = [value, false]),
        () => (this.failed ||= current)
      );
      return () => (current = false);
    });
  }

  retry = () => this.#attempts++;
}
