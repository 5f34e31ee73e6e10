import { isCommonCall, probedCall } from './names.ts';
import type { Row, Table } from './table.ts';

export type View = Pick<Table, 'by' | 'rows'>;

/** No architecture that bpftrace runs on numbers its calls this high. */
const FIRST_UNUSED_NUMBER = 1024;

/**
 * What a map's keys stand for. Its name and the expression it was keyed by say so when the text has
 * them (`hint`); otherwise the keys themselves must. Null when they are probes of something else.
 */
export function interpretKeys(entries: Row[], hint: string): View | null {
  if (entries.every(({ name }) => name === ''))
    return { by: 'total', rows: entries.map(({ count }) => ({ name: 'all calls', count })) };

  const keys = entries.map(({ name, count }) => ({ parts: name.split(/,\s*/), count }));
  const probed = keys.flatMap(({ parts, count }) => {
    const call = parts.map(probedCall).find(Boolean);
    return call ? [{ ...call, count }] : [];
  });
  if (probed.length) {
    // A call counted at both ends is still one call.
    const entered = new Set(probed.filter(({ end }) => end === 'entry').map(({ name }) => name));
    return {
      by: 'name',
      rows: probed.filter(({ name, end }) => end === 'entry' || !entered.has(name))
    };
  }
  if (entries.some(({ name }) => name.includes('raw_syscalls:sys_enter'))) {
    const entered = entries.filter(({ name }) => name.includes('raw_syscalls:sys_enter'));
    return { by: 'total', rows: entered.map(({ count }) => ({ name: 'all calls', count })) };
  }
  if (entries.some(({ name }) => /\b(tracepoint|[ku](ret)?probe|kfunc|fentry|usdt):/.test(name)))
    return null;

  const width = Math.min(...new Set(keys.map(({ parts }) => parts.length)));
  const columns = Array.from({ length: width }, (_, index) =>
    keys.map(({ parts, count }) => ({ name: parts.at(index - width) ?? '', count }))
  );
  const numeric = (rows: Row[]) => rows.every(({ name }) => /^-?\d+$/.test(name));
  const saysProcess = /\b(pids?|tids?|comm|proc\w*)\b/.test(hint);
  const saysCall = /\b(id|nr|sys\w*)\b/.test(hint);
  if (saysCall || !saysProcess) {
    const names = columns.find(
      (rows) => rows.filter(({ name }) => isCommonCall(name)).length * 2 >= rows.length
    );
    if (names) return { by: 'name', rows: names };
    // Unless the text says otherwise, a number before a process name is its pid.
    const last = columns.at(-1) ?? [];
    const numbers = saysCall ? columns.findLast(numeric) : numeric(last) ? last : undefined;
    if (numbers && (saysCall || numbers.every(({ name }) => Number(name) < FIRST_UNUSED_NUMBER)))
      return { by: 'number', rows: numbers };
    if (width === 1 && /sys\w*name/.test(hint)) return { by: 'name', rows: entries };
  }
  return { by: 'process', rows: entries };
}
