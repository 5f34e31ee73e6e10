<script lang="ts">
  import { link } from '$lib/ui/links.ts';
  import { TOPICS } from '$lib/ui/site-map.ts';

  const PAGES = [
    ['/', 'The explainer'],
    ['/prices/', 'Price list'],
    ['/gallery/', 'Gallery'],
    ['/traces/', 'Traces'],
    ['/submit/', 'Measure yours'],
    ['/reboot/', 'Measure your mitigations'],
    ['/myths/', 'Myths'],
    ['/method/', 'Method'],
    ['/teach/', 'Teach a class']
  ] as const;
</script>

<footer>
  {#each Object.entries({ 'Main pages': PAGES, 'More topics': TOPICS }) as [name, pages] (name)}
    <nav class="screen-only" aria-label={name}>
      {#each pages as [path, label] (path)}<a href={link(path)}>{label}</a>{/each}
    </nav>
  {/each}
  <p>
    Results are self-reported and in the public domain (CC0). Published figures belong to their
    authors. The code is under the MIT licence. This site calls no third party.
  </p>
</footer>

<style>
  footer {
    margin-top: 5rem;
    padding-block: 1.5rem 2.5rem;
    border-top: 1px solid var(--rule);
    color: var(--muted);
    font-size: var(--text-s);
  }
  @media print {
    footer {
      margin: 0;
      padding-block: 0.5rem 0;
    }
  }
  nav {
    display: flex;
    flex-wrap: wrap;
    gap: 0 1.4rem;
    margin-bottom: 0.75rem;
  }
  nav + nav a {
    color: inherit;
  }
  a {
    padding-block: 0.25rem;
    color: var(--ink);
    text-decoration-color: var(--neutral);
  }
  p {
    max-width: var(--column);
    font-size: var(--text-xs);
  }
</style>
