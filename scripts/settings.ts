/** The origin in ORIGIN, which a link preview needs to find its picture; empty if there is none. */
export function readOrigin(text = process.env.ORIGIN ?? ''): string {
  if (text.trim() === '') return '';
  if (/^https?:/.test(text) && URL.canParse(text)) return new URL(text).origin;
  throw new Error(`ORIGIN is ${JSON.stringify(text)}. Give one like https://example.org.`);
}

/** The GitHub `owner/name` in REPOSITORY, or null if there is none. */
export function readRepository(text = process.env.REPOSITORY ?? ''): string | null {
  const repository = text.trim();
  if (repository === '') return null;
  if (/^[\w-]{1,39}\/(?!\.\.?$)[\w.-]{1,100}$/.test(repository)) return repository;
  throw new Error(`REPOSITORY is ${JSON.stringify(text)}. Give GitHub's owner/name, not a URL.`);
}
