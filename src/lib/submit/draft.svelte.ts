import { describeMachine } from '../analysis/machine.ts';
import { machineLabel } from '../figures/machine-label.ts';
import { problemText } from '../result/problem.ts';
import { validateResult } from '../result/read.ts';
import type { Run } from '../result/schema.ts';
import { sendResult } from './send.ts';

/** A valid run on its way to the gallery, with the name and note that its owner is giving it. */
export class Draft {
  name = $state('');
  note = $state('');
  status: 'unsent' | 'sending' | 'stored' | 'duplicate' = $state('unsent');
  failure = $state('');
  readonly label: string;

  /** What would be published, or what is wrong with the name or note. */
  reading = $derived.by(() =>
    validateResult({ ...this.run.result, submission: { name: this.name, note: this.note } })
  );
  inGallery = $derived(['stored', 'duplicate'].includes(this.status));

  constructor(
    readonly run: Run,
    /** The file it came from. */
    readonly source: string
  ) {
    this.label = machineLabel(describeMachine(run.result.machine));
    this.note = run.result.submission?.note ?? '';
  }

  async send(): Promise<void> {
    if (!this.reading.ok || this.status !== 'unsent') return;
    [this.status, this.failure] = ['sending', ''];
    const receipt = await sendResult(this.reading.run.result);
    this.status = 'outcome' in receipt ? receipt.outcome : 'unsent';
    if ('problems' in receipt) this.failure = receipt.problems.map(problemText).join(' ');
  }
}
