<!-- Where a timer's samples fall in one call, and where a profiler reports them. -->
<script lang="ts">
  import Figure from '$lib/charts/Figure.svelte';
  import Stack from '$lib/charts/Stack.svelte';
  import type { Tone } from '$lib/charts/types.ts';
  import BasisTag from '$lib/figures/BasisTag.svelte';
  import Segmented from '$lib/ui/Segmented.svelte';

  interface Span {
    name: string;
    samples: number;
    tone: Tone;
    blamed: string;
    /** The sample at which interrupts come back on, for a span that runs without them. */
    seenAt?: number;
  }

  const SPANS: Span[] = [
    { name: 'your code', samples: 5, tone: 'code', blamed: 'your code' },
    { name: 'way in', samples: 4, tone: 'crossing', blamed: 'the dispatcher', seenAt: 9 },
    { name: 'handler', samples: 4, tone: 'kernel', blamed: 'the handler' },
    {
      name: 'way out',
      samples: 5,
      tone: 'crossing',
      blamed: 'the next instruction of yours',
      seenAt: 18
    },
    { name: 'after-effects', samples: 6, tone: 'after', blamed: 'your code' }
  ];
  const SAMPLES = SPANS.flatMap((span) =>
    Array.from({ length: span.samples }, (_, order) => ({ ...span, order }))
  );
  const VIEWS = [
    { value: 'spent', label: 'Where time went' },
    { value: 'reported', label: 'What is reported' }
  ] as const;

  let shown = $state<(typeof VIEWS)[number]['value']>('spent');
  const reported = $derived(shown === 'reported');

  const blamedTone = ({ tone, seenAt }: Span): Tone =>
    tone === 'kernel' || seenAt === SPANS[1]?.seenAt ? 'kernel' : 'code';
</script>

<Figure
  name="profiler"
  title="A timer-driven profiler bills the crossing to its neighbours"
  table={{
    columns: ['Time spent in', 'Is reported as'],
    rows: SPANS.map(({ name, blamed }) => [name, blamed])
  }}
>
  {#snippet controls()}<Segmented label="View" options={VIEWS} bind:value={shown} />{/snippet}
  <div
    class="samples"
    role="img"
    aria-label="Samples due during the way in and the way out pile up just after them."
  >
    {#each SAMPLES as sample, index (index)}
      {const late = $derived(reported && sample.seenAt !== undefined)}
      <i
        data-tone={reported ? blamedTone(sample) : sample.tone}
        style:left="{(((late ? (sample.seenAt ?? 0) : index) + 0.5) / SAMPLES.length) * 100}%"
        style:bottom="{late ? (sample.order + 1) * 0.85 : 0}rem"
      ></i>
    {/each}
  </div>
  <Stack
    max={SAMPLES.length}
    height="1.6rem"
    segments={SPANS.map(({ samples, tone }) => ({ value: samples, tone, hatched: true }))}
  />
  <div class="names">
    {#each SPANS as { name, samples, tone, seenAt } (name)}
      <span style:flex={samples}>
        <b data-tone={tone}>{name}</b>{#if seenAt}<br />interrupts off{/if}
      </span>
    {/each}
  </div>
  {#snippet caption()}
    <BasisTag basis="illustrative" /> Each dot is a sample. A profiler driven by hardware counters can
    see into the crossing on x86, but most virtual machines offer none.
  {/snippet}
</Figure>

<style>
  .samples {
    position: relative;
    height: 5rem;
    margin-bottom: 0.4rem;
  }
  i {
    position: absolute;
    width: 0.65rem;
    height: 0.65rem;
    border-radius: 50%;
    background: var(--tone);
    transform: translateX(-50%);
    transition: 0.6s;
  }
  .names {
    display: flex;
    margin-top: 0.3rem;
    color: var(--muted);
    font-size: var(--text-xs);
    line-height: 1.2;
    text-align: center;
  }
  span {
    min-width: 0;
  }
</style>
