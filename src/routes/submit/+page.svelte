<script lang="ts">
  import GetBenchmark from '$lib/pages/submit/GetBenchmark.svelte';
  import Submit from '$lib/pages/submit/Submit.svelte';
  import Page from '$lib/ui/Page.svelte';

  const { data } = $props();
</script>

<Page
  title="Measure your machine"
  description="Run a small benchmark, see where your syscalls spend their time, and add the result to the gallery if you like."
  prose
>
  <h2>1. Run the benchmark</h2>
  <GetBenchmark checksums={data.checksums} />

  <Submit />

  <h2 id="disclosure">What a result gives away</h2>
  <p>
    Its timings, the date, the processor, the kernel’s release and what the kernel says of its
    mitigations, including any that it lacks. It holds no host name, user name, path, serial number
    or address. A random id, derived from nothing, lets two runs of one machine find each other. Any
    field that the format does not name is dropped.
  </p>
  <p>
    Results are self-reported. We refuse what is physically impossible and flag what is unusual, but
    we cannot prove that a plausible number is true. You can have a result withdrawn for good: give
    its id to whoever keeps this site.
  </p>
</Page>
