<script lang="ts">
  const { retry }: { retry: () => void } = $props();
</script>

<p class="notice bad" role="alert">
  The results could not be fetched. Check the connection, then
  <button type="button" class="text-button" onclick={retry}>try again</button>.
</p>
