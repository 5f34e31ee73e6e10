<!-- A needle that points at the predictor's guess, over the branches that it remembers. -->
<script lang="ts">
  import { range } from 'd3-array';
  import { HISTORY } from './attacks.ts';
  import { ATTACK } from './instructions.ts';
  import type { Frame } from './simulate.ts';

  interface Props {
    frame: Frame;
    targets: string[];
    hasHistory: boolean;
  }
  const { frame, targets, hasHistory }: Props = $props();

  const TONES: Record<string, string> = { bait: ATTACK, trap: 'mitigation' };
  const SWING = 80;
  const last = $derived(targets.length - 1);
  const middle = $derived(hasHistory ? 55 : 68);
</script>

<g transform="translate(0 {middle})">
  {#each targets as target, at (target)}
    {const isGuessed = $derived(Math.round(frame.lean * last) === at)}
    <g transform="translate(50 {(at / last - 0.5) * 44})" data-tone={TONES[target] ?? 'kernel'}>
      <rect class={['cell', { isLit: isGuessed }]} y="-9.5" width="52" height="19" rx="5" />
      <text x="26" class={isGuessed ? 'strong' : 'note'}>{target}</text>
    </g>
  {/each}
  <g
    transform="translate(16 0)"
    data-tone={frame.isRestricted ? 'mitigation' : 'ink'}
    fill="var(--tone)"
  >
    <path
      class="needle"
      d="M0 -4L36 0L0 4z"
      style:transform="rotate({(frame.lean - 0.5) * SWING}deg)"
    />
    <circle r="6" />
    {#if frame.isRestricted}
      <path d="M-4 15v-3a4 4 0 0 1 8 0v3" fill="none" stroke="var(--tone)" stroke-width="2" />
      <rect x="-7" y="15" width="14" height="11" rx="2" />
    {/if}
  </g>
</g>
{#if hasHistory}
  <text class="note" x="24" y="104">history</text>
  {#each range(HISTORY) as at (at)}
    {const tone = $derived(frame.history.at(at - HISTORY))}
    <circle
      class={['cell', { isFull: tone }]}
      data-tone={tone}
      cx={52 + at * 11.5}
      cy="104"
      r="4.5"
    />
  {/each}
{/if}

<style>
  .needle {
    transition: transform 0.5s cubic-bezier(0.3, 1.5, 0.6, 1);
  }
</style>
