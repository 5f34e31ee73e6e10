<script lang="ts">
  const { what = 'The results', retry }: { what?: string; retry: () => void } = $props();
</script>

<p class="notice bad" role="alert">
  {what} could not be fetched. Check the connection, then
  <button type="button" class="text-button" onclick={retry}>try again</button>.
</p>
