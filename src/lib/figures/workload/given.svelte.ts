/** What the reader has given of their program. Its reading goes into the address, and so into links. */
import { address } from '$lib/ui/address.svelte.ts';
import { claimDrops } from '$lib/ui/drop-claims.ts';

type Reader = typeof import('./reading.ts');

/** A long log would stall the text box. Its table is at the end. */
const SHOWN_LENGTH = 100_000;

export const given = $state({ text: '', problem: '' });
let latest = 0;

/** The reader is fetched on first use. */
export async function give(source: (reader: Reader) => string | Promise<string>): Promise<void> {
  const turn = ++latest;
  try {
    const reader = await import('./reading.ts');
    const whole = await source(reader);
    if (turn !== latest) return;
    if (whole !== given.text) given.text = whole.slice(-SHOWN_LENGTH);
    const { problem, parameters } = reader.readingOf(whole, address.parameters ?? {});
    given.problem = problem;
    address.change(parameters, true);
  } catch {
    given.problem = 'That could not be read. Check the file and your connection, then try again.';
  }
}

/** For the page, not the figure: a file may be dropped before the figure's script has loaded. */
export const claimProgramDrops = () =>
  claimDrops(async (file) => {
    const { fileText, holdsProgram } = await import('./reading.ts');
    const text = await fileText(file);
    if (!holdsProgram(text)) return false;
    await give(() => text);
    document.getElementById('your-calls')?.scrollIntoView();
    return true;
  });
