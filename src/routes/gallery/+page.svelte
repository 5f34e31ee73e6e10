<script lang="ts">
  import Gallery from '$lib/gallery/Gallery.svelte';

  const { data } = $props();
</script>

<Gallery first={data} />
