<script lang="ts">
  const SITE_NAME = 'The cost of a syscall';
  const { title, description }: { title: string; description: string } = $props();
</script>

<svelte:head>
  <title>{title === SITE_NAME ? title : `${title} · ${SITE_NAME}`}</title>
  <meta name="description" content={description} />
  <meta property="og:title" content={title} />
  <meta property="og:description" content={description} />
  <meta property="og:site_name" content={SITE_NAME} />
  <meta property="og:type" content="website" />
</svelte:head>
