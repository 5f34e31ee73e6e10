<script lang="ts">
  import Gallery from '$lib/pages/gallery/browse/Gallery.svelte';

  const { data } = $props();
</script>

<Gallery first={data} />
