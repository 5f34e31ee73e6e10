/** A trace as the figures draw it, and its line in the index. */
import type { Cause } from './attribute.ts';
import type { NoteId } from './notes.ts';
import type { Phase } from './phases.ts';
import type { Trace } from './schema.ts';
import type { TraceKey } from './set.ts';
import type { Step } from './steps.ts';

export interface Mark extends Step {
  phase: Phase;
  /** Set on exactly the steps that the same call lacks under mitigations=off. */
  cause: Cause | null;
  note: NoteId | null;
}

export interface CauseCount {
  cause: Cause;
  /** How many marks have this cause. */
  instructions: number;
  /**
   * The same, less the returns and no-ops that they replace. Over all causes, this is on less off.
   */
  added: number;
}

export interface TraceSummary extends TraceKey {
  id: string;
  /** From the call's own instruction to the kernel's return, both included. */
  instructions: number;
  /** Returns executed in kernel mode. Mitigations add their own, so count these with them off. */
  returns: number;
  /** Indirect calls and jumps in kernel mode. Retpolines replace these, so count them likewise. */
  branches: number;
  /** Largest first. */
  causes: CauseCount[];
  /** `carried`: the names of the causes come from the experiments of another trace. */
  attribution: 'experiment' | 'carried' | null;
}

export interface Path extends TraceSummary {
  recorded: Pick<Trace, 'arch' | 'kernel'>;
  /** The registers as they are before the first mark. */
  registers: Trace['registers'];
  marks: Mark[];
  /** The counted marks are from the first of these up to the second. */
  counted: [number, number];
  /** Where each kernel function is defined, as `file:line`; see `sourceLink`. */
  sources: Record<string, string>;
}
