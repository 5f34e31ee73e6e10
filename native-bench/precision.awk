# The rows of precision.sh that set quick runs against each other. Reads a line a usable run:
#   headline error inline bare way_in, all in cycles, then toggle=added:error for each toggle.

function differ(a, error_a, b, error_b) { return (a - b) ^ 2 > error_a ^ 2 + error_b ^ 2 }

function note_share(part, cycles,    share) {
  share = 100 * cycles / $1
  if (NR == 1 || share < least[part]) least[part] = share
  if (NR == 1 || share > most[part]) most[part] = share
}

function pairs_row(name, target, figure,    a, b, pairs, different) {
  for (a = 1; a <= NR; a++)
    for (b = a + 1; b <= NR; b++)
      if ((figure, a) in value && (figure, b) in value) {
        pairs++
        different += differ(value[figure, a], error[figure, a], value[figure, b], error[figure, b])
      }
  printf "| %s | %s | %d of %d pairs |\n", name, target, different, pairs
}

{
  value["headline", NR] = $1
  error["headline", NR] = $2
  note_share(1, $5)
  note_share(2, $3 - $4)
  note_share(3, $4 - $5)
  note_share(4, $1 - $3)
  for (i = 6; i <= NF; i++) {
    split($i, toggle, /[=:]/)
    if (!(toggle[1] in seen)) toggles[++toggle_count] = toggle[1]
    seen[toggle[1]] = 1
    value[toggle[1], NR] = toggle[2]
    error[toggle[1], NR] = toggle[3]
  }
}

END {
  split("way in,dispatch and handler,way out,libc overhead", parts, ",")
  for (i = 1; i <= 4; i++)
    printf "| share of \"%s\", highest less lowest | 2 points | %.2f (%.1f%% to %.1f%%) |\n",
      parts[i], most[i] - least[i], least[i], most[i]
  pairs_row("headlines that their error bars call different", "1 pair in 20", "headline")
  for (i = 1; i <= toggle_count; i++)
    pairs_row("the same for the toggle " toggles[i], "1 pair in 20", toggles[i])
}
