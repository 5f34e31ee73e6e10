// orders N [fixed]: writes each line of JSON as it is made.
import { openSync, writeSync } from 'node:fs';
import { argv } from 'node:process';

const file = openSync('orders.jsonl', 'w');
let pending = '';
for (let order = Number(argv[2]); order--;) {
  pending += `{"order":${order}}\n`;
  if (argv[3] && order % 64) continue;
  writeSync(file, pending);
  pending = '';
}
