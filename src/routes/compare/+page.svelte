<script lang="ts">
  import ComparePage from '$lib/pages/compare/ComparePage.svelte';
</script>

<ComparePage />
