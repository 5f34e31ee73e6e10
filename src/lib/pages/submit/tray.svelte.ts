import type { Summary } from '$lib/domain/crowd/summary.ts';
import { fetchIndex, fetchWithdrawn } from '$lib/data/client.ts';
import type { Taken } from '$lib/data/dropped-files.ts';
import { ownRuns } from '$lib/data/own-runs.svelte.ts';
import type { Run } from '$lib/domain/result/schema.ts';
import { isWithdrawn, withdrawnProblem } from '$lib/domain/result/withdrawal.ts';
import { runDate } from '$lib/domain/text/words.ts';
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

  /** Takes a draft off the form. Its run stays among the reader's own. */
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
      const here = this.drafts.find((draft) => draft.run.id === run.id);
      if (withdrawn && isWithdrawn(run, withdrawn)) {
        this.refusals = [...this.refusals, { source, problems: [withdrawnProblem(run.id)] }];
        new Draft(run, source).discard();
      } else if (here) {
        this.repeats = [...this.repeats, source];
        here.name ||= run.result.submission?.name ?? '';
        here.note ||= run.result.submission?.note ?? '';
        here.instance ||= run.result.submission?.instance_type ?? '';
      } else this.drafts = [...this.drafts, new Draft(run, source)];
      this.chosen = run.id;
    }
    this.#settle();
  }

  /** Brings back the drafts after a reload, and adds the reader's own run that a link asks for. */
  async restore(askedId = '') {
    const saved = savedDrafts().flatMap(({ id, source }) => {
      const run = ownRuns.find(id);
      return run ? { ...run, source } : [];
    });
    if (this.drafts.length === 0 && saved.length > 0) await this.take({ runs: saved });
    const asked = ownRuns.find(askedId);
    if (this.drafts.some(({ run }) => run.id === askedId)) this.chosen = askedId;
    else if (asked) await this.takeKept(asked, `The run of ${runDate(asked.result.run.date)}`);
  }

  /** A name in this browser's storage may be that of a private file, so it is offered as a label is. */
  takeKept({ id, result }: Run, source: string) {
    const label = result.submission?.name ?? result.label;
    const submission = result.submission && { ...result.submission, name: null };
    return this.take({ runs: [{ id, result: { ...result, label, submission }, source }] });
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
