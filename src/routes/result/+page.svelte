<script lang="ts">
  import ResultPage from '$lib/gallery/result/ResultPage.svelte';
</script>

<ResultPage />
