# The rows of precision.sh that set quick runs against each other. Reads a line a usable run: the
# headline in cycles and ns; inline, bare and way_in in cycles; the printed bar in cycles;
# what a filter on arguments adds, and its error. A plain run prints no bar for that, so `large` and
# `clock` bring the floors of src/run/interval.h.

function note_share(part, cycles,    share) {
  share = 100 * cycles / $1
  if (NR == 1 || share < least[part]) least[part] = share
  if (NR == 1 || share > most[part]) most[part] = share
}

function coverage_row(name, value, bar,    a, b, pairs, covered) {
  for (a = 1; a <= NR; a++)
    for (b = 1; b <= NR; b++)
      if (a != b && (a, bar) in cell && (b, bar) in cell) {
        pairs++
        covered += (cell[a, value] - cell[b, value]) ^ 2 <= cell[a, bar] ^ 2
      }
  printf "| other runs inside a run's error bar: %s | 19 in 20 | %d of %d |\n", name, covered, pairs
}

{
  for (i = 1; i <= NF; i++) cell[NR, i] = $i
  if (NF == 8) cell[NR, 8] = sqrt(2 * ($8 ^ 2 + (1.96 * $7) ^ 2 * (large ^ 2 + clock ^ 2)))
  note_share(1, $5)
  note_share(2, $3 - $4)
  note_share(3, $4 - $5)
  note_share(4, $1 - $3)
}

END {
  split("kernel entry,dispatch and handler,kernel exit,return to the caller", parts, ",")
  for (i = 1; i <= 4; i++)
    printf "| share of \"%s\", highest less lowest | 2 points | %.2f (%.1f%% to %.1f%%) |\n",
      parts[i], most[i] - least[i], least[i], most[i]
  coverage_row("the headline in cycles", 1, 6)
  coverage_row("a seccomp filter on arguments", 7, 8)
}
