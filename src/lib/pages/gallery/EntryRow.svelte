<script lang="ts">
  import type { Snippet } from 'svelte';
  import { capitalised, runDate } from '$lib/domain/text/words.ts';
  import { formatCost, type TimeUnit } from '$lib/domain/text/units.ts';
  import { resultLink } from '$lib/data/run-links.ts';
  import { UNKNOWN, valueLabel } from '$lib/domain/crowd/listing/dimensions.ts';
  import {
    caveatsOf,
    entryTitle,
    mitigationsNote,
    whySetAside,
    type Entry
  } from '$lib/domain/crowd/listing/entries.ts';

  interface Props {
    entry: Entry;
    unit: TimeUnit;
    picked: boolean;
    /** Whether the most results that can be compared are ticked already. */
    full: boolean;
    onpick: () => void;
    /** Whether this is one of the runs under a machine's row. */
    isRun?: boolean;
    children?: Snippet;
  }
  const { entry, unit, picked, full, onpick, isRun = false, children }: Props = $props();

  const { citation } = $derived(entry);
  const shownUnit = $derived(entry[unit] !== null ? unit : unit === 'ns' ? 'cycles' : 'ns');
  const title = $derived(
    isRun && !citation
      ? `${capitalised(entry.mode)} run, ${entry.date.slice(11, 16)} UTC`
      : entryTitle(entry)
  );
  const about = $derived([entry.instance, entry.name && entry.cpu, entry.microarchitecture]);
  const details = $derived(
    [...(isRun ? [entry.name] : about), whySetAside(entry)]
      .filter((detail) => detail && detail !== UNKNOWN && !title.includes(detail))
      .join(' · ')
  );
  const running = $derived(
    mitigationsNote(entry) + (entry.mitigations === 'custom' ? ' (custom)' : '')
  );
  const facts = $derived([
    { text: entry.release, prefix: 'kernel' },
    { text: valueLabel('environment', entry.environment), prefix: '' },
    {
      text: citation?.mitigations ?? running,
      prefix: citation ? 'mitigations:' : ''
    },
    { text: entry.date.slice(0, 10), prefix: '' }
  ]);
</script>

<tr class={{ cited: citation, isRun }}>
  <td class="pick">
    {#if !citation}
      <input
        type="checkbox"
        class="screen-only"
        aria-label="Compare {entryTitle(entry)}, {runDate(entry.date)}"
        checked={picked}
        disabled={full && !picked}
        onchange={onpick}
      />
    {/if}
  </td>
  <th scope="row">
    {#if citation}
      {title}
      {@render children?.()}
      <details>
        <summary>{entry.study}{citation.disputed ? ', disputed' : ''}: {citation.call}</summary>
        <a href={citation.url} rel="external noreferrer">{citation.title}</a>. {caveatsOf(citation)}
      </details>
    {:else}
      <a href={resultLink(entry.id)}>{title}</a>
      <small>{details} {@render children?.()}</small>
    {/if}
  </th>
  {#each facts as { text, prefix }, index (index)}
    {const unknown = $derived(text.toLowerCase() === UNKNOWN)}
    <td class={['fact', { unknown, date: index === 3 }]} data-prefix={prefix}>
      {unknown ? UNKNOWN : text}
    </td>
  {/each}
  <td class="number cost">{formatCost(entry[shownUnit] ?? 0, shownUnit)}</td>
</tr>

<style>
  th,
  .fact {
    overflow-wrap: anywhere;
  }
  small,
  details {
    display: block;
    color: var(--muted);
    font-size: var(--text-xs);
  }
  summary {
    min-height: 1.5rem;
  }
  input {
    width: 1rem;
    height: 1rem;
    margin: 0;
    vertical-align: -0.15rem;
  }
  .fact {
    font-size: var(--text-xs);
  }
  .date {
    white-space: nowrap;
  }
  .unknown {
    color: var(--muted);
    font-style: italic;
  }
  .cost {
    padding-right: 0;
    font-weight: 650;
  }
  .cited .cost,
  .isRun .cost {
    font-weight: 400;
  }
  .isRun {
    background: var(--sunken);
  }
  .isRun th {
    font-size: var(--text-xs);
  }
  @media (width < 44rem) {
    tr {
      position: relative;
      display: block;
      padding: 0.55rem 0 0.55rem 1.75rem;
      border-bottom: 1px solid var(--rule);
    }
    .cited {
      padding-left: 0;
    }
    th,
    td {
      display: inline;
      padding: 0;
      border: 0;
    }
    th {
      display: block;
      padding-right: 5.25rem;
    }
    small,
    details {
      margin-right: -5.25rem;
    }
    .pick {
      position: absolute;
      left: 0;
    }
    .cost {
      position: absolute;
      top: 0.55rem;
      right: 0;
    }
    .fact {
      margin-right: 0.5rem;
    }
    .fact::before {
      color: var(--muted);
      content: attr(data-prefix) ' ';
    }
    .unknown {
      display: none;
    }
  }
</style>
