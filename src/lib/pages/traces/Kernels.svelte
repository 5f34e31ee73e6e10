<!-- The null call on each kernel, on one scale, with what changed in between. -->
<script lang="ts">
  import { max } from 'd3-array';
  import Figure from '$lib/charts/Figure.svelte';
  import { dataAddress } from '$lib/data/client.ts';
  import { TRACE_INDEX } from '$lib/data/trace-files.ts';
  import BasisTag from '$lib/figures/BasisTag.svelte';
  import CpuSelect from '$lib/figures/call-path/CpuSelect.svelte';
  import { sideBySideLink } from '$lib/figures/call-path/links.ts';
  import { LoadedPaths } from '$lib/figures/call-path/loaded-paths.svelte.ts';
  import LoadNotice from '$lib/figures/call-path/LoadNotice.svelte';
  import PathLabels from '$lib/figures/call-path/PathLabels.svelte';
  import PathPicture from '$lib/figures/call-path/PathPicture.svelte';
  import { placeMarks, rowsOf } from '$lib/figures/call-path/picture.ts';
  import { SETTINGS, type Traces } from '$lib/figures/call-path/traces.ts';
  import { purposeLabels } from '$lib/figures/call-path/walk.ts';
  import { instructionCount } from '$lib/figures/call-path/words.ts';
  import { CHANGES } from '$lib/domain/trace/history.ts';
  import { settingName } from '$lib/domain/trace/names.ts';
  import {
    MAIN_CPU,
    MAIN_KERNEL,
    REFERENCE_CPUS,
    referenceCpu,
    type CpuId
  } from '$lib/domain/trace/set.ts';
  import { control } from '$lib/ui/address.svelte.ts';
  import { oneOf, optionOf } from '$lib/ui/codec.ts';
  import Segmented from '$lib/ui/Segmented.svelte';
  import { acrossKernels, kernelsTitle, purposeTable } from './across.ts';

  const { traces }: { traces: Traces } = $props();

  const X86 = REFERENCE_CPUS.filter(({ arch }) => arch === 'x86_64').map(({ id }) => id);
  const cpu = control<CpuId>('kernels.cpu', oneOf(X86, MAIN_CPU));
  const setting = control('kernels.mitigations', optionOf(SETTINGS, 'default'));

  const first = $derived(acrossKernels(traces.index, MAIN_CPU, 'default'));
  const loaded = new LoadedPaths(
    () => acrossKernels(traces.index, cpu.value, setting.value),
    () => first.flatMap(({ id }) => traces.paths.filter((path) => path.id === id))
  );
  const paths = $derived(loaded.value);
  const rows = $derived(rowsOf(paths));
  const span = $derived(max(paths, ({ marks }) => marks.length) ?? 1);
  const height = 6;
</script>

{#if paths[0]}
  {const shown = $derived(paths[0])}
  <Figure
    name="kernels"
    title={kernelsTitle(paths)}
    table={purposeTable('Kernel', paths, ({ kernel }) => `Linux ${kernel}`)}
  >
    {#snippet controls()}
      <Segmented label="Mitigations" options={SETTINGS} bind:value={setting.value} />
      <CpuSelect
        among={traces.index.filter(({ kernel }) => kernel !== MAIN_KERNEL)}
        value={cpu.value}
        onchange={(value) => (cpu.value = value)}
      />
    {/snippet}
    <LoadNotice {loaded} />
    {#each paths as path, place (place)}
      {const placed = $derived(placeMarks(path, rows))}
      {const earlier = $derived(paths[place - 1])}
      <div class="kernel">
        <p class="name">
          <span><b>Linux {path.kernel}</b> {instructionCount(path.instructions)}</span>
          {#if earlier}
            <a class="screen-only" href={sideBySideLink(earlier.id, path.id)}>
              Line up with {earlier.kernel}
            </a>
          {/if}
        </p>
        <PathPicture {placed} {rows} {span} {height} />
        <PathLabels labels={purposeLabels(path)} {placed} {rows} {span} {height} />
        <ul class="plain">
          {#each CHANGES.filter(({ kernel }) => kernel === path.kernel) as change (change.name)}
            <li>
              <a href={change.source} rel="external noreferrer">{change.name}</a>. {change.says}
            </li>
          {/each}
        </ul>
      </div>
    {/each}
    {#snippet caption()}
      <BasisTag basis="traced" />
      <a href={dataAddress(TRACE_INDEX)} rel="external">
        Debian’s kernels on an emulated {referenceCpu(shown.cpu).name}
      </a>. {settingName(shown.setting)}. The older series carry fixes that were brought back to
      them. A longer path need not be a slower one.
    {/snippet}
  </Figure>
{/if}

<style>
  .kernel + .kernel {
    margin-top: 1rem;
    padding-top: 0.8rem;
    border-top: 1px solid var(--rule);
  }
  .name {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    justify-content: space-between;
    margin-bottom: 0.4rem;
  }
  b {
    margin-right: 0.3rem;
    font-size: var(--text-m);
  }
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(14rem, 1fr));
    gap: 0.4rem 1.5rem;
    color: var(--muted);
  }
  li {
    margin-top: 0.6rem;
  }
  li a {
    color: var(--ink);
    font-weight: 650;
    text-decoration-color: var(--neutral);
  }
</style>
