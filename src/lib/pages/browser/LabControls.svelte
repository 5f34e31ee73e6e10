<script lang="ts">
  import type { Experiment } from './experiment.svelte.ts';

  const { experiment, label }: { experiment: Experiment; label: string } = $props();

  const STATUS = {
    idle: 'Takes a few seconds. Nothing is sent.',
    running: 'Measuring…',
    stopped: 'Stopped early, so any figures here are warm-up.',
    failed: 'It did not finish.',
    done: 'Finished.',
    linked: 'These timings came with the link, and no one has checked them.'
  };
  const running = $derived(experiment.status === 'running');
</script>

<div class="controls screen-only">
  <button
    type="button"
    class="button primary"
    onclick={() => (running ? experiment.stop() : experiment.start())}
  >
    {running ? 'Stop' : ['idle', 'linked'].includes(experiment.status) ? label : 'Run again'}
  </button>
  <span class="muted" role="status">{STATUS[experiment.status]}</span>
  {#if running}<progress aria-label="Progress" value={experiment.progress}></progress>{/if}
</div>
{#if experiment.problem}<p class="notice bad" role="alert">{experiment.problem}</p>{/if}

<style>
  div {
    position: relative;
    width: 100%;
  }
  p {
    width: 100%;
    margin: 0;
  }
  button {
    min-width: 11.5rem;
  }
  span {
    flex: 1 1 7rem;
  }
  progress {
    position: absolute;
    inset: auto 0 -0.55rem;
    width: 100%;
    height: 2px;
    border: 0;
    background: var(--rule);
    appearance: none;
  }
  progress::-webkit-progress-bar {
    background: none;
  }
  progress::-webkit-progress-value {
    background: var(--ink);
  }
  progress::-moz-progress-bar {
    background: var(--ink);
  }
</style>
