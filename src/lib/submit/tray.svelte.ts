import type { Summary } from '../analysis/summary.ts';
import { fetchIndex } from '../data/client.ts';
import { forgetPrivateRuns, keepPrivateRuns, privateRun } from '../data/private-runs.ts';
import { MAX_INPUT_BYTES } from '../result/limits.ts';
import { fileProblem, type Problem } from '../result/problem.ts';
import { readResults } from '../result/read.ts';
import type { Run } from '../result/schema.ts';
import { Draft } from './draft.svelte.ts';

const UNREADABLE = fileProblem('This cannot be read. If it is a folder, choose the files in it.');

/** Everything that the visitor has brought to the form. */
class Tray {
  drafts: Draft[] = $state.raw([]);
  refusals: { source: string; problems: Problem[] }[] = $state.raw([]);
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
    // Other pages can then draw it, and a reload does not lose it.
    if (!privateRun(run.id)) keepPrivateRuns([run]);
    this.show(run.id);
  }

  remove(draft: Draft) {
    this.drafts = this.drafts.filter((other) => other !== draft);
    forgetPrivateRuns([draft.run.id]);
  }

  #read(input: string | Uint8Array, source: string) {
    for (const reading of readResults(input)) {
      if (reading.ok) this.#add(reading.run, source);
      else this.refusals = [...this.refusals, { source, problems: reading.problems }];
    }
  }

  takeText(text: string) {
    this.refusals = [];
    if (text.trim() === '') return;
    this.#read(text, 'Pasted text');
    this.#consultGallery();
  }

  async takeFiles(files: File[]) {
    this.refusals = [];
    for (const file of files) {
      const bytes = await file
        .slice(0, MAX_INPUT_BYTES + 1)
        .arrayBuffer()
        .catch(() => null);
      if (bytes) this.#read(new Uint8Array(bytes), file.name);
      else this.refusals = [...this.refusals, { source: file.name, problems: [UNREADABLE] }];
    }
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
    // A private copy would hide the published one, with its name and note.
    forgetPrivateRuns(this.drafts.filter(({ inGallery }) => inGallery).map(({ run }) => run.id));
  }

  async sendAll() {
    await Promise.all(this.drafts.map((draft) => draft.send()));
    await this.#consultGallery();
  }
}

/** Outlives the page, so that following a link and coming back loses nothing typed. */
export const tray = new Tray();
