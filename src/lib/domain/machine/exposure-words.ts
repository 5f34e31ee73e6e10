import type { Exposure } from './mitigations-exposure.ts';

/** A few words for a machine's row, wherever it is ranked. Null for most machines. */
export const exposureNote = ({ unprotected, avoidable }: Exposure): string | null =>
  [
    unprotected &&
      `faster for being unprotected against ${unprotected.includes(' and ') ? 'attacks' : 'an attack'} (${unprotected})`,
    avoidable && `the CPU needs no ${avoidable}, but its host hides that`
  ]
    .filter(Boolean)
    .join('; ') || null;

/** The same in whole sentences. `name` begins a sentence: "The Ice Lake". */
export const exposureSentences = (name: string, { unprotected, avoidable }: Exposure): string[] => [
  ...(unprotected
    ? [
        `${name} is as fast as it is partly because, by its kernel’s own report, it runs unprotected against ${unprotected}.`
      ]
    : []),
  ...(avoidable
    ? [
        `${name} does not need ${avoidable}: this virtual machine runs it because its host hides a CPU feature.`
      ]
    : [])
];
