<script lang="ts">
  import { page } from '$app/state';
  import { link } from './links.ts';

  const SITE_NAME = 'The cost of a syscall';
  const { title, description }: { title: string; description: string } = $props();
  const card = $derived(
    import.meta.env.ORIGIN +
      new URL(link('/card.png'), page.url.origin + page.url.pathname).pathname
  );
</script>

<svelte:head>
  <title>{title === SITE_NAME ? title : `${title} · ${SITE_NAME}`}</title>
  <meta name="description" content={description} />
  <meta property="og:title" content={title} />
  <meta property="og:description" content={description} />
  <meta property="og:site_name" content={SITE_NAME} />
  <meta property="og:type" content="website" />
  <meta property="og:image" content={card} />
  <meta name="twitter:card" content="summary_large_image" />
</svelte:head>
