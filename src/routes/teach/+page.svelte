<script lang="ts">
  import { ROUTE } from '$lib/figures/lecture-route.ts';
  import Lab from '$lib/pages/teach/Lab.svx';
  import { link } from '$lib/ui/links.ts';
  import Page from '$lib/ui/Page.svelte';

  const { data } = $props();
  const slideLink = (index: number) => `${link('/')}#lecture.slide=${index + 1}`;
</script>

<Page
  prose
  title="Teach a class"
  description="A lecture to step through on a projector, and a lab in which students measure it all for themselves."
>
  <section class="prose screen-only" aria-labelledby="lecture">
    <h2 id="lecture">The lecture</h2>
    <p>
      The explainer’s own figures, one to a screen. Step with the arrow keys or a clicker, and end
      with Escape. Every control works. To teach from the machine in the room,
      <a href={link('/submit/')}>measure it</a> and drop its file on the explainer first.
    </p>
    <p><a class="button primary" href={slideLink(0)}>Start the lecture</a></p>
    <ol>
      {#each ROUTE as { topic, cue }, index (topic)}
        <li><a href={slideLink(index)}>{topic}</a>. {cue}</li>
      {/each}
    </ol>
  </section>

  <h2 id="lab">The lab</h2>
  <p class="screen-only">
    Eight exercises, for two or three hours. Printing this page prints the lab alone;
    <a href={link('/teach/solutions/')}>the solutions</a> are on a page of their own.
  </p>
  <Lab run={data.run} />
</Page>
