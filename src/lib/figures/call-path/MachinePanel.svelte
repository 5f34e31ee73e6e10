<!-- The core as the last step left it, with what that step changed picked out. -->
<script lang="ts">
  import { REGISTERS, STACKS, TABLES, type MachineState } from '$lib/domain/trace/machine-state.ts';
  import type { Arch } from '$lib/domain/trace/schema.ts';

  const { arch, now, before }: { arch: Arch; now: MachineState; before: MachineState } = $props();

  const factsOf = ({ inKernel, level, interrupts, stack, tables }: MachineState) => ({
    mode: `${inKernel ? 'Kernel' : 'User'}, ${arch === 'aarch64' ? 'EL' : 'ring '}${level}`,
    interrupts: interrupts ? 'On' : 'Off',
    stack: STACKS[stack],
    'page tables': TABLES[tables]
  });
  const earlier: Record<string, string> = $derived(factsOf(before));
</script>

<div class="panel">
  <dl>
    {#each Object.entries(factsOf(now)) as [name, value] (name)}
      <div class={{ changed: value !== earlier[name] }}>
        <dt>{name}</dt>
        <dd>{value}</dd>
      </div>
    {/each}
  </dl>
  <dl class="registers">
    {#each Object.entries(now.registers) as [name, value] (name)}
      <div class={{ changed: value !== before.registers[name] }}>
        <dt><code>{name}</code> {REGISTERS[name]}</dt>
        <dd><code>{value ?? '…'}</code></dd>
      </div>
    {/each}
  </dl>
</div>

<style>
  .panel {
    font-size: var(--text-xs);
    line-height: 1.15rem;
  }
  dl {
    margin: 0;
  }
  dl div {
    display: flex;
    justify-content: space-between;
    gap: 0.5rem;
    padding-inline: 0.4rem;
    border-left: 3px solid transparent;
    white-space: nowrap;
  }
  .registers {
    margin-top: 0.25rem;
    padding-top: 0.25rem;
    border-top: 1px solid var(--rule);
  }
  dl .changed {
    border-color: var(--ink);
    background: var(--sunken);
  }
  .changed dd {
    font-weight: 700;
  }
  dt {
    overflow: hidden;
    color: var(--muted);
    text-overflow: ellipsis;
  }
  dd {
    margin: 0;
  }
  .panel code {
    padding: 0;
    background: none;
    color: var(--ink);
    font-size: 0.75rem;
  }
</style>
