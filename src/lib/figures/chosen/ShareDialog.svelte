<!-- The sender's choice for a figure drawn from a private run: a link with its numbers, or without. -->
<script lang="ts">
  import { listed } from '$lib/domain/text/words.ts';
  import { describeMachine } from '$lib/domain/machine/machine.ts';
  import { counted, formatTime } from '$lib/domain/text/units.ts';
  import { excerptOf, excerptsId } from '$lib/domain/result/excerpt.ts';
  import { headlineOf } from '$lib/domain/result/headline.ts';
  import type { Run } from '$lib/domain/result/schema.ts';
  import type { Parameters } from '$lib/ui/codec.ts';
  import CopyButton from '$lib/ui/CopyButton.svelte';
  import { machineLabel } from '../machine-label.ts';
  import { isPrivate, WITHHELD, type Subject } from './sharing.ts';

  interface Props {
    subject: Subject;
    /** The other half of the subject's run. */
    half?: Run | null;
    /** The runs that the figure draws, and the parts of them that it needs. */
    drawn: Run[];
    parts: string[];
    linkTo: (runs: { id: string }[], more?: Parameters) => string;
    onclose: () => void;
  }
  const { subject, half, drawn, parts, linkTo, onclose }: Props = $props();

  const halves = $derived(half && drawn.includes(half) ? [half] : []);
  // The recipient's browser needs the machine's facts to see that two runs are a pair.
  const needs = $derived(halves.length > 0 ? [...parts, 'machine'] : parts);
  const shares = $derived(
    subject.runs.flatMap((run) => {
      const sides = [run, ...halves];
      if (!sides.some(isPrivate)) return { id: run.id, excerpts: [] };
      if (!sides.some((side) => drawn.includes(side))) return [];
      const excerpts = sides.map(({ result }) => excerptOf(result, needs));
      return { id: excerptsId(excerpts), excerpts };
    })
  );
  const excerpts = $derived(shares.flatMap((share) => share.excerpts));
  const others = $derived(
    excerpts.flatMap(({ probes, sweeps, toggles, runtimes }) =>
      [probes, sweeps, toggles, runtimes ?? {}].flatMap(Object.keys)
    ).length - excerpts.length
  );
  const contents = $derived(
    listed([
      `the cost of a syscall (${excerpts.map((each) => formatTime(headlineOf(each).ns)).join(', ')})`,
      ...(others > 0 ? [counted(others, 'more measurement')] : []),
      ...(excerpts.some(({ sampled }) => sampled) ? ['the kernel’s sampled functions'] : []),
      ...(needs.includes('machine') ? ['the CPU, kernel and mitigations'] : []),
      'the clock speed',
      'the day'
    ])
  );

  const publicRuns = $derived(subject.runs.filter((run) => !isPrivate(run)));
  const shown = $derived(publicRuns.length || !subject.instead ? publicRuns : [subject.instead]);
  const label = ({ result }: Run) =>
    `${machineLabel(describeMachine(result.machine))} (${formatTime(headlineOf(result).ns)})`;
</script>

{#snippet offer(name: string, path: string)}
  {const link = $derived(new URL(path, location.href).href)}
  <div class="controls">
    <input type="text" readonly aria-label="The link {name}" value={link} />
    <CopyButton text={link} what="the link {name}" />
  </div>
{/snippet}

<dialog aria-labelledby="share-title" {onclose} {@attach (dialog) => dialog.showModal()}>
  <form method="dialog">
    <h2 id="share-title">
      {excerpts.length > 0 ? 'This figure is drawn from a private run' : 'Link to this figure'}
    </h2>
    <button class="text-button">Close</button>
  </form>

  {#if excerpts.length === 0}
    <p>This figure draws nothing of your private run, so its link holds nothing of it.</p>
    {@render offer('to send', linkTo(shares, subject.rest?.cleared))}
  {:else}
    <h3>Share its numbers</h3>
    <p>
      The link holds {contents}, but no name or machine id. Whoever has it can read them; this
      site’s server cannot, as they come after the #.
    </p>
    {@render offer('with your numbers', linkTo(shares))}
    <details>
      <summary>Exactly what it holds</summary>
      <textarea
        readonly
        rows="8"
        aria-label="What the link holds"
        value={JSON.stringify(excerpts, (_, value) => value ?? undefined, 1)}></textarea>
    </details>

    <h3>Or keep them private</h3>
    {#if shown.length > 0 || subject.rest}
      <p>
        This link will show <b>{subject.rest?.label ?? listed(shown.map(label))}</b>
        {shown[0] && publicRuns.length === 0 ? 'instead' : 'alone'}, and say so. Its conclusion may
        differ from yours.
      </p>
      {@render offer(
        'without your numbers',
        linkTo(shown, { ...subject.rest?.cleared, [WITHHELD]: ['true'] })
      )}
    {:else}
      <p>Then there is no link to send: without them, this page has nothing to show.</p>
    {/if}
  {/if}
</dialog>

<style>
  dialog {
    width: min(34rem, 100vw - 1.5rem);
    max-width: none;
    padding: 1.1rem 1.25rem 1.25rem;
    border: 1px solid var(--neutral);
    border-radius: 0.75rem;
    background: var(--surface);
    color: var(--ink);
    font: var(--text-s) / 1.4 var(--sans);
  }
  dialog::backdrop {
    background: #0007;
  }
  form {
    display: flex;
    align-items: baseline;
    justify-content: space-between;
    gap: 1rem;
  }
  h2,
  h3 {
    margin: 0;
    font: 650 1.2rem / 1.25 var(--sans);
  }
  h3 {
    margin-top: 1.1rem;
    font-size: 1rem;
  }
  p {
    margin: 0.2rem 0 0.6rem;
  }
  input {
    flex: 1;
    width: 0;
    color: var(--muted);
  }
  summary {
    width: fit-content;
    padding-top: 0.5rem;
    color: var(--muted);
  }
  textarea {
    width: 100%;
    font: var(--text-xs) / 1.4 var(--mono);
  }
</style>
