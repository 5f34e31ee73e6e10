<script lang="ts">
  import { formatTime } from '$lib/domain/text/units.ts';
  import { resultLink } from '$lib/data/run-links.ts';
  import { settingPhrase } from '$lib/domain/crowd/listing/dimensions.ts';
  import { whySetAside, type Entry } from '$lib/domain/crowd/listing/entries.ts';
  import { galleryLink, compareLink } from '$lib/figures/runs/links.ts';
  import { runDate } from '$lib/domain/crowd/words.ts';

  const { id, others }: { id: string; others: Entry[] } = $props();

  const MOST = 20;
  const latest = $derived(others.toSorted((a, b) => b.date.localeCompare(a.date)).slice(0, MOST));
  const remarks = (run: Entry) => [
    run.release,
    settingPhrase(run.mitigations),
    whySetAside(run),
    run.source === 'private' && 'your file'
  ];
</script>

<ul class="small">
  {#each latest as other (other.id)}
    <li>
      <span>
        <a href={resultLink(other.id)}>{runDate(other.date)}</a>
        <span class="muted">
          {remarks(other).filter(Boolean).join(', ')}
        </span>
      </span>
      <b>{formatTime(other.ns ?? 0)}</b>
      <a href={compareLink([id, other.id])} aria-label="Compare with {runDate(other.date)}">
        Compare
      </a>
    </li>
  {/each}
</ul>
{#if others.length > MOST}
  <p class="small">
    <a
      href={galleryLink({
        q: others[0]?.machine ?? '',
        disturbed: true,
        sort: 'date',
        descending: true
      })}
    >
      All its {others.length + 1} runs
    </a>
  </p>
{/if}

<style>
  ul {
    padding: 0;
    list-style: none;
  }
  li {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto auto;
    gap: 1rem;
    padding-block: 0.4rem;
    border-bottom: 1px solid var(--rule);
  }
  b {
    font-weight: 650;
  }
</style>
