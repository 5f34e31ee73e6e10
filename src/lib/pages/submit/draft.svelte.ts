import { recallJson, store, storedUnder } from '$lib/data/storage.ts';
import { problemText } from '$lib/domain/result/problem.ts';
import { validateResult } from '$lib/domain/result/read.ts';
import type { Run } from '$lib/domain/result/schema.ts';
import { sendResult } from './send.ts';

const PREFIX = 'syscost:draft:';

/** The drafts that were on the form when it was last open: each run's id, and where it came from. */
export const savedDrafts = () =>
  storedUnder(PREFIX).map((id) => ({ id, source: String(recallJson(PREFIX + id)?.source) }));

/** A valid run on its way to the gallery, with the name and note that its owner is giving it. */
export class Draft {
  /** A label or a file's name never fills this in, as neither was chosen to be public. */
  name = $state('');
  note = $state('');
  instance = $state('');
  /** Each run needs its own consent, because a tick does not cover files that come after it. */
  consented = $state(false);
  /** `listed` was in the gallery when it came; `duplicate` turned out to be when it was sent. */
  status: 'unsent' | 'sending' | 'stored' | 'duplicate' | 'listed' = $state('unsent');
  failure = $state('');

  /** What would be published, or what is wrong with the name or note. */
  reading = $derived.by(() =>
    this.#readWith({
      name: this.name,
      note: this.note,
      instance_type: this.instance.trim() || null
    })
  );
  /** What is unusual about the run, and apart from that, about the name and note. */
  runFlags = $derived.by(() => flagsOf(this.#readWith(null)));
  wordFlags = $derived(flagsOf(this.reading).filter((flag) => !this.runFlags.includes(flag)));
  inGallery = $derived(!['unsent', 'sending'].includes(this.status));

  constructor(
    readonly run: Run,
    /** The file it came from. */
    readonly source: string
  ) {
    const saved = recallJson(PREFIX + run.id);
    this.name = saved?.name ?? run.result.submission?.name ?? '';
    this.note = saved?.note ?? run.result.submission?.note ?? '';
    this.instance = saved?.instance ?? run.result.submission?.instance_type ?? '';
  }

  #readWith(submission: Run['result']['submission']) {
    return validateResult({ ...this.run.result, label: undefined, submission });
  }

  /** Keeps what was typed, so that a reload does not lose it. */
  save(): void {
    const { source, name, note, instance } = this;
    store(PREFIX + this.run.id, JSON.stringify({ source, name, note, instance }));
  }

  discard(): void {
    store(PREFIX + this.run.id, null);
  }

  async send(): Promise<void> {
    if (!this.reading.ok || !this.consented || this.status !== 'unsent') return;
    [this.status, this.failure] = ['sending', ''];
    const receipt = await sendResult(this.reading.run.result);
    this.status = 'outcome' in receipt ? receipt.outcome : 'unsent';
    if ('problems' in receipt) this.failure = receipt.problems.map(problemText).join(' ');
  }
}

const flagsOf = (reading: ReturnType<typeof validateResult>) => (reading.ok ? reading.flags : []);
