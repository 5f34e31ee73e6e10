<!-- A toy cache: the kernel needs room in it, and takes yours when there is none to spare. -->
<script lang="ts">
  import Figure from '$lib/charts/Figure.svelte';
  import BasisTag from '$lib/figures/BasisTag.svelte';
  import Segmented from '$lib/ui/Segmented.svelte';
  import Slider from '$lib/ui/Slider.svelte';

  const SLOTS = 96;
  const KERNEL_SLOTS = 24;
  const MOMENTS = [
    { value: 'before', label: 'Before' },
    { value: 'during', label: 'In the kernel' },
    { value: 'after', label: 'Afterwards' }
  ] as const;

  let moment: (typeof MOMENTS)[number]['value'] = $state('after');
  let yours = $state(88);

  const evicted = $derived(Math.max(0, yours + KERNEL_SLOTS - SLOTS));
  const story = $derived({
    before: `Your code has ${yours} entries close at hand.`,
    during: `The kernel loads ${KERNEL_SLOTS} of its own, and pushes out ${evicted || 'none'} of yours.`,
    after: evicted
      ? `Your code resumes, and stalls ${evicted === 1 ? 'once' : `${evicted} times`} to fetch what it lost.`
      : 'Your code resumes at full speed. There was room for both.'
  });

  /** Slots fill in a scattered order: yours from one end of it, the kernel's from the other. */
  function toneOf(slot: number): string | undefined {
    const rank = (slot * slot * 12 + slot * 37) % SLOTS;
    const mine = rank < yours;
    if (moment === 'before' || rank < SLOTS - KERNEL_SLOTS) return mine ? 'code' : undefined;
    return moment === 'after' && mine ? 'after' : 'kernel';
  }
</script>

<Figure
  name="eviction"
  title="The kernel borrows your cache, and does not put things back"
  table={{
    columns: ['Moment', 'What happens'],
    rows: MOMENTS.map(({ value, label }) => [label, story[value]])
  }}
>
  {#snippet controls()}
    <Segmented label="Moment" options={MOMENTS} bind:value={moment} />
    <Slider
      label="Your working set"
      text="{yours} of {SLOTS} slots"
      min={8}
      max={SLOTS}
      bind:value={yours}
    />
  {/snippet}
  <div class="cache" role="img" aria-label={story[moment]}>
    {#each { length: SLOTS }, slot (slot)}<i data-tone={toneOf(slot)}></i>{/each}
  </div>
  <p>
    <b data-tone="code">Yours</b>, <b data-tone="kernel">the kernel’s</b>,
    <b data-tone="after">fetched again</b>.
    {story[moment]}
  </p>
  {#snippet caption()}
    <BasisTag basis="illustrative" /> A toy with {SLOTS} slots. Real caches are far larger, and cannot
    always use a free slot.
  {/snippet}
</Figure>

<style>
  .cache {
    display: grid;
    grid-template-columns: repeat(24, 1fr);
    gap: 4px;
    max-width: 34rem;
  }
  @media (width < 34rem) {
    .cache {
      grid-template-columns: repeat(16, 1fr);
    }
  }
  i {
    aspect-ratio: 1;
    border-radius: 18%;
    background: var(--tone, var(--sunken));
    transition: background 0.3s;
  }
  [data-tone='after']:is(i) {
    border-radius: 50%;
  }
  p {
    min-height: 2.7em;
    margin: 0.75rem 0 0;
  }
</style>
