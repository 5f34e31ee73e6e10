import { getContext, setContext } from 'svelte';

const KEY = Symbol('figure note');
type Note = () => string | null;

/** Puts a remark under the title of every Figure inside the calling component. */
export const setFigureNote = (note: Note): Note => setContext(KEY, note);
export const getFigureNote = (): Note => getContext<Note | undefined>(KEY) ?? (() => null);
