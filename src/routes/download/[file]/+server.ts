import { error } from '@sveltejs/kit';
import { downloads } from '$lib/server/downloads.ts';
import type { EntryGenerator, RequestHandler } from './$types';

export const prerender = true;

export const entries: EntryGenerator = () => [...downloads().keys()].map((file) => ({ file }));

export const GET: RequestHandler = ({ params }) =>
  new Response(new Uint8Array(downloads().get(params.file) ?? error(404)), {
    headers: { 'content-type': 'application/octet-stream' }
  });
