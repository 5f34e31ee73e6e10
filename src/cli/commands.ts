// The part of the command line that needs packages. The installed package ships it as one bundle.
export { compare } from './compare.ts';
export { runCommand } from './results.ts';
export { serve } from './serve.ts';
