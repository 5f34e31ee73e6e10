/*
 * Made-up curves, which the terminal and the site must judge alike.
 * tests/unit/analysis/wipes.test.ts reads this table too. A row is a claim, the verdict, the refill
 * cost, whether the core was shared, and the cycles warm, after a call and cold, at sizes 16, 32,
 * 64, 128, 256 and 512.
 */
/* clang-format off */
{"every entry is lost, however few there are", "wiped", 8, false,
 {{100, 200, 400, 800, 1600, 3200}, {228, 456, 912, 1824, 3648, 7296}, {260, 520, 1040, 2080, 4160, 8320}}},
{"a wipe shows up to the structure's size and no further", "wiped", 10, false,
 {{100, 200, 400, 2080, 4160, 8320}, {260, 520, 1040, 2080, 4160, 8320}, {260, 520, 1040, 2080, 4160, 8320}}},
{"a wipe that reaches the next level too costs what it costs", "wiped", 40, false,
 {{100, 200, 400, 800, 1600, 3200}, {740, 1480, 2960, 5920, 11840, 23680}, {260, 520, 1040, 2080, 4160, 8320}}},
{"only a full structure loses entries", "crowded out", 10, false,
 {{100, 200, 400, 800, 1600, 3200}, {150, 250, 450, 860, 1680, 5000}, {260, 520, 1040, 2080, 4160, 8320}}},
{"losses that grow to everything are still no wipe", "crowded out", 10, false,
 {{100, 200, 400, 800, 1600, 3200}, {100, 210, 500, 1300, 3400, 8320}, {260, 520, 1040, 2080, 4160, 8320}}},
{"nothing is lost", "kept", 10, false,
 {{100, 200, 400, 800, 1600, 3200}, {102, 197, 405, 790, 1620, 3150}, {260, 520, 1040, 2080, 4160, 8320}}},
{"a cost that is paid once is no wipe, however large", "kept", 10, false,
 {{100, 200, 400, 800, 1600, 3200}, {700, 800, 1000, 1400, 2200, 3800}, {260, 520, 1040, 2080, 4160, 8320}}},
{"noise at a size too small to tell is passed over", "kept", 2, false,
 {{100, 200, 400, 800, 1600, 3200}, {100, 225, 400, 800, 1600, 3200}, {132, 264, 528, 1056, 2112, 4224}}},
{"the same part lost at every size is neither kind", "unclear", 10, false,
 {{100, 200, 400, 800, 1600, 3200}, {164, 328, 656, 1312, 2624, 5248}, {260, 520, 1040, 2080, 4160, 8320}}},
{"losses that come and go say nothing", "unclear", 10, false,
 {{100, 200, 400, 800, 1600, 3200}, {100, 200, 880, 800, 4000, 5200}, {260, 520, 1040, 2080, 4160, 8320}}},
{"work that is much faster after a call is not trusted", "unclear", 10, false,
 {{200, 400, 800, 1600, 3200, 6400}, {100, 200, 400, 800, 1600, 3200}, {360, 720, 1440, 2880, 5760, 11520}}},
{"a probe that cannot see a deliberate wipe gives no verdict", "unclear", 0, false,
 {{100, 200, 400, 800, 1600, 3200}, {100, 200, 400, 800, 1600, 3200}, {105, 204, 410, 795, 1620, 3230}}},
{"one size is not a signature", "unclear", 0, false,
 {{100, 200, 1040, 2080, 4160, 8320}, {260, 520, 1040, 2080, 4160, 8320}, {260, 520, 1040, 2080, 4160, 8320}}},
{"on a shared core, losses may be the neighbour's doing", "unclear", 10, true,
 {{100, 200, 400, 800, 1600, 3200}, {260, 520, 1040, 2080, 4160, 8320}, {260, 520, 1040, 2080, 4160, 8320}}},
{"what is kept on a shared core is kept", "kept", 10, true,
 {{100, 200, 400, 800, 1600, 3200}, {100, 200, 400, 800, 1600, 3200}, {260, 520, 1040, 2080, 4160, 8320}}},
    /* clang-format on */
