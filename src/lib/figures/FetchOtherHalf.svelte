<!-- Offers a private run's other half from the gallery, which is never fetched unasked. -->
<script lang="ts">
  import type { Summary } from '$lib/domain/crowd/summary.ts';
  import { formatTime } from '$lib/domain/text/units.ts';
  import { fetchListed } from '$lib/data/client.ts';
  import { ownRuns } from '$lib/data/own-runs.svelte.ts';

  const { half }: { half: Summary } = $props();
  let failed = $state(false);

  async function fetchIt(): Promise<void> {
    const run = await fetchListed(half.id).catch(() => null);
    failed = !run;
    if (run) ownRuns.keep([run]);
  }
</script>

<p class={['notice screen-only', { bad: failed }]}>
  The gallery has this machine’s other half, at {formatTime(half.ns)}.
  <button type="button" class="text-button" onclick={fetchIt}>Fetch it and draw the pair</button>
  {failed
    ? 'That failed. Check the connection, and try again.'
    : '(the server then sees which published run you asked for).'}
</p>
