<!-- What each mitigation defends against, where it acts, and which this machine runs. -->
<script lang="ts">
  import { archFamily } from '$lib/analysis/mitigations-strings.ts';
  import type { Mitigation } from '$lib/analysis/mitigations.ts';
  import Figure from '$lib/charts/Figure.svelte';
  import type { Run } from '$lib/result/schema.ts';
  import Segmented from '$lib/ui/Segmented.svelte';
  import RunSource from '../RunSource.svelte';
  import { pathTitle } from './findings.ts';
  import { pathRows, pathTable, activityOf } from './path-layout.ts';
  import PathCurve from './PathCurve.svelte';
  import PathTrack from './PathTrack.svelte';

  const { run, id }: { run: Run; id?: string } = $props();
  const group = $props.id();
  const ARCHES: { value: Mitigation['arch']; label: string }[] = [
    { value: 'x86', label: 'x86-64' },
    { value: 'arm64', label: 'arm64' },
    { value: 'other', label: 'POWER, IBM Z' }
  ];

  const facts = $derived(run.result.machine);
  const own = $derived(archFamily(facts));
  // Both follow the machine until the reader chooses.
  let arch = $derived(own);
  const rows = $derived(pathRows(arch, facts));
  let chosen = $derived(rows.find(({ active }) => active) ?? rows[0]);
</script>

<Figure name="mitigation-path" {id} title={pathTitle(facts)} table={pathTable(rows)}>
  {#snippet controls()}
    <Segmented
      label="Architecture"
      options={ARCHES.filter(({ value }) => value !== 'other' || own === 'other')}
      value={arch}
      onchange={(value) => (arch = value)}
    />
  {/snippet}

  <div class="line">
    <span class="hint muted">Choose a defence</span>
    <PathCurve row={chosen} />
  </div>
  <div role="radiogroup" aria-label="Mitigation">
    {#each rows as row (row.mitigation.id)}
      <label class={['line', { chosen: row === chosen }]}>
        <input type="radio" name={group} checked={row === chosen} onchange={() => (chosen = row)} />
        <span class={['name', { active: row.active }]}>
          {row.mitigation.name}
          {#if row.active !== false}<small>{activityOf(row)}</small>{/if}
        </span>
        <PathTrack {row} />
      </label>
    {/each}
  </div>
  <!-- All are laid in one cell, so that choosing another moves nothing. -->
  <div class="cards" aria-live="polite">
    {#each rows as row (row.mitigation.id)}
      <dl class={{ hidden: row !== chosen }}>
        <div>
          <dt>Against {row.mitigation.against}</dt>
          <dd>{row.mitigation.threat}</dd>
        </div>
        <div>
          <dt><b data-tone="mitigation">{row.mitigation.name}</b></dt>
          <dd>{row.mitigation.does}</dd>
        </div>
        <div>
          <dt>Who pays</dt>
          <dd>{row.mitigation.cpus}</dd>
        </div>
      </dl>
    {/each}
  </div>

  {#snippet caption()}
    <RunSource {run} basis={[]} /> “Active” is what its kernel reports. The order is that of Linux’s entry
    code, not to scale; the rest is from the kernel’s
    <a href="https://docs.kernel.org/admin-guide/hw-vuln/">hardware vulnerability guide</a>.
  {/snippet}
</Figure>

<style>
  .line {
    position: relative;
    display: grid;
    grid-template-columns: min(15rem, 44%) minmax(0, 1fr);
    align-items: center;
    padding-inline: 0.5rem;
    border-radius: 0.4rem;
  }
  .hint {
    align-self: end;
    margin-bottom: 0.3rem;
    font-size: var(--text-xs);
  }
  label {
    min-height: 2rem;
  }
  label:hover,
  .chosen {
    background: var(--sunken);
  }
  label:has(:focus-visible) {
    outline: 2px solid var(--link);
  }
  input {
    position: absolute;
    inset: 0;
    z-index: 1;
    width: 100%;
    height: 100%;
    margin: 0;
    opacity: 0;
    cursor: pointer;
  }
  .name {
    padding-block: 0.2rem;
    line-height: 1.15;
  }
  .active {
    color: var(--mitigation-text);
    font-weight: 650;
  }
  small {
    color: var(--muted);
    font-size: var(--text-xs);
    font-weight: 400;
  }
  .cards {
    display: grid;
    margin-top: 0.8rem;
    padding: 0.9rem 0.5rem 0;
    border-top: 1px solid var(--rule);
  }
  dl {
    display: grid;
    grid-area: 1 / 1;
    grid-template-columns: repeat(auto-fit, minmax(11rem, 1fr));
    align-content: start;
    gap: 0.6rem 1.5rem;
    margin: 0;
  }
  .hidden {
    visibility: hidden;
  }
  dt {
    font-weight: 650;
  }
  dd {
    margin: 0;
  }
</style>
