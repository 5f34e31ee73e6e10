<script lang="ts">
  import { page } from '$app/state';
  import { link } from '$lib/ui/links.ts';

  const PAGES = [
    ['/prices', 'Prices'],
    ['/gallery', 'Gallery'],
    ['/traces', 'Traces'],
    ['/myths', 'Myths'],
    ['/method', 'Method'],
    ['/submit', 'Measure yours']
  ] as const;
</script>

<header class="screen-only">
  <a class="skip button" href="#content">Skip to the content</a>
  <a class="home" href={link('/')}>
    <img src={link('/favicon.svg')} alt="" width="22" height="22" />
    The cost of a syscall
  </a>
  <nav aria-label="Site">
    {#each PAGES as [route, label] (route)}
      <a href={link(`${route}/`)} aria-current={page.route.id === route ? 'page' : undefined}>
        {label}
      </a>
    {/each}
  </nav>
</header>

<style>
  header,
  nav,
  .home {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
  }
  header {
    justify-content: space-between;
    column-gap: 2rem;
    padding-block: 0.7rem;
    font-size: var(--text-s);
  }
  nav {
    column-gap: clamp(0.85rem, 4vw, 1.4rem);
  }
  nav a,
  .home {
    padding-block: 0.35rem;
    color: var(--muted);
    font-weight: 600;
    text-decoration: none;
  }
  .home {
    gap: 0.5rem;
    color: var(--ink);
  }
  nav a:hover,
  nav a[aria-current] {
    color: var(--ink);
    text-decoration: underline 2px;
    text-underline-offset: 0.4em;
  }
  @media (width < 27rem) {
    nav {
      flex: 1 0 100%;
      justify-content: space-between;
      column-gap: 0.5rem;
      font-size: var(--text-xs);
    }
  }
  .skip {
    position: absolute;
    top: -5rem;
  }
  .skip:focus {
    top: 0.5rem;
  }
</style>
