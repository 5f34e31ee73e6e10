<script lang="ts">
  import Figure from '$lib/charts/Figure.svelte';
  import BasisTag from '$lib/figures/BasisTag.svelte';
  import type { View } from '$lib/figures/chosen/view.ts';
  import { CPU_STEPS } from '$lib/figures/cpu-steps.ts';
  import { control } from '$lib/ui/address.svelte.ts';
  import { oneOf, words } from '$lib/ui/codec.ts';
  import Segmented from '$lib/ui/Segmented.svelte';
  import Chip from './Chip.svelte';
  import { costsOf, costTable } from './costs.ts';
  import CostBars from './CostBars.svelte';
  import { PIN } from './instructions.ts';
  import { Player } from './player.svelte.ts';
  import Sources from './Sources.svelte';
  import { STEPS } from './steps.ts';
  import Track from './Track.svelte';

  const { view }: { view: View } = $props();

  const chosen = control('cpu.step', oneOf(CPU_STEPS));
  const place = control('cpu.place', words());
  const options = CPU_STEPS.map((value) => ({ value, label: STEPS[value].tab }));

  const id = $derived(chosen.value);
  const step = $derived(STEPS[id]);
  const soFar = $derived(CPU_STEPS.slice(0, CPU_STEPS.indexOf(id) + 1));
  const next = $derived(CPU_STEPS[soFar.length]);
  const player = $derived(new Player(id, place));
  const frame = $derived(player.frames[player.tick]);
  const tracks = $derived(
    player.playbacks.map((playback, at) => {
      const move = at === 1;
      return { ...step.tracks[move ? 1 : 0], move, playback, frames: player.framesOf(move) };
    })
  );
  const longest = $derived(Math.max(...tracks.map(({ frames }) => frames.length)));
  const hasPlayed = $derived(player.moves.length > 0);
  const costs = $derived(costsOf(id, view));
</script>

<Figure name="cpu" title={step.title} table={costTable(view)}>
  <div class="stage">
    <div class="steps screen-only">
      <Segmented label="Step" {options} bind:value={chosen.value} />
    </div>
    <p class="text">{step.text}</p>
    <div
      class="picture"
      style:--tick="{player.tickSeconds}s"
      {@attach player.playbacks[0]?.pauseOffScreen}
      {@attach player.playbacks[1]?.pauseOffScreen}
    >
      {#if frame}
        <Chip
          {frame}
          run="{id} {player.moves}"
          units={soFar.flatMap((each) => STEPS[each].adds ?? [])}
          targets={soFar.map((each) => STEPS[each].targets).findLast(Boolean) ?? []}
          hasHistory={soFar.includes('bhi-loop')}
          sought={(player.frames[0]?.stolen ?? 0) % PIN.length}
        />
      {/if}
      <p class="say" aria-live="polite">{(!hasPlayed && step.prompt) || frame?.say}</p>
    </div>
    <div class="tracks">
      {#each tracks as { move, ...track } (move)}
        {const isShown = $derived(player.shown === move)}
        <Track
          {...track}
          {longest}
          tick={isShown ? player.tick : null}
          reached={isShown && hasPlayed ? player.tick + 1 : id === 'guess' ? 0 : Infinity}
          onseek={(tick) => player.show(move, tick)}
        />
      {/each}
    </div>
    <div class="costs">
      <CostBars {...costs} />
      {#if next}<a class="screen-only" href="#cpu&cpu.step={next}">
          Next: {STEPS[next].tab} →
        </a>{/if}
    </div>
  </div>
  {#snippet caption()}
    <BasisTag basis="illustrative" /> Tall marks are ticks in which an instruction finished, and short
    ones are ticks lost. Dashed instructions are guesses.
  {/snippet}
  {#snippet sources()}<Sources />{/snippet}
</Figure>

<style>
  .stage {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.6rem 1.75rem;
  }
  .steps :global([role='radiogroup']) {
    display: flex;
    font-size: clamp(0.8125rem, 3.5vw, var(--text-s));
  }
  .steps :global(label) {
    flex: auto;
    padding-inline: 0.2rem;
    text-align: center;
  }
  p {
    margin: 0;
  }
  .picture {
    justify-self: center;
    width: min(100%, 29rem);
  }
  .say {
    align-content: center;
    min-height: 2.7em;
    margin-top: 0.3rem;
    font-weight: 600;
    text-align: center;
    text-wrap: balance;
  }
  .costs {
    display: grid;
    align-content: start;
    gap: 0.3rem;
    padding-top: 0.6rem;
    border-top: 1px solid var(--rule);
    font-size: var(--text-xs);
  }
  a {
    justify-self: end;
    padding-block: 0.2rem;
    font-size: var(--text-s);
    font-weight: 600;
  }
  :global(.filling) a {
    display: none;
  }
  .tracks {
    display: grid;
    gap: 0.65rem;
    padding-bottom: 0.3rem;
  }
  @media (width >= 48rem) {
    .stage {
      grid-template: auto minmax(5.4em, auto) auto 1fr / min(54%, 28rem) minmax(0, 1fr);
      row-gap: 0.9rem;
    }
    .steps {
      grid-column: 1 / -1;
    }
    .picture {
      grid-area: 2 / 1 / 5;
    }
  }
</style>
