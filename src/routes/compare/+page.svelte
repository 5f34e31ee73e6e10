<script lang="ts">
  import ComparePage from '$lib/gallery/compare/ComparePage.svelte';
</script>

<ComparePage />
