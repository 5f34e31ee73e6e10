<script lang="ts">
  import { formatTime } from '$lib/domain/text/units.ts';
  import { link } from '$lib/ui/links.ts';

  const { clockStepNs }: { clockStepNs: number } = $props();
</script>

The browser’s figures come from the benchmark’s own C code, compiled to WebAssembly{clockStepNs
  ? `, and a clock that steps by ${formatTime(clockStepNs)}`
  : ''}. A page cannot time a raw system call: they include the browser’s layers, can be much slower
in a private window, and never enter the gallery.
<a href={link('/submit/')}>Measure the real thing</a>.
