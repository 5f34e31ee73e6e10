const UNIT_SECONDS: Record<string, number> = { ms: 0.001, s: 1, m: 60, h: 3600 };

const decimal = (text = '0') => Number(text.replace(',', '.'));
const clockTime = (text: string) =>
  text.split(':').reduce((seconds, part) => seconds * 60 + decimal(part), 0);

type Rule = [pattern: RegExp, seconds: (match: (string | undefined)[]) => number];

// Only wall-clock time counts. The seconds in strace's and perf's tables are time spent inside calls,
// and what the traced program prints about itself may cover any part of its life.
const RULES: Rule[] = [
  // perf stat
  [/^\s*(\d+[.,]\d+)(?: \+- \S+)? seconds time elapsed/, ([, seconds]) => decimal(seconds)],
  // time: bash and POSIX, GNU, GNU with -v, zsh
  [/^\s*real\s+(?:(\d+)m ?)?(\d+[.,]\d+)s?$/, ([, m, s]) => decimal(m) * 60 + decimal(s)],
  [/system ([\d:.]+)elapsed/, ([, time = '']) => clockTime(time)],
  [/Elapsed \(wall clock\) time .*: ([\d:.]+)$/, ([, time = '']) => clockTime(time)],
  [/% cpu ([\d:.,]+) total$/, ([, time = '']) => clockTime(time)],
  // A tracer that watches something else for a set time. A program it starts may end sooner.
  [
    /\btimeout\s(?:.*?\s)??([\d.]+)([smh]?)\s+(?:sudo\s+)?(?:(?:strace|perf)\s(?:.*\s)?-[a-zA-Z]*p ?[\d$"]|bpftrace|\S*syscount)/,
    ([, number, unit]) => decimal(number) * (UNIT_SECONDS[unit || 's'] ?? 1)
  ],
  [
    /\bperf\s(?:.*\s)?(?:-[a-zA-Z]*[pa]|--pid|--all-cpus).*\ssleep\s+([\d.]+)([smh]?)(?:\s|$)/,
    ([, number, unit]) => decimal(number) * (UNIT_SECONDS[unit || 's'] ?? 1)
  ],
  [
    /\b(?:interval|i):(ms|s):(\d+)\s*\{[^}]*\bexit\(\)/,
    ([, unit = 's', number]) => decimal(number) * (UNIT_SECONDS[unit] ?? 1)
  ],
  [/\bsyscount\S*\s(?:.*\s)?(?:-d|--duration)[ =]?(\d+)/, ([, seconds]) => decimal(seconds)]
];

/** How long the counting went on, when the text says so once and plainly. */
export function statedSeconds(lines: string[]): number | null {
  for (const [pattern, toSeconds] of RULES) {
    const found = new Set(
      lines.flatMap((line) => {
        const match = pattern.exec(line);
        return match ? [toSeconds(match)] : [];
      })
    );
    const [seconds] = found;
    if (seconds !== undefined)
      return found.size === 1 && seconds > 0 && Number.isFinite(seconds) ? seconds : null;
  }
  return null;
}
