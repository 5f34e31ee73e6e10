<script lang="ts">
  import { formatTime } from '$lib/domain/text/units.ts';
  import Bars from '$lib/charts/Bars.svelte';
  import Figure from '$lib/charts/Figure.svelte';
  import RunSource from '$lib/figures/RunSource.svelte';
  import type { Run } from '$lib/domain/result/schema.ts';
  import { control } from '$lib/ui/address.svelte.ts';
  import { optionOf } from '$lib/ui/codec.ts';
  import { drawnFrom } from '$lib/ui/link-context.ts';
  import Segmented from '$lib/ui/Segmented.svelte';
  import Route from '../Route.svelte';
  import Sides from '../Sides.svelte';
  import { vdsoTitle } from './savings.ts';

  const { run }: { run: Run } = $props();

  const CLOCKS = [
    { value: 'readable', label: 'A clock it can read' },
    { value: 'unreadable', label: 'One it cannot' }
  ] as const;
  const CALLS = ['clock_gettime', 'gettimeofday', 'time', 'getcpu'];

  const clock = control('vdso.clock', optionOf(CLOCKS));

  const fallen = $derived(clock.value === 'unreadable');
  const cost = (id: string): number => run.result.probes[id]?.ns ?? 0;
  const say = (id: string): string => (cost(id) ? formatTime(cost(id)) : '–');
  const clocksource = $derived(run.result.machine.kernel.clocksource);

  drawnFrom(['machine', ...CALLS.flatMap((call) => [`${call}_vdso`, `${call}_trap`])]);
</script>

<Figure
  name="vdso"
  title={vdsoTitle(run.result)}
  table={{
    columns: ['Call', 'Through libc', 'Forced into the kernel'],
    rows: CALLS.map((call) => [call, say(`${call}_vdso`), say(`${call}_trap`)])
  }}
>
  {#snippet controls()}<Segmented
      label="The vDSO is given"
      options={CLOCKS}
      bind:value={clock.value}
    />{/snippet}
  <Sides
    height="12rem"
    label={fallen
      ? 'The vDSO makes a real system call.'
      : 'The vDSO reads a shared page and returns.'}
  >
    <Route d="M16 27H48" tone="code" />
    <Route d="M48 27V50" tone="code" faint={fallen} />
    <Route d="M48 27H82V78" tone="crossing" faint={!fallen} />
    <Route d="M48 50V78" tone="kernel" faint={fallen} />
    <span style="left: 16%; top: 27%">your code</span>
    <span style="left: 48%; top: 27%">vDSO</span>
    <span style="left: 48%; top: 50%" class={{ unused: fallen }}>shared page</span>
    <span style="left: 48%; top: 78%" class={{ unused: fallen }}>timer tick</span>
    <span style="left: 82%; top: 78%" class={{ unused: !fallen }}>a real call</span>
  </Sides>
  <div class="costs">
    <Bars
      rows={[
        {
          label: 'clock_gettime, through libc',
          text: say('clock_gettime_vdso'),
          segments: [{ value: cost('clock_gettime_vdso'), tone: 'code', dimmed: fallen }],
          emphasis: !fallen
        },
        {
          label: 'forced into the kernel',
          text: say('clock_gettime_trap'),
          segments: [{ value: cost('clock_gettime_trap'), tone: 'crossing', dimmed: !fallen }],
          emphasis: fallen
        }
      ]}
    />
  </div>
  {#snippet caption()}
    <RunSource {run} />
    {clocksource ? `Its clock source is ${clocksource}.` : ''} A real fallback can cost more than the
    forced call, since the clock itself is then a slower one.
  {/snippet}
</Figure>

<style>
  span {
    position: absolute;
    padding: 0.2rem 0.55rem;
    border: 1px solid var(--ink);
    border-radius: 0.35rem;
    background: var(--surface);
    font-weight: 600;
    white-space: nowrap;
    transform: translate(-50%, -50%);
  }
  .unused {
    border-color: var(--rule);
    color: var(--muted);
    font-weight: 400;
  }
  .costs {
    margin-top: 1rem;
  }
</style>
