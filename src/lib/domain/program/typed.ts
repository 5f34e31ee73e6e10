import type { CpuTime } from './program.ts';

/** A positive number as people type it: 250000, 250,000, 250k, 1.5M, 2e6 or 1,5. */
export function typedNumber(text: string): number | null {
  const [, digits = '', suffix = ''] =
    /^(.*?)([km]?)$/.exec(text.toLowerCase().replace(/[\s_']/g, '')) ?? [];
  const grouped = /^[1-9]\d{0,2}((,\d{3})+(\.\d+)?|(\.\d{3}){2,})$/.exec(digits);
  const plain = grouped ? digits.replace(grouped[4] ? /\./g : /,/g, '') : digits.replace(',', '.');
  const value = Number(plain) * ({ k: 1e3, m: 1e6 }[suffix] ?? 1);
  return value > 0 && value <= 1e12 ? value : null;
}

/** Seconds, from 10, 2.5 s, 300 ms, 5 min, 1m30s or 1:30. It may be 0. */
export function typedSeconds(text: string): number | null {
  // "1,500 ms" is grouped. Shells print three decimals, so "1,500 s" and "0m1,500s" are not.
  const compact = text
    .toLowerCase()
    .replace(/[\s_']/g, '')
    .replace(/^[1-9]\d{0,2}(,\d{3})+(?=\.|ms$)/, (grouped) => grouped.replaceAll(',', ''))
    .replace(',', '.');
  if (/^\d+(:\d\d){1,2}(\.\d+)?$/.test(compact))
    return compact.split(':').reduce((seconds, part) => seconds * 60 + Number(part), 0);

  const parts = [
    ...compact.matchAll(/(\d*\.?\d+)(ms|h(?:ours?)?|m(?:in(?:ute)?s?)?|s(?:ec(?:ond)?s?)?|$)/gy)
  ];
  if (!compact || parts.map(([part]) => part).join('') !== compact) return null;
  const unitSeconds = (unit = '') =>
    unit === 'ms' ? 0.001 : ({ h: 3600, m: 60 }[unit.charAt(0)] ?? 1);
  return parts.reduce(
    (seconds, [, number, unit]) => seconds + Number(number) * unitSeconds(unit),
    0
  );
}

/** From the two lines of `time`. System time may be left out. */
export function typedCpuTime(user: string, system: string): CpuTime | null {
  const [userSeconds, systemSeconds] = [user, system.trim() || '0'].map(typedSeconds);
  if (userSeconds == null || systemSeconds == null) return null;
  const cpuNs = (userSeconds + systemSeconds) * 1e9;
  return cpuNs > 0 ? { cpuNs, systemNs: systemSeconds * 1e9 } : null;
}
