<!-- The kernel's own words, unchanged, each beside what they amount to. -->
<script lang="ts">
  import { vulnerability, type Status } from '$lib/domain/machine/mitigations-strings.ts';
  import type { MachineFacts } from '$lib/domain/result/machine-schema.ts';

  const { machine }: { machine: MachineFacts } = $props();

  const READINGS: Record<Status, string> = {
    running: 'mitigation running',
    standing: 'nothing to pay in a syscall',
    vulnerable: 'not mitigated',
    unknown: 'unknown',
    'not-affected': 'not affected'
  };
  const ORDER = Object.keys(READINGS);

  const files = $derived(
    Object.entries(machine.kernel.vulnerabilities ?? {})
      .map(([name, text]) => ({ name, text, status: vulnerability(machine, name).status }))
      .sort((a, b) => ORDER.indexOf(a.status) - ORDER.indexOf(b.status))
  );
  const unaffected = $derived(files.filter(({ text }) => text === 'Not affected'));
  const others = $derived(files.filter((file) => !unaffected.includes(file)));
</script>

{#if files.length === 0}
  <p class="small">This kernel does not report its mitigations. That means unknown, not off.</p>
{/if}
<dl class="small">
  {#each others as { name, text, status } (name)}
    <div>
      <dt>{name} <small class={{ running: status === 'running' }}>{READINGS[status]}</small></dt>
      <dd><samp>{text}</samp></dd>
    </div>
  {/each}
  {#if unaffected.length}
    <div>
      <dt>Not affected</dt>
      <dd class="muted">{unaffected.map(({ name }) => name).join(', ')}</dd>
    </div>
  {/if}
</dl>

<style>
  dl,
  dd {
    margin: 0;
  }
  div {
    display: grid;
    gap: 0.15rem 1rem;
    padding-block: 0.45rem;
    border-bottom: 1px solid var(--rule);
    overflow-wrap: anywhere;
  }
  .running {
    color: var(--mitigation-text);
    font-weight: 600;
  }
  samp {
    font: var(--text-xs) / 1.5 var(--mono);
  }
  @media (width >= 40rem) {
    div {
      grid-template-columns: 13rem minmax(0, 1fr);
    }
    small {
      display: block;
    }
  }
</style>
