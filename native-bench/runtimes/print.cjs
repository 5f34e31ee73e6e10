function usual(n, line) {
  // usual:
  for (let i = 0; i < n; i++) {
    console.log(line);
  }
}

function buffered(n, line) {
  // buffered:
  let text = '';
  for (let i = 0; i < n; i++) {
    text += line + '\n';
    if (text.length < 8192) continue;
    process.stdout.write(text);
    text = '';
  }
  process.stdout.write(text);
}

process.stdin.on('data', (n) => {
  ({ usual, buffered })[process.argv[2]](Number(n), process.argv[3]);
  process.stderr.write('done\n');
});
