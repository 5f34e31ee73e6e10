/** What the reader has given of their program. Its reading goes into the address, and so into links. */
import { address } from '$lib/ui/address.svelte.ts';
import { claimDrops } from '$lib/ui/drop-claims.ts';

type Reader = typeof import('./reading.ts');

/** A long log would stall the text box, so only its end, where the table is, is shown. */
const SHOWN_LENGTH = 100_000;

const NOTHING = { text: '', problem: '', program: '' };
let last = $state.raw(NOTHING);
let latest = 0;

const programInAddress = () => address.parameters?.['your-calls.program']?.[0] ?? '';

/** The address decides what the figure draws, so the box shows a text only while that is its reading. */
export const given = () => (last.program === programInAddress() ? last : NOTHING);

/** The reader is fetched on first use. */
export async function give(source: (reader: Reader) => string | Promise<string>): Promise<void> {
  const turn = ++latest;
  try {
    const reader = await import('./reading.ts');
    const whole = await source(reader);
    if (turn !== latest) return;
    const { problem, parameters } = reader.readingOf(whole, address.parameters ?? {});
    address.change(parameters, true);
    last = { text: whole.slice(-SHOWN_LENGTH), problem, program: programInAddress() };
  } catch {
    const problem = 'That could not be read. Check the file and your connection, then try again.';
    last = { ...given(), problem, program: programInAddress() };
  }
}

/** The page calls this, because a file may be dropped before the figure's script has loaded. */
export const claimProgramDrops = () =>
  claimDrops(async (file) => {
    const { fileText, holdsProgram } = await import('./reading.ts');
    const text = await fileText(file);
    if (!holdsProgram(text)) return false;
    await give(() => text);
    document.getElementById('your-calls')?.scrollIntoView();
    return true;
  });
