<!-- The kernel's own words, unchanged, each beside what they amount to. -->
<script lang="ts">
  import { vulnerability, type Status } from '$lib/domain/machine/mitigations-strings.ts';
  import type { MachineFacts } from '$lib/domain/result/machine-schema.ts';
  import FactList from './FactList.svelte';

  const { machine }: { machine: MachineFacts } = $props();

  const READINGS: Record<Status, string> = {
    running: 'Mitigation running',
    standing: 'Nothing to pay in a syscall',
    vulnerable: 'Not mitigated',
    unknown: 'Unknown',
    'not-affected': 'Not affected'
  };
  const ORDER = Object.keys(READINGS);

  const files = $derived(
    Object.entries(machine.kernel.vulnerabilities ?? {})
      .map(([name, text]) => ({ name, text, status: vulnerability(machine, name).status }))
      .sort((a, b) => ORDER.indexOf(a.status) - ORDER.indexOf(b.status))
  );
  const unaffected = $derived(files.filter(({ text }) => text === 'Not affected'));
  const facts = $derived({
    ...Object.fromEntries(
      files
        .filter((file) => !unaffected.includes(file))
        .map(({ name, text, status }) => [name, `${READINGS[status]}. The kernel says “${text}”`])
    ),
    'Not affected': unaffected.map(({ name }) => name).join(', ') || null
  });
</script>

{#if files.length === 0}
  <p class="small">This kernel does not report its mitigations. That means unknown, not off.</p>
{/if}
<FactList {facts} />
