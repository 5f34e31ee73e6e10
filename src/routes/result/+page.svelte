<script lang="ts">
  import ResultPage from '$lib/pages/result/ResultPage.svelte';
</script>

<ResultPage />
