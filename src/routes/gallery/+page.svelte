<script lang="ts">
  import Gallery from '$lib/pages/gallery/Gallery.svelte';

  const { data } = $props();
</script>

<Gallery built={data} />
