/** A value that is fetched again when its inputs change. The old value stays until the new arrives. */
export class Fetched<Value> {
  value: Value | null = $state.raw(null);
  failed = $state(false);
  #attempts = $state(0);

  /** The inputs are the state that `ask` reads before its first await. It may return null to wait. */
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
