// ledger N [fixed]: formats straight into a file, which writes each piece apart.
use std::io::{BufWriter, Result, Write};

fn print_ledger(mut out: impl Write, entries: u64) -> Result<()> {
    for entry in 0..entries {
        writeln!(out, "entry {entry} balances")?;
    }
    out.flush()
}

fn main() -> Result<()> {
    let args: Vec<String> = std::env::args().collect();
    let entries = args[1].parse().unwrap();
    let file = std::fs::File::create("ledger.txt")?;
    match args.len() {
        2 => print_ledger(file, entries),
        _ => print_ledger(BufWriter::new(file), entries),
    }
}
