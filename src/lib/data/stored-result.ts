import * as v from 'valibot';
import { resultSchema } from '../domain/result/schema.ts';

/** A stored file was checked on its way in, but leaves out unknown facts, which read as null. */
export const readStoredResult = (json: unknown) => v.parse(resultSchema, json);
