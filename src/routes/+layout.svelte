<script lang="ts">
  import sans from '@fontsource-variable/source-sans-3/files/source-sans-3-latin-wght-normal.woff2';
  import serif from '@fontsource/source-serif-4/files/source-serif-4-latin-400-normal.woff2';
  import type { Snippet } from 'svelte';
  import { address } from '$lib/ui/address.svelte.ts';
  import { link } from '$lib/ui/links.ts';
  import SiteFooter from './SiteFooter.svelte';
  import SiteHeader from './SiteHeader.svelte';
  import '../app.css';

  const { children }: { children: Snippet } = $props();

  address.follow();
</script>

<svelte:head>
  <link rel="icon" href={link('/favicon.svg')} type="image/svg+xml" />
  {#each [sans, serif] as font (font)}
    <link rel="preload" href={font} as="font" type="font/woff2" crossorigin="anonymous" />
  {/each}
</svelte:head>

<div class="frame">
  <SiteHeader />
  <main id="content">{@render children()}</main>
  <SiteFooter />
</div>

<style>
  .frame {
    max-width: calc(var(--wide) + 2 * var(--gutter));
    margin-inline: auto;
    padding-inline: var(--gutter);
  }
  /* Keeps the footer out of sight, so that content which arrives late does not shift it. */
  @media screen {
    main {
      min-height: 100vh;
    }
  }
</style>
