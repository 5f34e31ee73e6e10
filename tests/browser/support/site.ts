/** The site that browser tests see: made-up results and the real published figures, under a sub-path. */
import { resolve } from 'node:path';
import { makeRuns } from '../../fixtures/generate.ts';

export const BASE_PATH = '/syscalls';
export const BUILD_DIR = resolve('.syscost/test-site/build');
export const REPOSITORY = 'example/syscalls';
export const RUNS = makeRuns(60);
