import type { Result, Timing } from './schema.ts';

/** The probe whose cost is "the cost of a syscall". Every result has it. */
export const HEADLINE = 'getppid_libc';

export const headlineOf = ({ probes }: Pick<Result, 'probes'>): Timing => probes[HEADLINE];
