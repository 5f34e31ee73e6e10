import { hasContext, setContext } from 'svelte';

const OFFERED = Symbol();

/** Gives every Figure below this component a button that saves it as SVG. */
export const offerSaving = () => setContext(OFFERED, true);
export const isSavingOffered = () => hasContext(OFFERED);
