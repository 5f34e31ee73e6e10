import type { Summary } from '../analysis/summary.ts';
import { fetchIndex } from '../data/client.ts';
import { takeFiles, type Taken } from '../data/dropped-files.ts';
import { ownRuns } from '../data/own-runs.svelte.ts';
import type { Run } from '../result/schema.ts';
import { Draft } from './draft.svelte.ts';

/** Everything that the visitor has brought to the form. */
class Tray {
  drafts: Draft[] = $state.raw([]);
  refusals: Taken['refusals'] = $state.raw([]);
  /** The gallery's rows. The form works without them. */
  index: Summary[] = $state.raw([]);
  #chosen: string | null = $state(null);

  /** The draft that the figures draw. */
  shown = $derived(this.drafts.find(({ run }) => run.id === this.#chosen) ?? this.drafts.at(-1));

  show(id: string) {
    this.#chosen = id;
  }

  #add(run: Run, source: string) {
    if (!this.drafts.some((draft) => draft.run.id === run.id)) {
      this.drafts = [...this.drafts, new Draft(run, source)];
    }
    this.show(run.id);
  }

  remove(draft: Draft) {
    this.drafts = this.drafts.filter((other) => other !== draft);
    ownRuns.forget([draft.run.id]);
  }

  async takeFiles(files: File[]) {
    const { runs, refusals } = await takeFiles(files);
    this.refusals = refusals;
    for (const { id, result, source } of runs) this.#add({ id, result }, source);
    await this.#consultGallery();
  }

  takeRun(run: Run, source: string) {
    this.refusals = [];
    this.#add(run, source);
    this.#consultGallery();
  }

  async #consultGallery() {
    if (this.drafts.length === 0) return;
    this.index = await fetchIndex().catch(() => this.index);
    for (const draft of this.drafts) {
      const isListed = this.index.some(({ id }) => id === draft.run.id);
      if (isListed && draft.status === 'unsent') draft.status = 'duplicate';
    }
  }

  async sendAll() {
    await Promise.all(this.drafts.map((draft) => draft.send()));
    await this.#consultGallery();
  }
}

/** Outlives the page, so that following a link and coming back loses nothing typed. */
export const tray = new Tray();
