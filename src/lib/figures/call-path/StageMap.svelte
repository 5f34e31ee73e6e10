<!-- A call goes down from user space into kernel mode and comes back. The children hang below its stages. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { referenceCpu } from '$lib/domain/trace/set.ts';
  import { STAGES, type Stage } from '$lib/domain/trace/stages.ts';
  import { STAGE_IDS, STAGE_TONES, type Outline } from './outline.ts';

  interface Props {
    outline: Outline;
    /** Where the cursor is. */
    current?: Stage;
    onpick: (stage: Stage) => void;
    children?: Snippet;
  }
  const { outline, current, onpick, children }: Props = $props();

  const [down, up] = $derived(
    referenceCpu(outline.cpu).arch === 'aarch64' ? ['svc', 'eret'] : ['syscall', 'sysret']
  );
  const inKernel = $derived(STAGE_IDS.slice(2).filter((stage) => outline.stages[stage] > 0));
</script>

{#snippet block(stage: Stage, text: string)}
  <button
    type="button"
    data-tone={STAGE_TONES[stage]}
    aria-current={stage === current}
    style:flex-grow={outline.stages[stage]}
    onclick={() => onpick(stage)}
  >
    <span><b>{STAGE_IDS.indexOf(stage) + 1}</b> <span class="name">{text}</span></span>
  </button>
{/snippet}

<div class={['map', { unfolded: children }]}>
  <div class="user">
    {@render block('user', 'Your program')}
    <p>User space</p>
    <span class="block" data-tone="code">Result</span>
  </div>
  <div class="switches" data-tone="crossing">
    <button type="button" aria-current={current === 'switch'} onclick={() => onpick('switch')}>
      <svg viewBox="0 0 12 40" aria-hidden="true"><path d="M4 0h4v30h4L6 40 0 30h4" /></svg>
      <span><b>2</b> Mode switch <code>{down}</code></span>
    </button>
    <span>
      <span>and back <code>{up}</code></span>
      <svg viewBox="0 0 12 40" aria-hidden="true"><path d="M4 40h4V10h4L6 0 0 10h4" /></svg>
    </span>
  </div>
  <div class="kernel">
    <div class="stages">
      {#each inKernel as stage (stage)}{@render block(stage, STAGES[stage].name)}{/each}
    </div>
    {@render children?.()}
    <p>Kernel mode</p>
  </div>
</div>

<style>
  .map {
    /* The room on each side of the kernel's instructions. */
    --side: clamp(0.9rem, 11vw - 2rem, 6rem);
    --block: 3rem;
  }
  .unfolded {
    --block: 1.9rem;
  }
  button {
    padding: 0;
    border: 0;
    background: none;
  }
  p {
    margin: 0;
    color: var(--muted);
    font-size: var(--text-xs);
    font-weight: 650;
    text-align: center;
  }
  .user,
  .stages,
  .switches,
  .switches > * {
    display: flex;
    align-items: center;
    gap: 2px;
  }
  .user p {
    flex: 1;
  }
  .user button,
  .stages button,
  .block {
    display: grid;
    place-items: center;
    height: var(--block);
    border-radius: 0.3rem;
    background: color-mix(in srgb, var(--tone) 40%, var(--surface));
    box-shadow: inset 0 0 0 1px var(--tone);
    line-height: 1.05;
  }
  .user button,
  .block {
    flex: 0 0 max(7.2rem, var(--side) + 2.5rem) !important;
  }
  .stages button {
    container-type: inline-size;
    flex-basis: 0;
    min-width: 1.5rem;
  }
  @container (width < 4rem) {
    .name {
      position: absolute;
      width: 1px;
      overflow: hidden;
      clip-path: inset(50%);
    }
  }
  button:hover b,
  .switches [aria-current='true'] {
    text-decoration: underline;
  }
  .map :is(.user, .stages) [aria-current='true'] {
    box-shadow: inset 0 0 0 2px var(--ink);
  }
  .switches {
    position: relative;
    justify-content: space-between;
    margin: 2px calc(var(--side) - 0.1rem) -0.5rem;
    color: var(--tone-text);
  }
  .switches span span,
  .switches button span {
    margin: 0 0.25rem 0.5rem;
  }
  svg {
    flex: none;
    height: 2.75rem;
    fill: var(--tone);
  }
  .kernel {
    padding: 0.6rem var(--side) 0.4rem;
    border-top: 1px dashed var(--neutral);
    border-radius: 0 0 var(--radius) var(--radius);
    background: color-mix(in srgb, var(--sunken) 60%, var(--surface));
  }
  .kernel p {
    margin-top: 0.5rem;
  }
  @media (width < 30rem) {
    .stages {
      font-size: var(--text-xs);
    }
    code {
      display: none;
    }
  }
</style>
