<!-- One path with a cursor in it: the picture, the controls, the words and the machine's state. -->
<script lang="ts">
  import { percent } from '$lib/charts/axes.ts';
  import { statesOf, type MachineState } from '$lib/domain/trace/machine-state.ts';
  import type { Mark, Path } from '$lib/domain/trace/path.ts';
  import { heatSentence, type Heat } from './heat.ts';
  import HeatStrip from './HeatStrip.svelte';
  import MachinePanel from './MachinePanel.svelte';
  import Narration from './Narration.svelte';
  import PathLabels from './PathLabels.svelte';
  import PathPicture from './PathPicture.svelte';
  import { placeMarks, rowsOf } from './picture.ts';
  import type { Player } from './player.svelte.ts';
  import Scrubber from './Scrubber.svelte';
  import StageRuler from './StageRuler.svelte';
  import Transport from './Transport.svelte';
  import { purposeLabels, type Leg } from './walk.ts';
  import { instructionName, levelName } from './words.ts';

  interface Props {
    path: Path;
    legs: Leg[];
    heat: Heat | null;
    player: Player;
  }
  const { path, legs, heat, player }: Props = $props();

  const height = 10;
  const arch = $derived(path.recorded.arch);
  const span = $derived(path.marks.length);
  const rows = $derived(rowsOf([path]));
  const placed = $derived(placeMarks(path, rows));
  const states = $derived(statesOf(path));
  const sides: [string, string] = $derived([
    `Your code, ${levelName(arch, arch === 'aarch64' ? 0 : 3)}`,
    `Kernel, ${levelName(arch, arch === 'aarch64' ? 1 : 0)}`
  ]);

  const leg = $derived(legs[player.leg] as Leg);
  const stateAt = (at: number) => states[Math.max(0, at)] as MachineState;
  const place = $derived(
    player.byStage
      ? `Stage ${player.leg + 1} of ${legs.length}: ${leg.name}`
      : `${leg.name}, step ${player.at + 1}: ${instructionName(path.marks[player.at] as Mark)}`
  );

  let picture: HTMLElement;

  function pick(at: number) {
    player.unit.value = 'instruction';
    player.go(at);
    // The button that was pressed is about to be hidden.
    picture.querySelector<HTMLElement>('[role="slider"]')?.focus({ preventScroll: true });
  }
</script>

<div bind:this={picture}>
  {#if heat}<HeatStrip {heat} />{/if}
  <Scrubber
    label="Place in the call"
    text={place}
    at={player.at}
    {span}
    onscrub={player.scrub}
    onstep={player.step}
    onrelease={player.stop}
  >
    <StageRuler {legs} {span} current={player.leg} />
    <PathPicture {placed} {rows} {span} {height} {sides}>
      <i
        class="screen-only"
        style:left={percent((100 * leg.from) / span)}
        style:width={percent((100 * (leg.to - leg.from)) / span)}
      ></i>
    </PathPicture>
  </Scrubber>
  <PathLabels labels={purposeLabels(path)} {placed} {rows} {span} {height} />
</div>
<div class="below">
  <div class="story">
    <Transport {player} />
    <Narration
      {path}
      {legs}
      current={player.leg}
      at={player.byStage ? null : player.at}
      sampled={heat ? heatSentence(heat, path, player.at) : ''}
      aloud={player.byStage || !player.playing}
      onpick={pick}
    />
  </div>
  <MachinePanel
    {arch}
    now={stateAt(player.at)}
    before={stateAt((player.byStage ? leg.from : player.at) - 1)}
  />
</div>

<style>
  i {
    position: absolute;
    height: 100%;
    background: color-mix(in srgb, var(--ink) 7%, transparent);
  }
  .below,
  .story {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    gap: 0.6rem 1.75rem;
  }
  .below {
    margin-top: 0.9rem;
  }
  @media screen and (width >= 46rem) {
    .below {
      grid-template-columns: minmax(0, 1fr) 21.5rem;
    }
  }
</style>
