use std::io::{stderr, stdin, stdout, BufRead, BufWriter, Result, Write};

fn usual(n: u32, line: &str) {
    // usual:
    for _ in 0..n {
        println!("{}", line);
    }
}

fn buffered(n: u32, line: &str) -> Result<()> {
    // buffered:
    let mut out = BufWriter::new(stdout());
    for _ in 0..n {
        writeln!(out, "{}", line)?;
    }
    out.flush()
}

fn main() -> Result<()> {
    let words: Vec<String> = std::env::args().collect();
    for request in stdin().lock().lines() {
        let n = request?.parse().unwrap();
        match words[1].as_str() {
            "usual" => usual(n, &words[2]),
            _ => buffered(n, &words[2])?,
        }
        stderr().write_all(b"done\n")?;
    }
    Ok(())
}
