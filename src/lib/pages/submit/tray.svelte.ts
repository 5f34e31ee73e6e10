import type { Summary } from '$lib/domain/crowd/summary.ts';
import { fetchIndex, fetchWithdrawn } from '$lib/data/client.ts';
import type { Taken } from '$lib/data/dropped-files.ts';
import { ownRuns } from '$lib/data/own-runs.svelte.ts';
import { isWithdrawn, withdrawnProblem } from '$lib/domain/result/withdrawal.ts';
import { Draft, savedDrafts } from './draft.svelte.ts';

/** Everything that the visitor has brought to the form. */
class Tray {
  drafts: Draft[] = $state.raw([]);
  refusals: Taken['refusals'] = $state.raw([]);
  /** Files whose run another had already brought. */
  repeats: string[] = $state.raw([]);
  /** The gallery's rows. The form works without them, but cannot say what a run would change. */
  index: Summary[] | null = $state.raw(null);
  checking = $state(false);
  chosen: string | null = $state(null);

  /** The draft that the figures draw. */
  shown = $derived(this.drafts.find(({ run }) => run.id === this.chosen) ?? this.drafts.at(-1));

  /** From the form only: the run stays among the reader's own. */
  remove(draft: Draft) {
    this.drafts = this.drafts.filter((other) => other !== draft);
    draft.discard();
    this.repeats = [];
  }

  /** No run is called valid before the gallery has been asked whether it has it, or withdrew it. */
  async take({ runs, refusals = [], copies = [] }: Pick<Taken, 'runs'> & Partial<Taken>) {
    [this.refusals, this.repeats] = [refusals, []];
    if (runs.length === 0) return;
    this.checking = true;
    const [withdrawn] = await Promise.all([fetchWithdrawn().catch(() => null), this.#refresh()]);
    this.checking = false;
    for (const { source, ...run } of [...runs, ...copies]) {
      const isHere = this.drafts.some((draft) => draft.run.id === run.id);
      if (withdrawn && isWithdrawn(run, withdrawn)) {
        this.refusals = [...this.refusals, { source, problems: [withdrawnProblem(run.id)] }];
        new Draft(run, source).discard();
      } else if (isHere) this.repeats = [...this.repeats, source];
      else this.drafts = [...this.drafts, new Draft(run, source)];
      this.chosen = run.id;
    }
    this.#settle();
  }

  /** After a reload. */
  async restore() {
    const saved = savedDrafts().flatMap(({ id, source }) => {
      const run = ownRuns.find(id);
      return run ? { ...run, source } : [];
    });
    if (this.drafts.length === 0 && saved.length > 0) await this.take({ runs: saved });
  }

  async sendAll() {
    await Promise.all(this.drafts.map((draft) => draft.send()));
    this.#settle();
    void this.#refresh();
  }

  async #refresh() {
    this.index = await fetchIndex().catch(() => this.index);
  }

  /** What the gallery has is no longer a draft, nor a private run. */
  #settle() {
    for (const draft of this.drafts) {
      if (draft.status === 'unsent' && this.index?.some(({ id }) => id === draft.run.id))
        draft.status = 'listed';
      if (!draft.inGallery) continue;
      draft.discard();
      ownRuns.forget([draft.run.id]);
    }
  }
}

/** Outlives the page, so that following a link and coming back loses nothing. */
export const tray = new Tray();
