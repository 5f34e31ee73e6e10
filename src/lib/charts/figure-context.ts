/** How a page speaks to the Figures inside it, which know nothing of runs. See docs/links.md. */
import { getContext, setContext, type Snippet } from 'svelte';
import type { Parameters } from '../ui/codec.ts';

export interface LinkedFigure {
  /** Everything that the figure shows, so that it can be drawn again off the screen. */
  contents: Snippet;
  context: Map<unknown, unknown>;
  /** The figure's address, with its controls and these parameters. */
  linkWith: (parameters: Parameters, path?: string) => string;
}

/** A figure's address, or a question for its sender if that address would give something away. */
type Linker = (figure: LinkedFigure) => string | (() => Promise<void>);
type Note = () => string | null;

const [LINKER, NOTE] = [Symbol('linker'), Symbol('note')];

export const setLinker = (linker: Linker): Linker => setContext(LINKER, linker);
export const getLinker = (): Linker => getContext(LINKER) ?? (({ linkWith }) => linkWith({}));

/** Puts a remark under the title of every Figure inside the calling component. */
export const setFigureNote = (note: Note): Note => setContext(NOTE, note);
export const getFigureNote = (): Note => getContext(NOTE) ?? (() => null);
