<script lang="ts">
  interface Props {
    label: string;
    /** The value as people say it, such as "64 KiB". */
    text: string;
    value: number;
    min?: number;
    max: number;
    /** Lines the track up with the x axis of the Plot above. */
    underPlot?: boolean;
    oninput?: (value: number) => void;
  }
  let { label, text, value = $bindable(), min = 0, max, underPlot, oninput }: Props = $props();
  const id = $props.id();
</script>

<div class={['slider', { underPlot }]}>
  <span><label for={id}>{label}</label> <b aria-hidden="true">{text}</b></span>
  <input
    {id}
    type="range"
    {min}
    {max}
    {value}
    aria-valuetext={text}
    oninput={({ currentTarget: { valueAsNumber } }) =>
      oninput ? oninput(valueAsNumber) : (value = valueAsNumber)}
  />
</div>

<style>
  .slider {
    display: grid;
    flex: 1 1 14rem;
    font-size: var(--text-s);
  }
  .underPlot {
    /* The thumb's centre stops half its width short of each end. */
    margin-inline: calc(var(--plot-left) - 8px) calc(var(--plot-right) - 8px);
  }
  label {
    color: var(--muted);
  }
  input {
    width: 100%;
    height: 1.9rem;
    margin: 0;
    cursor: grab;
  }
</style>
