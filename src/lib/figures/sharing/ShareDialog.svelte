<!-- The sender's choice for a figure drawn from a private run: a link with its numbers, or without. -->
<script lang="ts">
  import { listed } from '$lib/domain/text/words.ts';
  import { describeMachine } from '$lib/domain/machine/machine.ts';
  import { counted, formatTime } from '$lib/domain/text/units.ts';
  import { excerptOf, excerptsId } from '$lib/data/excerpt.ts';
  import { headlineOf } from '$lib/domain/result/headline.ts';
  import type { Run } from '$lib/domain/result/schema.ts';
  import type { Parameters } from '$lib/ui/codec.ts';
  import CopyButton from '$lib/ui/CopyButton.svelte';
  import type { Needs } from '$lib/ui/link-context.ts';
  import { machineLabel } from '../machine-label.ts';
  import { idsOf, isPrivate, WITHHELD, type Subject } from './subject.ts';

  interface Props {
    subject: Subject;
    /** The run's other half, if the figure draws one. */
    halves: Run[];
    needs: Needs;
    linkWith: (parameters: Parameters) => string;
    onclose: () => void;
  }
  const { subject, halves, needs, linkWith, onclose }: Props = $props();

  function linkTo(runs: { id: string }[], more: Parameters = {}): string {
    return new URL(linkWith({ [subject.name]: idsOf(runs), ...more }), location.href).href;
  }

  const shares = $derived(
    subject.runs.map((run) => {
      const drawn = [run, ...halves];
      const excerpts = drawn.some(isPrivate)
        ? drawn.map((each) => excerptOf(each.result, needs))
        : [];
      return { id: excerpts.length > 0 ? excerptsId(excerpts) : run.id, excerpts };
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
      ...(!needs || needs.includes('machine') ? ['the CPU, kernel and mitigations'] : []),
      'the clock speed',
      'the day'
    ])
  );

  const publicRuns = $derived(subject.runs.filter((run) => !isPrivate(run)));
  const shown = $derived(publicRuns.length || !subject.instead ? publicRuns : [subject.instead]);
  const label = ({ result }: Run) =>
    `${machineLabel(describeMachine(result.machine))} (${formatTime(headlineOf(result).ns)})`;
</script>

{#snippet offer(name: string, link: string)}
  <div class="controls">
    <input type="text" readonly aria-label="The link {name}" value={link} />
    <CopyButton text={link} what="the link {name}" />
  </div>
{/snippet}

<dialog aria-labelledby="share-title" {onclose} {@attach (dialog) => dialog.showModal()}>
  <form method="dialog">
    <h2 id="share-title">This figure is drawn from a private run</h2>
    <button class="text-button">Close</button>
  </form>

  <h3>Share its numbers</h3>
  <p>
    The link holds {contents}, but no name or machine id. Whoever has it can read them; this site’s
    server cannot, as they come after the #.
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
